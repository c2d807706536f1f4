import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { stats } from "../panels/reports";
import { summarise } from "../panels/summary";
import { status, world } from "../state";

/** Text that changes under a screen reader's cursor cannot be read, so it stays for this long while the run plays. */
const PLAYING_INTERVAL_MS = 15_000;

/** For screen readers. They speak it unasked only while the run stands still. */
export function Summary({ id }: { id: string }): JSX.Element {
  const [info, now, numbers] = [world.value, status.value, stats.value];
  const isMoving = Boolean(now && (now.isPlaying || now.seeking !== null));
  const text = useMemo(
    () => (info && now?.epoch === info.epoch ? summarise(info, now, numbers) : ""),
    [
      info,
      now?.epoch,
      isMoving ? Math.floor(performance.now() / PLAYING_INTERVAL_MS) : now,
      isMoving || numbers,
    ],
  );
  return (
    <p id={id} class="unseen" aria-live={isMoving ? "off" : "polite"} aria-atomic="true">
      {text}
    </p>
  );
}
