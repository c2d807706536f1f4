/** The whole of what the viewer needs from wherever a run lives. */
export interface Transport {
  /** What to tell the user while the link is down. */
  readonly lossNotice: string;
  /** Sends a packet, and gives the one that answers it. Fails with `Disconnected` if there is no link. */
  exchange(packet: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer>;
  /** Calls `listener` whenever the link comes up or goes down. */
  watch(listener: (isUp: boolean) => void): void;
}

export class Disconnected extends Error {
  constructor() {
    super("There is no connection to Ecotone.");
  }
}
