// Lists of animals and items, whose rows select.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../../link/client";
import { poll } from "../../link/poll";
import type { Brief, Subject, WorldInfo } from "../../protocol";
import { boxed, isFollowing, selected, status } from "../../state";
import { Button } from "../../widgets/Button";
import { formatNumber } from "../../wording";
import { Portrait } from "../Portrait";
import { REPORT_INTERVAL_MS } from "../reports";

/** Nobody reads further, and each row is asked for again and again. */
const MOST_ROWS = 200;

/** Selects from within the panel. The button that was pressed goes, so the panel takes the focus. */
export function choose(subject: Subject | null): void {
  selected.value = subject;
  if (!subject) isFollowing.value = false;
  const panel = document.getElementById("sidebar-panel");
  panel?.focus();
  panel?.scrollTo(0, 0);
}

export function closeInspector(): void {
  boxed.value = [];
  choose(null);
}

type Props = { info: WorldInfo; label: string; briefs: Brief[] };

export function Briefs({ info, label, briefs }: Props): JSX.Element {
  return (
    <ul class="briefs" aria-label={label}>
      {briefs.map(({ subject, name, detail, isPresent }) => {
        const kind = subject.type === "thing" ? info.kinds[subject.kind] : undefined;
        return (
          <li key={JSON.stringify(subject)} class={isPresent ? "" : "gone"}>
            <Button class="quiet" title={detail} onClick={() => choose(subject)}>
              {kind && <Portrait kind={kind} />}
              <span>
                <b>{name}</b> <small>{detail}</small>
              </span>
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

export function BoxList({ info }: { info: WorldInfo }): JSX.Element {
  const [briefs, setBriefs] = useState<Brief[] | null>(null);
  useEffect(() => {
    let answered: { subjects: Subject[]; revision: number | undefined } | null = null;
    return poll(REPORT_INTERVAL_MS, async () => {
      const [subjects, revision] = [boxed.peek(), status.peek()?.revision];
      if (answered?.subjects === subjects && answered.revision === revision) return;
      setBriefs(await ask({ type: "list", subjects: subjects.slice(0, MOST_ROWS) }));
      answered = { subjects, revision };
    });
  }, []);
  const count = boxed.value.length;
  return (
    <section class="inspector" aria-label="Inspector">
      <header>
        <h2>{formatNumber(count)} in the box</h2>
        <Button class="quiet" aria-label="Close the list" onClick={closeInspector} icon="close" />
      </header>
      <p class="box-tally">{tally(info, boxed.value)}</p>
      {briefs && <Briefs info={info} label="In the box" briefs={briefs} />}
      {count > MOST_ROWS && (
        <p class="faint">These are the first {MOST_ROWS}. Drag a smaller box for the rest.</p>
      )}
    </section>
  );
}

/** Such as "deer 80 · rabbit 67". */
function tally({ kinds }: WorldInfo, subjects: Subject[]): string {
  const counts = kinds.map(() => 0);
  for (const subject of subjects)
    if (subject.type === "thing" && subject.kind in kinds) counts[subject.kind]++;
  return kinds
    .flatMap(({ name }, index) => (counts[index] > 0 ? `${name}\u00a0${formatNumber(counts[index])}` : []))
    .join(" · ");
}
