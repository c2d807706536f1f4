import type { JSX } from "preact";

/** Text from the schema or the run, in which backticks mark keys and expressions. */
export function Prose({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/`([^`]*)`/);
  return <>{pieces.map((piece, at) => (at % 2 === 1 ? <code key={at}>{piece}</code> : piece))}</>;
}
