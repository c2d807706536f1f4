import type { JSX } from "preact";
import { portrait } from "../../figures/portrait";
import type { Kind } from "../../protocol";

const FIGURES = 44;
/** Multiples of these, less their whole parts, spread points evenly without a pattern (the R2 sequence). */
const STRIDES = [0.754878, 0.56984];

/** A scatter of a scenario's kinds, to enliven a map that has nothing of its own to show. */
export function Crowd({ kinds }: { kinds: Kind[] }): JSX.Element {
  // Animals come first, and are made the rarer.
  const shares = kinds.flatMap((kind) => (kind.role === "animal" ? [kind] : [kind, kind, kind]));
  return (
    <>
      {Array.from({ length: FIGURES }, (_, turn) => {
        const { shape, colour, role } = shares[Math.floor((turn * shares.length) / FIGURES)];
        const [left, top] = STRIDES.map((stride) => `${(((turn + 1) * stride) % 1) * 100}%`);
        const style = { left, top, scale: turn % 3 === 0 ? "-1 1" : "1" };
        const width = role === "animal" ? 28 : shape === "pellet" ? 9 : 20;
        return (
          <img key={turn} class="extra" src={portrait(shape, colour)} alt="" width={width} style={style} />
        );
      })}
    </>
  );
}
