import type { JSX } from "preact";

/** The head of a table. */
export function Headings({ of }: { of: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {of.map((heading, column) => (
          <th key={column} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}
