import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { portrait } from "../figures/portrait";
import type { Kind } from "../protocol";
import { legible } from "./inks";

/** A kind's picture, ringed with the colour of its line in the charts. It always stands beside the name. */
export function Portrait({ kind: { shape, colour } }: { kind: Kind }): JSX.Element {
  const [picture, ring] = useMemo(() => [portrait(shape, colour), legible(colour)], [shape, colour]);
  return <img class="kind-portrait" src={picture} alt="" style={{ "--ring": ring }} />;
}
