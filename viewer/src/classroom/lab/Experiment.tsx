// One setting, changed, against the running scenario as a control.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { idOf, type Path } from "../../making/model/json";
import { asTyped, placeholderOf } from "../../making/model/values";
import type { WorldInfo } from "../../protocol";
import { status } from "../../state";
import { Dialog } from "../../widgets/Dialog";
import { Options } from "../../widgets/Options";
import { Prose } from "../../widgets/Prose";
import { isLocked } from "../links/locks";
import { Fault } from "../parts";
import { SettingPicker } from "../SettingPicker";
import { dotted, type Leaf, useParts } from "../settings";
import { keptSignal } from "../storage";
import { type About, Findings } from "./Findings";
import { JobControls, Outcome, type Seeds } from "./parts";
import { anySeed, Runner } from "./Runner";

/** A length that is longer than this many ticks is not offered at first, since a class would wait minutes. */
const USUAL_TICKS = 4000;

type Design = Seeds & { scenario: string; path: Path; value: string; until: string };

const runner = new Runner<About>("experiment", { title: "", name: "", unit: "", control: "" });
const kept = keptSignal<Design | null>("experiment design", null, {
  scenario: "",
  path: [""],
  value: "",
  until: "",
});

function freshDesign({ name, tickLength }: WorldInfo): Design {
  const until = Number(
    (Math.min(status.peek()?.until || USUAL_TICKS, USUAL_TICKS) * tickLength).toPrecision(9),
  );
  return {
    scenario: name,
    path: ["evolution"],
    value: "",
    until: String(until),
    replicates: 10,
    seed: anySeed(),
  };
}

export function Experiment({ info }: { info: WorldInfo }): JSX.Element {
  const fresh = useMemo(() => freshDesign(info), [info.name]);
  const design = kept.value?.scenario === info.name ? kept.value : fresh;
  const change = (changes: Partial<Design>): void => {
    kept.value = { ...design, ...changes };
  };
  const isOffered = ({ path }: Leaf): boolean =>
    !isLocked(info.locks, path) && dotted(path) !== "time.length";
  const all = useParts(info.startText);
  const parts = all
    .map((part) => ({ ...part, leaves: part.leaves.filter(isOffered) }))
    .filter(({ leaves }) => leaves.length > 0);
  const leaves = parts.flatMap((part) => part.leaves);
  const leaf = leaves.find(({ path }) => idOf(path) === idOf(design.path)) ?? leaves.at(0);
  const control = leaf && (asTyped(leaf.given) || placeholderOf(leaf));
  const words =
    leaf && wordsFor(leaf)?.filter((word) => word !== (asTyped(leaf.given) || asTyped(leaf.standard)));
  const value = words && !words.includes(design.value) ? words[0] : design.value;
  const result = runner.result.value;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!leaf) return;
    const { replicates, until, seed } = design;
    const change: [string, string] = [dotted(leaf.path), value];
    const job = {
      text: info.startText,
      mapMark: info.mapMark,
      change,
      replicates,
      until,
      seed: String(seed),
      rivals: [],
    };
    void runner.run(job, { title: info.title, name: info.name, unit: info.unit, control: control ?? "" });
  };
  return (
    <Dialog title="Experiment" class="plain classroom wide">
      <div>
        <p>
          One run can be luck. Change one setting, and compare it with this scenario, as it began, over
          several seeds. Each seed is run once with the change, and once without.
        </p>
        {all.length > 0 && !leaf && (
          <p class="remark">The link that you followed has locked every setting.</p>
        )}
        {leaf && (
          <form class="stack" onSubmit={submit}>
            <div class="fields">
              <SettingPicker parts={parts} path={leaf.path} pick={(path) => change({ path, value: "" })} />
              <p class="field">
                In the control <b>{control}</b>
              </p>
              {/* biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two. */}
              <label class="field">
                Change it to
                {words ? (
                  <select value={value} onChange={(event) => change({ value: event.currentTarget.value })}>
                    <Options of={words} />
                  </select>
                ) : (
                  <input
                    required
                    value={value}
                    onInput={(event) => change({ value: event.currentTarget.value })}
                  />
                )}
              </label>
            </div>
            <p class="faint">
              <Prose text={helpFor(leaf, value).replace(" Required.", "")} />
            </p>
            <div class="fields">
              <label class="field">
                Length ({info.unit})
                <input
                  required
                  value={design.until}
                  onInput={(event) => change({ until: event.currentTarget.value })}
                />
              </label>
              <JobControls runner={runner} seeds={design} change={change} label="Run" />
            </div>
          </form>
        )}
        <Fault text={runner.fault.value} />
        {result && (
          <Outcome
            isCurrent={result.job.text === info.startText && result.job.mapMark?.hash === info.mapMark?.hash}
            earlier={`Results from an earlier world: “${result.about.title}”, with its settings and map as they were then`}
          >
            <Findings {...result} />
          </Outcome>
        )}
      </div>
    </Dialog>
  );
}

/** What a setting can be, if that is one of a few words. */
function wordsFor({ form }: Leaf): string[] | null {
  if (form.type === "choice") return form.options.map(({ value }) => value);
  return form.type === "flag" ? ["true", "false"] : null;
}

function helpFor({ help, form }: Leaf, value: string): string {
  if (form.type === "pair") return `${help} Write two values as [1, 3].`;
  const more = form.type === "choice" && form.options.find((option) => option.value === value)?.help;
  return more ? `${help} With \`${value}\`: ${more}` : help;
}
