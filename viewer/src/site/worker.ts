// An engine's own thread: it answers each packet in turn, and plays in between.

import load, { Host } from "ecotone-engine";
import { decode } from "../link/packet";
import type { Request } from "../protocol";
import { loadMapReader } from "./maps";
import type { FromWorker } from "./messages";

let host: Host | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;
let isNudged = false;
/** Answers go in order, although one may have to wait for the reader of maps. */
let answered = Promise.resolve();

// A timer of no length still waits 4 ms, which is a quarter of a run that goes flat out. A message does not.
const nudges = new MessageChannel();
nudges.port1.onmessage = () => {
  isNudged = false;
  guarded(play);
};

self.onmessage = ({ data }: MessageEvent<Uint8Array<ArrayBuffer>>) => {
  answered = answered.then(() => answer(data)).catch(stop);
};

load()
  .then(() => {
    host = new Host(crypto.getRandomValues(new BigUint64Array(1))[0]);
    tell({ type: "ready" });
  })
  .catch(stop);

async function answer(packet: Uint8Array<ArrayBuffer>): Promise<void> {
  if ((decode(packet.buffer) as Request).type === "upload") await loadMapReader();
  if (host) tell(host.exchange(packet).buffer);
  nudge();
}

function play(): void {
  clearTimeout(timer);
  const seconds = host?.advance();
  if (seconds === 0) nudge();
  else if (seconds !== undefined) timer = setTimeout(nudge, 1000 * seconds);
}

function nudge(): void {
  if (!isNudged) nudges.port2.postMessage(null);
  isNudged = true;
}

/** After a trap, such as running out of memory, the engine's state cannot be trusted. */
function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    stop(error);
  }
}

function stop(error: unknown): void {
  host = null;
  tell({ type: "stopped", cause: String(error) });
}

function tell(message: FromWorker): void {
  postMessage(message, { transfer: message instanceof ArrayBuffer ? [message] : [] });
}
