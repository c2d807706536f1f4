// How much larger than life bodies are drawn, so that they still show from afar.

import type { Kind } from "../protocol";
import { clamp } from "./grid";
import type { Rig } from "./Rig";

/** The length on the screen of a typical animal, in pixels: with room to spare, and in a throng. */
const ROOMY_PIXELS = 13;
const CROWDED_PIXELS = 9;

/** The share of the window that squares round all the bodies may take before they are drawn smaller. */
const ROOM = 0.3;

/** Bodies grow up to this many times the focus's distance, and then shrink with the hills that they are on. */
const FARTHEST_GROWTH = 1.4;

/** Births and deaths change what is typical, and the rest of the animals must not jump in size. */
const SETTLING_SECONDS = 2;

/** The geometric mean, over the species that are present, of their members' mean lengths. Null if none is. */
export function typicalLength(
  kinds: Pick<Kind, "role">[],
  kind: Uint16Array,
  length: Float32Array,
): number | null {
  const [counts, sums] = [new Uint32Array(kinds.length), new Float64Array(kinds.length)];
  for (let row = 0; row < kind.length; row++) {
    counts[kind[row]]++;
    sums[kind[row]] += length[row];
  }
  const logs = kinds.flatMap(({ role }, at) =>
    role === "animal" && sums[at] > 0 ? [Math.log(sums[at] / counts[at])] : [],
  );
  return logs.length > 0 ? Math.exp(logs.reduce((sum, log) => sum + log) / logs.length) : null;
}

export class Magnifier {
  /** The pixels that a world unit of body should take up at least. */
  private wantedScale = 0;
  private adaptedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly rig: Rig) {}

  /** Suits itself to a number of animals of a typical length, at a time in seconds. */
  adapt(animals: number, length: number | null, now: number): void {
    if (length === null) return;
    const room = Math.sqrt((ROOM * this.rig.width * this.rig.height) / Math.max(1, animals));
    const scale = clamp(room, CROWDED_PIXELS, ROOMY_PIXELS) / length;
    // It stands still when nearly right, so that plants need not be laid out again for every frame.
    if (Math.abs(scale - this.wantedScale) > 0.05 * scale) {
      this.wantedScale += (scale - this.wantedScale) * Math.min(1, (now - this.adaptedAt) / SETTLING_SECONDS);
    }
    this.adaptedAt = now;
  }

  at(x: number, z: number): number {
    const { rig } = this;
    // The focus's height stands in for the ground's, which would cost more to find than it would show.
    const depth = Math.min(rig.depthOf(x, rig.focus.y, z), FARTHEST_GROWTH * rig.distance);
    return Math.max(1, (this.wantedScale * depth) / rig.focalLength);
  }
}
