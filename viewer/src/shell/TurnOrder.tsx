import type { JSX } from "preact";
import { selected, status, world } from "../state";
import { Button } from "../widgets/Button";
import { formatNumber } from "../wording";

/** Who acts next, where creatures take turns one by one. */
export function TurnOrder(): JSX.Element | null {
  const [info, now] = [world.value, status.value];
  if (!info || !now || now.nextTurns.length === 0) return null;
  return (
    <section class="floating turns" aria-label="Order of turns">
      <h3>Next to act</h3>
      <ol>
        {now.nextTurns.map(
          (subject) =>
            subject.type === "thing" && (
              <li key={subject.id}>
                <Button
                  class="quiet"
                  onClick={() => {
                    selected.value = subject;
                  }}
                >
                  <i class="swatch" style={{ background: info.kinds[subject.kind]?.colour }} />
                  {info.kinds[subject.kind]?.name} {subject.id}
                </Button>
              </li>
            ),
        )}
      </ol>
      <p class="faint">{formatNumber(now.turnsLeft)} left in this tick</p>
    </section>
  );
}
