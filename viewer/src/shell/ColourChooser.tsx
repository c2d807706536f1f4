// What the colours of the animals show: one of a list, or an expression that is typed in.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { ExpressionBox } from "../expressions/ExpressionBox";
import { speciesIn } from "../expressions/vocabulary";
import { ask } from "../link/client";
import type { Fault, WorldInfo } from "../protocol";
import { listedColourings, ownColouring } from "../scene/colours";
import { colourBy, complain } from "../state";
import { Options } from "../widgets/Options";
import { Prose } from "../widgets/Prose";
import { faultInWords } from "../wording";

/** Long enough that a half-typed name is seldom judged. */
const PAUSE_MS = 600;

/** No measure has this name. */
const TYPED = "";

/** The run in which the user has asked for the box, by its serial. */
const typesIn = signal<number | null>(null);

/** The scenario's own expression is in the list too, so that its box does not cover the map unasked. */
function choicesFor(info: WorldInfo): string[] {
  return [...new Set([...listedColourings(info), ownColouring(info)])];
}

function showsBox(info: WorldInfo): boolean {
  return typesIn.value === info.serial || !choicesFor(info).includes(colourBy.value);
}

export function ColourList({ info }: { info: WorldInfo }): JSX.Element {
  return (
    <label>
      <span class="faint">Colour by</span>
      <select
        value={showsBox(info) ? TYPED : colourBy.value}
        onChange={({ currentTarget: { value } }) => {
          typesIn.value = value === TYPED ? info.serial : null;
          if (value !== TYPED) colourBy.value = value;
        }}
      >
        <Options of={[...choicesFor(info), [TYPED, "expression…"]]} />
      </select>
    </label>
  );
}

export function ColourExpression({ info }: { info: WorldInfo }): JSX.Element | null {
  return showsBox(info) ? <Box key={info.serial} info={info} /> : null;
}

/** The colours follow each text that can be read, and stay as they were at one that cannot. */
function Box({ info }: { info: WorldInfo }): JSX.Element {
  const [text, setText] = useState(listedColourings(info).includes(colourBy.peek()) ? "" : colourBy.peek());
  const [judged, setJudged] = useState<{ text: string; fault: Fault | null }>({ text, fault: null });
  const id = useId();
  const judge = async (): Promise<void> => {
    const trimmed = text.trim();
    const fault = trimmed ? await ask({ type: "checkMeasure", text: trimmed }) : null;
    setJudged({ text, fault });
    if (!fault) colourBy.value = trimmed || "species";
  };
  useEffect(() => {
    if (text === judged.text) return;
    const timer = setTimeout(() => judge().catch(complain), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, judged.text]);
  return (
    <div class="floating colour-expression">
      <ExpressionBox
        aria-label="Expression for the colours"
        aria-describedby={id}
        aria-invalid={judged.fault !== null}
        placeholder="Such as hunger > 50, or ↓ for names"
        takesFocus={typesIn.peek() === info.serial}
        speaker={{ text: info.text, kinds: info.kinds, species: speciesIn(info.kinds) }}
        value={text}
        onType={(typed) => {
          typesIn.value = info.serial;
          setText(typed);
        }}
        onEnter={() => judge().catch(complain)}
      />
      <p id={id} class="fault" role="status">
        {judged.fault && <Prose text={faultInWords(judged.fault)} />}
      </p>
    </div>
  );
}
