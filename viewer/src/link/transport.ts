type Waiting = { resolve: (packet: ArrayBuffer) => void; reject: (error: Error) => void };

/** The whole of what the viewer needs from wherever a run lives. Answers come in the order of the requests. */
export abstract class Transport {
  /** What to tell the user while the link is down. */
  abstract readonly lossNotice: string;
  private readonly waiting: Waiting[] = [];
  private readonly listeners: ((isUp: boolean) => void)[] = [];
  /** Null until the link has first come up, or failed to. */
  private isUp: boolean | null = null;

  /** Sends a packet, and gives the one that answers it. Fails with `Disconnected` if there is no link. */
  exchange(packet: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
    if (!this.isUp) return Promise.reject(new Disconnected());
    this.send(packet);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Tells `listener` how the link stands, as soon as that is known and whenever it changes. */
  watch(listener: (isUp: boolean) => void): void {
    this.listeners.push(listener);
    if (this.isUp !== null) listener(this.isUp);
  }

  /** Resolves when the link has first come up, or failed to. */
  settled(): Promise<boolean> {
    return new Promise((resolve) => this.watch(resolve));
  }

  /** Ends the link for good, with whatever the other end was doing for it. */
  abstract close(): void;

  protected abstract send(packet: Uint8Array<ArrayBuffer>): void;

  protected receive(packet: ArrayBuffer): void {
    this.waiting.shift()?.resolve(packet);
  }

  protected tell(isUp: boolean): void {
    this.isUp = isUp;
    for (const { reject } of this.waiting.splice(0)) reject(new Disconnected());
    for (const listener of this.listeners) listener(isUp);
  }
}

export class Disconnected extends Error {
  constructor() {
    super("There is no connection to Ecotone.");
  }
}
