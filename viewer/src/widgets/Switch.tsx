import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { Button } from "./Button";

type Props<T> = { label: string; chosen: Signal<T>; options: [value: T, label: string][] };

/** A row of buttons, of which one is pressed. */
export function Switch<T extends string>({ label, chosen, options }: Props<T>): JSX.Element {
  return (
    <fieldset class="making-tabs" aria-label={label}>
      {options.map(([value, words]) => (
        <Button
          key={value}
          aria-pressed={chosen.value === value}
          onClick={() => {
            chosen.value = value;
          }}
        >
          {words}
        </Button>
      ))}
    </fieldset>
  );
}
