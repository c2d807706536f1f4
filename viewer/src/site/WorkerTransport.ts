import { Disconnected, type Transport } from "../link/transport";
import type { FromWorker, Opening, ToWorker } from "./messages";

type Waiting = { resolve: (packet: ArrayBuffer) => void; reject: (error: Error) => void };

/** The engine in a worker of this page. Answers come in the order of the requests. */
export class WorkerTransport implements Transport {
  lossNotice =
    "Ecotone could not be loaded. It needs WebAssembly and, the first time, a connection. Reload the page to try again.";
  /** Once the run has started: why it is not the one that was asked for, if it is not. */
  readonly refusal: Promise<string | null>;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly waiting: Waiting[] = [];
  private readonly listeners: ((isUp: boolean) => void)[] = [];
  private isUp = false;

  constructor(opening: Opening) {
    this.refusal = new Promise((resolve) => {
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data instanceof ArrayBuffer) this.waiting.shift()?.resolve(data);
        else if (data.type === "stopped") this.stop(data.cause);
        else {
          this.lossNotice =
            "Ecotone has stopped. This world may need more memory than this device has. Reload the page to start again.";
          this.tell(true);
          resolve(data.refusal);
        }
      };
    });
    this.worker.onerror = (event) => this.stop(event.message);
    this.worker.postMessage(opening satisfies ToWorker);
  }

  exchange(packet: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
    if (!this.isUp) return Promise.reject(new Disconnected());
    this.worker.postMessage(packet satisfies ToWorker, [packet.buffer]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  watch(listener: (isUp: boolean) => void): void {
    this.listeners.push(listener);
  }

  private stop(cause: string): void {
    console.error(`The engine has stopped: ${cause}`);
    this.worker.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(new Disconnected());
    this.tell(false);
  }

  private tell(isUp: boolean): void {
    this.isUp = isUp;
    for (const listener of this.listeners) listener(isUp);
  }
}
