// Keeps the run, so that it outlives the page. Each entry of the tab's history has its own, and the device the latest.

import { ask, Refusal } from "../../link/client";
import { poll } from "../../link/poll";
import type { Link } from "../../protocol";
import { dialog, status, world } from "../../state";
import { isLike, keep, recall, unkept } from "../storage";
import { hashOf, NO_LINK, partOf } from "./address";

/** Safari allows a page about three changes to its history in a second. */
const KEEP_INTERVAL_MS = 400;

type Left = { run: Link; showsDetails: boolean };

/** What was left in this entry of the history. Null if it is new, as when a link has just been followed. */
export function leftHere(): Left | null {
  return isLike(history.state, { run: {}, showsDetails: true }) ? (history.state as Left) : null;
}

export function latestRun(): Link | null {
  return recall<Link>("run", "device", {});
}

/** The address that the page has dealt with. Any other is a link that it has yet to hear of. */
let ownHash: string | null = null;

export function acceptAddress(): void {
  ownHash = location.hash;
}

/** Makes the address that of a link, so that it never names another run than the one that is shown. */
export function rewriteAddress(link: Link, left: Left | null): void {
  if (location.hash !== ownHash) return;
  const hash = hashOf({ ...link, still: partOf(location.hash, "still") });
  history.replaceState(left, "", location.pathname + location.search + hash);
  acceptAddress();
}

/** With `skipsFirst`, what was kept before stays until the user starts a run. */
export function keepRun(skipsFirst: boolean): void {
  let [keptAt, start] = ["", { epoch: -1, link: NO_LINK }];
  let skipped: number | undefined;
  poll(KEEP_INTERVAL_MS, async () => {
    const [info, showsDetails] = [world.peek(), dialog.peek() === "details"];
    if (skipsFirst) skipped ??= info?.serial;
    const moment = (): string => JSON.stringify([status.peek()?.revision, showsDetails, location.hash]);
    if (!info || info.serial === skipped || moment() === keptAt) return;
    keptAt = moment();
    const share = async (isWhole: boolean): Promise<Link> =>
      (await ask({ type: "share", isWhole, locks: null })).link;
    try {
      const run = await share(true);
      if (start.epoch !== info.epoch) start = { epoch: info.epoch, link: await share(false) };
      keep("run", run, "device");
      rewriteAddress(start.link, { run, showsDetails });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unkept.add("run");
    }
  });
}
