// What the page does once a link's run has been started.

import { effect } from "@preact/signals";
import { ask } from "../../link/client";
import type { Followed, Link } from "../../protocol";
import { closeDialog, dialog, type Notice, notice, order, status, world } from "../../state";
import { lessonNamed } from "../lessons/content";

/** Acts once, as soon as a condition on signals holds. */
export function once(holds: () => boolean, act: () => void): void {
  let isDone = false;
  const stop = effect(() => {
    if (isDone || !holds()) return;
    isDone = true;
    queueMicrotask(() => {
      stop();
      act();
    });
  });
}

type Arrival = {
  /** The serial number of the run that was shown before. */
  earlier?: number;
  news?: Notice | null;
  /** Whether the page was opened to be driven frame by frame. */
  holdsStill?: boolean;
  /** When to show the run's details, once it has paused. The user may have stopped it short of its end. */
  details: "always" | "at the end" | false;
};

export function settleIn(
  { name, isSeeking, warning }: Followed,
  { earlier, news, details, holdsStill }: Arrival,
): void {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches || holdsStill;
  // A lesson waits for a prediction.
  if (!isSeeking && !isCalm && !details && !lessonNamed(name)) void order({ type: "play" });
  const isShown = (): boolean =>
    !!world.value && world.value.serial !== earlier && status.value?.epoch === world.value.epoch;
  // A new world clears the notices, so they wait for it.
  once(isShown, () => {
    notice.value = warning ? { text: warning, isFault: true } : (news ?? notice.value);
  });
  if (!details) return;
  once(
    () => isShown() && status.value?.seeking === null,
    () => {
      if (details === "always" || status.value?.end) dialog.value ??= "details";
    },
  );
}

/** Fails with `Refusal` if the link cannot be followed. The run that is shown then goes on. */
export async function follow(link: Link): Promise<void> {
  const earlier = world.peek()?.serial;
  const followed = await ask({ type: "follow", link });
  closeDialog();
  settleIn(followed, { earlier, details: link.until !== null && "at the end" });
}
