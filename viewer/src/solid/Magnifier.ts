// How much larger than life bodies are drawn, so that they still show from afar.

import type { WorldInfo } from "../protocol";
import { clamp } from "./grid";
import type { Rig } from "./Rig";

/** The length on the screen of a typical animal, in pixels: with room to spare, and in a throng. */
const ROOMY_PIXELS = 13;
const CROWDED_PIXELS = 8;

/** The share of the window that squares round all the bodies may take before they are drawn smaller. */
const ROOM = 0.3;

/** Bodies grow up to this many times the focus's distance, and then shrink with the hills that they are on. */
const FARTHEST_GROWTH = 1.4;

/** The geometric mean of the animals' lengths, in world units. */
export function typicalLength({ kinds, ground }: WorldInfo): number {
  const logs = kinds
    .filter(({ role, length }) => role === "animal" && length > 0)
    .map(({ length }) => Math.log(length));
  return logs.length > 0 ? Math.exp(logs.reduce((sum, log) => sum + log) / logs.length) : ground.cell;
}

export class Magnifier {
  private pixels = ROOMY_PIXELS;

  constructor(
    private readonly rig: Rig,
    private readonly length: number,
  ) {}

  allowFor(animals: number): void {
    const room = Math.sqrt((ROOM * this.rig.width * this.rig.height) / Math.max(1, animals));
    this.pixels = clamp(room, CROWDED_PIXELS, ROOMY_PIXELS);
  }

  at(x: number, z: number): number {
    const { rig } = this;
    // The focus's height stands in for the ground's, which would cost more to find than it would show.
    const depth = Math.min(rig.depthOf(x, rig.focus.y, z), FARTHEST_GROWTH * rig.distance);
    return Math.max(1, (this.pixels * depth) / (rig.focalLength * this.length));
  }
}
