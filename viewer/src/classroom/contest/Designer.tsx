// A student's part: spending the points, and getting the code.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../../link/client";
import { shapesFor } from "../../making/model/recipes";
import { Portrait } from "../../making/parts";
import type { ContestRules, Entry, Shape } from "../../protocol";
import { Button } from "../../widgets/Button";
import { Options } from "../../widgets/Options";
import { addressOf } from "../links/address";
import { Copyable, Fault, reasonOf } from "../parts";
import { design, watch } from "./entries";

function change(changes: Partial<Entry>): void {
  design.value = { ...design.value, ...changes };
}

export function Designer({ rules }: { rules: ContestRules }): JSX.Element {
  const entry = design.value;
  const [[code, fault], setAnswer] = useState(["", ""]);
  const refuse = (error: unknown): void => setAnswer(["", reasonOf(error)]);
  useEffect(() => {
    if (entry.name.trim()) ask({ type: "enter", entry }).then((code) => setAnswer([code, ""]), refuse);
    else setAnswer(["", ""]);
  }, [entry]);
  const left = rules.budget - rules.talents.reduce((sum, { key }) => sum + (entry.points[key] ?? 0), 0);
  const practise = async (): Promise<void> => {
    const { arena } = await ask({ type: "lineUp", pasted: [code, ...rules.sparring].join("\n") });
    if (arena) await watch(arena);
  };
  return (
    <>
      <p>
        Your grazer will share an island with all the others, and with foxes. The one with the greatest mean
        number alive wins. You have {rules.budget} points to spend.
      </p>
      <div class="fields designer">
        <Portrait of={entry} />
        <label class="field">
          Name
          <input
            value={entry.name}
            maxLength={30}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          Shape
          <select
            value={entry.shape}
            onChange={(event) => change({ shape: event.currentTarget.value as Shape })}
          >
            <Options of={shapesFor("animals")} />
          </select>
        </label>
        <label class="field">
          Colour
          <input
            type="color"
            value={entry.colour}
            onChange={(event) => change({ colour: event.currentTarget.value })}
          />
        </label>
        <p class={left < 0 ? "budget fault" : "budget"} role="status">
          {Math.abs(left)} {Math.abs(left) === 1 ? "point" : "points"} {left < 0 ? "over" : "left"}
        </p>
      </div>
      <div class="talents">
        {rules.talents.map(({ key, label, help }) => (
          <div key={key}>
            <label for={`talent-${key}`}>{label}</label>
            <input
              id={`talent-${key}`}
              type="range"
              aria-describedby={`talent-${key}-help`}
              max={rules.most}
              value={entry.points[key] ?? 0}
              onInput={(event) =>
                change({ points: { ...entry.points, [key]: event.currentTarget.valueAsNumber } })
              }
            />
            <b>{entry.points[key] ?? 0}</b>
            <span id={`talent-${key}-help`} class="faint">
              {help}
            </span>
          </div>
        ))}
      </div>
      <Fault text={fault} />
      {!entry.name.trim() && <p class="faint">Give it a name, and you get a code and a link to hand in.</p>}
      <Copyable label="Code" text={code} />
      <Copyable label="Link" text={code && addressOf({ entry: code })} />
      <p>
        <Button class="primary" disabled={!code} onClick={() => practise().catch(refuse)}>
          Try it against two others
        </Button>
      </p>
    </>
  );
}
