import type { JSX } from "preact";
import { ExpressionBox } from "../../expressions/ExpressionBox";
import { type Speaker, speciesIn } from "../../expressions/vocabulary";
import { lastSound } from "../draft";
import type { Path } from "../model/json";
import { asTyped, placeholderOf, readQuantity } from "../model/values";
import { useTyping } from "./Entry";
import type { ControlProps } from "./props";

/** A template, the view, and a species that has not loaded yet are offered the words of every species. */
function speakerAt([section, name]: Path): Speaker | null {
  if (!lastSound.value) return null;
  const { text, kinds } = lastSound.value;
  const all = speciesIn(kinds);
  const isOwn = section !== "templates" && all.includes(name);
  return { text, kinds, species: section === "layers" ? [] : isOwn ? [name] : all };
}

export function ExpressionControl({ slot, ties }: ControlProps): JSX.Element {
  const read = slot.form.type === "text" ? (typed: string) => typed.trim() || null : readQuantity;
  const typing = useTyping(asTyped(slot.given), (typed) => slot.put(read(typed)));
  return (
    <ExpressionBox
      {...ties}
      speaker={speakerAt(slot.path)}
      placeholder={placeholderOf(slot)}
      value={typing.text}
      onType={typing.type}
      onEnter={typing.flush}
      onBlur={typing.leave}
    />
  );
}
