// The tool in hand, and its settings.

import type { JSX } from "preact";
import type { WorldInfo } from "../protocol";
import { COVER } from "../scene/cover";
import { applyToolAt, brushRadius, hand, MAX_RELEASED, target, targets } from "../stage/hand";
import { type Tool, tool, world } from "../state";
import { Button } from "../widgets/Button";
import { Options } from "../widgets/Options";
import { single } from "../widgets/single";
import { formatNumber } from "../wording";

const TOOLS: [tool: Tool, label: string][] = [
  ["select", "Select"],
  ["box", "Select with a box"],
  ["release", "Release"],
  ["cull", "Cull"],
  ["catastrophe", "Catastrophe"],
  ["sea", "Raise the sea"],
];

function change(settings: Partial<typeof hand.value>): void {
  hand.value = { ...hand.value, ...settings };
}

function hindrance(info: WorldInfo, which: Tool): string | null {
  if (which === "select" || which === "box") return null;
  if (info.locks?.tools) return "the link has locked it";
  if (!info.allowsInterventions) return "this scenario forbids interventions";
  return which === "sea" && !info.ground.cover.includes(COVER.sea) ? "this map has no sea" : null;
}

export function Tools(): JSX.Element | null {
  const info = world.value;
  if (!info) return null;
  return (
    <div class="tools">
      <div class="floating" role="toolbar" aria-label="Tools" aria-orientation="vertical">
        {TOOLS.map(([which, label]) => (
          <Button
            key={which}
            class="quiet"
            title={[label, hindrance(info, which) ?? []].flat().join(": ")}
            label={label}
            aria-pressed={tool.value === which}
            disabled={hindrance(info, which) !== null}
            onClick={() => {
              tool.value = which;
            }}
            icon={which}
          />
        ))}
      </div>
      {tool.value !== "select" && tool.value !== "box" && <Settings info={info} />}
    </div>
  );
}

function Settings({ info }: { info: WorldInfo }): JSX.Element {
  const [which, { count, share, reach, rise }, radius] = [tool.value, hand.value, brushRadius()];
  const label = TOOLS.find(([own]) => own === which)?.[1];
  const submit = (event: Event): void => {
    event.preventDefault();
    void applyToolAt(null);
  };
  return (
    <form class="floating settings" aria-label={label} onSubmit={submit}>
      <h3>{label}</h3>
      {(which === "release" || which === "cull") && (
        <label>
          Species
          <select value={target(info)} onChange={(event) => change({ species: event.currentTarget.value })}>
            <Options of={targets(info).map(({ name }) => name)} />
          </select>
        </label>
      )}
      {which === "release" && (
        <label>
          How many
          <input
            type="number"
            required
            min="1"
            max={MAX_RELEASED}
            defaultValue={count}
            onInput={({ currentTarget }) => change({ count: currentTarget.valueAsNumber })}
          />
        </label>
      )}
      {(which === "cull" || which === "catastrophe") && (
        <label>
          {which === "cull" ? "Share" : "Deadliness"} {Math.round(share * 100)}%
          <input
            type="range"
            min="0.05"
            max="1"
            step="0.05"
            value={share}
            onInput={(event) => change({ share: event.currentTarget.valueAsNumber })}
          />
        </label>
      )}
      {radius !== null && (
        <label>
          Radius {formatNumber(radius)}
          <input
            type="range"
            min="0.01"
            max="0.3"
            step="0.01"
            value={reach}
            onInput={(event) => change({ reach: event.currentTarget.valueAsNumber })}
          />
        </label>
      )}
      {which === "sea" && (
        <label>
          By (world units)
          <input
            type="number"
            required
            min="0.01"
            step="any"
            defaultValue={rise}
            onInput={({ currentTarget }) => change({ rise: currentTarget.valueAsNumber })}
          />
        </label>
      )}
      <p class="faint">
        {which === "sea"
          ? `It has risen by ${formatNumber(info.ground.seaLevel)}, and never falls.`
          : "Click a place, or:"}
      </p>
      <Button type="submit" onClick={single(() => {})}>
        {which === "sea" ? "Raise" : "Do it everywhere"}
      </Button>
    </form>
  );
}
