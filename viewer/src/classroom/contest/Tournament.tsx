// A teacher's part: pasting the entries, and running them together.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../../link/client";
import { Portrait } from "../../making/parts";
import type { ContestRules, Entry, Lineup } from "../../protocol";
import { Button } from "../../widgets/Button";
import { JobControls, Outcome, type Seeds } from "../lab/parts";
import { anySeed, Runner } from "../lab/Runner";
import { Fault, reasonOf } from "../parts";
import { NO_ENTRY, pasted, watch } from "./entries";
import { Ranking } from "./Ranking";

const TYPING_PAUSE_MS = 200;

const runner = new Runner<Entry[]>("contest", [NO_ENTRY]);

/** A larger field has fewer animals to an entry, and more pairs to tell apart. */
function usualSeeds(entries: number): number {
  return Math.min(100, Math.max(12, 3 * entries));
}

export function Tournament({ rules }: { rules: ContestRules }): JSX.Element {
  const [lineup, setLineup] = useState<Lineup | null>(null);
  const [seed, setSeed] = useState(anySeed);
  const [chosen, setChosen] = useState<number | null>(null);
  const usual = usualSeeds(lineup?.entries.length ?? 0);
  const setSeeds = (changes: Partial<Seeds>): void => {
    setSeed(changes.seed ?? seed);
    setChosen(changes.replicates ?? chosen);
  };
  const text = pasted.value;
  const report = (error: unknown): void => {
    runner.fault.value = reasonOf(error);
  };
  const read = async (): Promise<Lineup> => {
    try {
      return await ask({ type: "lineUp", pasted: text });
    } catch (error) {
      return { entries: [], refusals: [reasonOf(error)], arena: null };
    }
  };
  useEffect(() => {
    const timer = setTimeout(() => read().then(setLineup), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const { entries, arena } = await read();
    if (!arena || entries.length < 2) {
      runner.fault.value = "A contest needs at least two entries.";
      return;
    }
    const rivals = entries.map(({ name }) => name);
    await runner.run(
      {
        text: arena,
        change: null,
        until: null,
        rivals,
        mapMark: null,
        replicates: chosen ?? usualSeeds(entries.length),
        seed: String(seed),
      },
      entries,
    );
  };
  const { entries = [], refusals = [], arena } = lineup ?? {};
  return (
    <>
      <label class="stack">
        Paste the codes or links. Their order makes no difference, and names may stand beside them.
        <textarea
          rows={4}
          wrap="off"
          spellcheck={false}
          value={text}
          onInput={(event) => {
            pasted.value = event.currentTarget.value;
          }}
        />
      </label>
      <ul class="chips" aria-label="Entries">
        <li class="faint">
          {entries.length} {entries.length === 1 ? "entry" : "entries"}
        </li>
        {entries.map((entry) => (
          <li key={entry.name}>
            <Portrait of={entry} /> <bdi>{entry.name}</bdi>
          </li>
        ))}
      </ul>
      <Fault text={refusals.join("\n")} />
      <form class="fields" onSubmit={submit}>
        <JobControls
          runner={runner}
          seeds={{ seed, replicates: chosen ?? usual }}
          change={setSeeds}
          label="Run the contest"
        />
        <Button disabled={!arena} onClick={() => arena && watch(arena).catch(report)}>
          Watch one run
        </Button>
      </form>
      <Fault text={runner.fault.value} />
      {runner.result.value && lineup && (
        <Outcome
          isCurrent={runner.result.value.job.text === arena}
          earlier="The ranking of an earlier list of entries"
        >
          <Ranking rules={rules} {...runner.result.value} />
        </Outcome>
      )}
    </>
  );
}
