import { Transport } from "../link/transport";
import type { FromWorker } from "./messages";

/** An engine in a worker of this page. */
export class WorkerTransport extends Transport {
  lossNotice =
    "Ecotone could not be loaded. It needs WebAssembly and, the first time, a connection. Reload the page to try again.";
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  constructor() {
    super();
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data instanceof ArrayBuffer) this.receive(data);
      else if (data.type === "stopped") this.stop(data.cause);
      else {
        this.lossNotice =
          "Ecotone has stopped. This world may need more memory than this device has. Reload the page to go on.";
        this.tell(true);
      }
    };
    this.worker.onerror = (event) => this.stop(event.message);
  }

  close(): void {
    this.worker.terminate();
    this.tell(false);
  }

  protected send(packet: Uint8Array<ArrayBuffer>): void {
    this.worker.postMessage(packet, [packet.buffer]);
  }

  private stop(cause: string): void {
    console.error(`The engine has stopped: ${cause}`);
    this.close();
  }
}
