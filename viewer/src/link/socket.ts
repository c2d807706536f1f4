import { Disconnected, type Transport } from "./transport";

const RETRY_MS = 1000;

type Waiting = { resolve: (packet: ArrayBuffer) => void; reject: (error: Error) => void };

/** A WebSocket to the program that served the page. Answers come in the order of the requests. */
export class SocketTransport implements Transport {
  readonly lossNotice =
    "The connection to Ecotone is lost. Is it still running? This page will rejoin it by itself.";
  private socket: WebSocket;
  private readonly waiting: Waiting[] = [];
  private readonly listeners: ((isUp: boolean) => void)[] = [];

  constructor(private readonly address: URL) {
    this.socket = this.connect();
  }

  exchange(packet: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.reject(new Disconnected());
    this.socket.send(packet);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  watch(listener: (isUp: boolean) => void): void {
    this.listeners.push(listener);
  }

  private connect(): WebSocket {
    const socket = new WebSocket(this.address.href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(true);
    socket.onmessage = (event: MessageEvent<ArrayBuffer>) => this.waiting.shift()?.resolve(event.data);
    socket.onclose = () => {
      for (const { reject } of this.waiting.splice(0)) reject(new Disconnected());
      this.tell(false);
      setTimeout(() => {
        this.socket = this.connect();
      }, RETRY_MS);
    };
    return socket;
  }

  private tell(isUp: boolean): void {
    for (const listener of this.listeners) listener(isUp);
  }
}
