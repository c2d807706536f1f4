// The live charts under the world.

import "./dock.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { world } from "../state";
import { Button } from "../widgets/Button";
import { Icon } from "../widgets/Icon";
import { ChartCard } from "./charts/ChartCard";

export function Dock(): JSX.Element {
  const [isOpen, setOpen] = useState(true);
  const [isLarge, setLarge] = useState(false);
  const [isSingle, setSingle] = useState(false);
  const info = world.value;
  // The same scenario, started again, keeps its charts as the user left them.
  const scenario = JSON.stringify([info?.name, info?.kinds.map(({ name }) => name)]);
  return (
    <section class={`dock ${isOpen ? (isLarge ? "dock-large" : "") : "dock-shut"}`} aria-label="Charts">
      {info &&
        [0, 1].map((slot) => (
          <ChartCard
            key={`${slot} ${scenario}`}
            info={info}
            slot={slot}
            isShown={isOpen && !(isSingle && slot > 0)}
          />
        ))}
      <div class="dock-buttons">
        <Button
          class="quiet"
          title={isOpen ? "Hide the charts" : undefined}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <span class={isOpen ? "unseen" : ""}>{isOpen ? "Hide the charts" : "Show the charts"}</span>
          <Icon name={isOpen ? "down" : "up"} />
        </Button>
        {isOpen && (
          <>
            <Button
              class="quiet"
              label="Enlarge the charts"
              aria-pressed={isLarge}
              onClick={() => setLarge(!isLarge)}
              icon="expand"
            />
            <Button
              class="quiet"
              label="One wide chart"
              aria-pressed={isSingle}
              onClick={() => setSingle(!isSingle)}
              icon="chart"
            />
          </>
        )}
      </div>
    </section>
  );
}
