// The feed of what has happened, the newest first.

import type { JSX } from "preact";
import type { News, Topic, WorldInfo } from "../protocol";
import { order, status } from "../state";
import { Button } from "../widgets/Button";
import { formatTime } from "../wording";
import { Portrait } from "./Portrait";
import { feed, replayTime } from "./reports";

const HEADINGS: Record<Topic, string> = {
  note: "Note",
  warning: "Warning",
  command: "Intervention",
  extinction: "Extinction",
};

export function Events({ info }: { info: WorldInfo }): JSX.Element {
  if (feed.value.length === 0) {
    return (
      <div class="panel-empty">
        <h3>Nothing has happened yet</h3>
        <p>Extinctions and their reasons, warnings, and whatever you do to the world will be listed here.</p>
      </div>
    );
  }
  const seek = ({ tick: own, topic }: News): void => {
    // A branch from just before an intervention is the way to undo it.
    const tick = topic === "command" ? own - 1 : own;
    if (tick < 0) return void order({ type: "rewind" });
    // A branch cannot show the ticks before its start.
    const [first, last] = status.peek()?.span ?? [tick, tick];
    void order({ type: "seek", tick: Math.min(last, Math.max(first, tick)) });
  };
  const shown = replayTime.value;
  return (
    <>
      <p class="scenario-blurb">Click an event to go to its moment, or to just before an intervention.</p>
      <ol class="event-feed" aria-label="Events">
        {feed.value.toReversed().map((news) => {
          const kind = news.kind === null ? undefined : info.kinds[news.kind];
          return (
            <li
              key={`${news.tick} ${news.text}`}
              class={shown !== null && news.time > shown ? "to-come" : ""}
            >
              <Button class={`quiet topic-${news.topic}`} onClick={() => seek(news)}>
                <span class="event-heading">
                  {kind && <Portrait kind={kind} />}
                  <b>{HEADINGS[news.topic]}</b> <small>{formatTime(news.time, info.unit)}</small>
                </span>{" "}
                {news.text}
              </Button>
            </li>
          );
        })}
      </ol>
    </>
  );
}
