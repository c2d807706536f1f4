// Keeps the draft, and on the static site the run, so that they outlive the page.

import { effect } from "@preact/signals";
import { ask, Refusal } from "../../link/client";
import { poll } from "../../link/poll";
import * as draft from "../../making/draft";
import type { Link } from "../../protocol";
import { status } from "../../state";
import { keep, recall, unkept } from "../storage";

const KEEP_INTERVAL_MS = 400;

/** Whether this tab was at the same address before, and so is being reloaded. */
export function isReload(): boolean {
  return recall<string>("address", "tab") === location.hash;
}

export function noteAddress(): void {
  keep("address", location.hash, ["tab"]);
}

/** The run that this tab had or, failing that, the latest on this device. */
export function keptRun(): Link | null {
  return recall<Link>("run", "tab") ?? recall<Link>("run", "device");
}

export function keepRun(): void {
  let keptRevision: number | undefined;
  poll(KEEP_INTERVAL_MS, async () => {
    const revision = status.peek()?.revision;
    if (revision === keptRevision) return;
    keptRevision = revision;
    try {
      keep("run", (await ask({ type: "share", isWhole: true, locks: null })).link);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unkept.add("run");
    }
  });
}

/** Brings back the draft. If it `belongs` to the run that is about to be shown, that run does not displace it. */
export function keepDraft(belongs: boolean): void {
  const kept = recall<draft.Desk>("draft", "tab") ?? recall<draft.Desk>("draft", "device");
  if (kept) draft.restore(kept, belongs);
  effect(() => keep("draft", draft.desk.value));
  addEventListener("beforeunload", (event) => {
    if (unkept.size > 0) event.preventDefault();
  });
}
