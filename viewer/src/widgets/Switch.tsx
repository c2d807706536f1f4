import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

type Props<T> = { label: string; chosen: Signal<T>; options: [value: T, label: string][] };

/** A row of buttons, of which one is pressed. */
export function Switch<T extends string>({ label, chosen, options }: Props<T>): JSX.Element {
  return (
    <fieldset class="making-tabs" aria-label={label}>
      {options.map(([value, words]) => (
        <button
          key={value}
          type="button"
          aria-pressed={chosen.value === value}
          onClick={() => {
            chosen.value = value;
          }}
        >
          {words}
        </button>
      ))}
    </fieldset>
  );
}
