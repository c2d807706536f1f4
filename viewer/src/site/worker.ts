// The run's own thread: it answers each packet in turn, and plays in between.

import load, { Host } from "ecotone-engine";
import { pack } from "../link/packet";
import type { FromWorker, Opening, ToWorker } from "./messages";

const USUAL_SCENARIO = "island";

let host: Host | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;
let isNudged = false;

// A timer of no length still waits 4 ms, which is a quarter of a run that goes flat out. A message does not.
const nudges = new MessageChannel();
nudges.port1.onmessage = () => {
  isNudged = false;
  guarded(play);
};

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (!(data instanceof Uint8Array)) return void load().then(() => guarded(() => start(data)), stop);
  guarded(() => {
    if (host) tell(host.exchange(data).buffer);
    nudge();
  });
};

function start({ scenario, seed, until, isCalm }: Opening): void {
  const [chance] = crypto.getRandomValues(new BigUint64Array(1));
  let refusal: string | null = null;
  try {
    host = new Host(scenario ?? USUAL_SCENARIO, seed, until, chance);
  } catch (error) {
    if (typeof error !== "string") throw error;
    refusal = error;
    host = new Host(USUAL_SCENARIO, undefined, undefined, chance);
  }
  if (!isCalm && (until === undefined || refusal)) host.exchange(pack({ type: "play" }));
  tell({ type: "ready", refusal });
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
