import type { JSX } from "preact";

/** The choices of a `<select>`. A bare word is both the value and the text. */
export function Options({ of }: { of: (string | [value: string | number, text: string])[] }): JSX.Element {
  const pairs = of.map((option) => (typeof option === "string" ? [option, option] : option));
  return (
    <>
      {pairs.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </>
  );
}
