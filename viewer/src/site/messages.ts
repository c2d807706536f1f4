// What the page and its worker say to each other, besides packets.

/** The run that an address asks for. The values are unchecked. */
export type Opening = { scenario?: string; seed?: string; until?: string };

export type ToWorker = Opening | Uint8Array;

export type FromWorker =
  | ArrayBuffer
  /** `refusal` says why another run has been started than the one that was asked for. */
  | { type: "ready"; refusal: string | null }
  | { type: "stopped"; cause: string };
