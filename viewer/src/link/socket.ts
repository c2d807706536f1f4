import { Transport } from "./transport";

const RETRY_MS = 1000;

/** A WebSocket to the program that served the page. */
export class SocketTransport extends Transport {
  readonly lossNotice =
    "The connection to Ecotone is lost. Is it still running? If it was started again, open the new address that it printed.";
  private socket: WebSocket;
  private isClosed = false;

  constructor(private readonly address: URL) {
    super();
    this.socket = this.connect();
  }

  close(): void {
    this.isClosed = true;
    this.socket.close();
  }

  protected send(packet: Uint8Array<ArrayBuffer>): void {
    // One that is closing is about to fail all that waits on it.
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(packet);
  }

  private connect(): WebSocket {
    const socket = new WebSocket(this.address.href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(true);
    socket.onmessage = (event: MessageEvent<ArrayBuffer>) => this.receive(event.data);
    socket.onclose = () => {
      this.tell(false);
      setTimeout(() => {
        if (!this.isClosed) this.socket = this.connect();
      }, RETRY_MS);
    };
    return socket;
  }
}
