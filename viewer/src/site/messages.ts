// What the page and its worker say to each other, besides packets.

/** The run that an address asks for. The values are unchecked. For a user who asks for less motion it starts paused. */
export type Opening = { scenario?: string; seed?: string; until?: string; isCalm: boolean };

export type ToWorker = Opening | Uint8Array;

export type FromWorker =
  | ArrayBuffer
  /** `refusal` says why another run has been started than the one that was asked for. */
  | { type: "ready"; refusal: string | null }
  | { type: "stopped"; cause: string };
