// The live charts under the world.

import "./dock.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { world } from "../state";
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
        <button
          type="button"
          class="quiet"
          title={isOpen ? "Hide the charts" : undefined}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <span class={isOpen ? "unseen" : ""}>{isOpen ? "Hide the charts" : "Show the charts"}</span>
          <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d={isOpen ? "M6 9l6 6 6-6" : "M6 15l6-6 6 6"} />
          </svg>
        </button>
        {isOpen && (
          <>
            <button
              type="button"
              class="quiet"
              title="Enlarge the charts"
              aria-label="Enlarge the charts"
              aria-pressed={isLarge}
              onClick={() => setLarge(!isLarge)}
            >
              <Icon name="expand" />
            </button>
            <button
              type="button"
              class="quiet"
              title="One wide chart"
              aria-label="One wide chart"
              aria-pressed={isSingle}
              onClick={() => setSingle(!isSingle)}
            >
              <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                <path d="M3 6h18v12H3zM7 14l3-3 3 2 4-3" />
              </svg>
            </button>
          </>
        )}
      </div>
    </section>
  );
}
