// The static site: the same page, over the engine in a worker.

import "../base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { connect } from "../link/client";
import { App } from "../shell/App";
import { dialog, keepsRuns, notice, status, world } from "../state";
import type { Opening } from "./messages";
import { WorkerTransport } from "./WorkerTransport";

const IS_CALM = matchMedia("(prefers-reduced-motion: reduce)").matches;

function readAddress(): Opening {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [scenario, seed, until] = ["scenario", "seed", "until"].map((name) => parts.get(name) ?? undefined);
  return { scenario, seed, until, isCalm: IS_CALM };
}

/** Acts once, as soon as a condition on signals holds. */
function once(holds: () => boolean, act: () => void): void {
  let isDone = false;
  effect(() => {
    if (isDone || !holds()) return;
    isDone = true;
    queueMicrotask(act);
  });
}

const opening = readAddress();
const transport = new WorkerTransport(opening);
keepsRuns.value = false;
connect(transport);
render(<App />, document.getElementById("app") as HTMLElement);

void transport.refusal.then((refusal) => {
  if (refusal) {
    const text = `This link cannot be followed. ${refusal} Here is the island instead.`;
    // A new world clears the notices.
    once(
      () => world.value !== null,
      () => (notice.value = { text, isFault: true }),
    );
  } else if (opening.until !== undefined) {
    once(
      () => status.value?.seeking === null,
      () => {
        // Unless the user has stopped it on the way.
        if (status.value?.end) dialog.value ??= "details";
      },
    );
  }
  // Only now, so that filling its cache does not compete with the first frame. There is none on plain HTTP.
  navigator.serviceWorker?.register("./offline.js").catch(console.warn);
});

addEventListener("hashchange", () => {
  if (JSON.stringify(readAddress()) !== JSON.stringify(opening)) location.reload();
});
