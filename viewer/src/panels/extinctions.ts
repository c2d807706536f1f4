// Draws the user's eye to an extinction, once.

import { signal } from "@preact/signals";
import type { News, Report, WorldInfo } from "../protocol";
import { notice } from "../state";

/** The least real time between two notices. */
const QUIET_MS = 20_000;

/** How many extinctions have happened since the feed was last open. */
export const unseenExtinctions = signal(0);

/** Tells new extinctions from those that are known, in one run. */
export class ExtinctionWatch {
  private readonly lost = new Set<number | null>();
  /** Whether a species has come back, which makes the loss of another no great news. */
  hasComebacks = false;

  /** Gives the extinctions of species that had not died out before. `alive` is null for a past moment. */
  hear(feed: News[], alive: number[] | null): News[] {
    const extinctions = feed.filter(({ topic }) => topic === "extinction");
    const fresh = extinctions.filter(({ kind }) => !this.lost.has(kind) && this.lost.add(kind));
    this.hasComebacks ||=
      new Set(extinctions.map(({ kind }) => kind)).size < extinctions.length ||
      extinctions.some(({ kind }) => kind !== null && (alive?.[kind] ?? 0) > 0);
    return fresh;
  }
}

let run: { serial: number; watch: ExtinctionWatch; noticedAt: number } | null = null;

export function hearFeed(info: WorldInfo, report: Report, isReplay: boolean): void {
  // What had happened before the page was loaded, or in a stored run, is not news.
  const isOld = run === null || isReplay;
  if (run?.serial !== info.serial) {
    run = { serial: info.serial, watch: new ExtinctionWatch(), noticedAt: Number.NEGATIVE_INFINITY };
    unseenExtinctions.value = 0;
  }
  const fresh = run.watch.hear(report.feed, isReplay ? null : report.stats.map(({ alive }) => alive));
  if (isOld || fresh.length === 0) return;
  unseenExtinctions.value += fresh.length;
  const isQuiet = performance.now() - run.noticedAt < QUIET_MS;
  if (isQuiet || run.watch.hasComebacks || notice.peek()?.isFault) return;
  run.noticedAt = performance.now();
  notice.value = { text: fresh[fresh.length - 1].text, isFault: false };
}
