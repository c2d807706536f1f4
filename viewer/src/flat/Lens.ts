// How much larger than life bodies are drawn on the map, so that they still show from afar.

import type { Frame, WorldInfo } from "../protocol";
import type { Camera } from "./Camera";

/** A typical animal's least length in pixels: in a throng, with the whole world in view, and close up. */
const CROWDED_PIXELS = 3;
const FAR_PIXELS = 9;
const NEAR_PIXELS = 24;

/** Bodies that spill over their cells hide who stands where, so they do only where cells are smaller than this. */
const LATTICE_PIXELS = 8;

/** The share of the map that squares round all the animals may take before they are drawn smaller. */
const ROOM = 0.09;

/** How much of a change in the typical length each frame takes up, so that a birth does not jolt all the rest. */
const EASING = 0.05;

export class Lens {
  private animals = 0;
  /** In world units. It comes from the animals themselves, whose `size` may be far from 1. */
  private typicalLength: number | null = null;

  constructor(private readonly world: WorldInfo) {}

  allowFor({ animals: { kind, size } }: Frame, atOnce: boolean): void {
    let sumOfLogs = 0;
    this.animals = 0;
    for (let row = 0; row < kind.length; row++) {
      const { role, length } = this.world.kinds[kind[row]];
      if (role !== "animal" || !(length * size[row] > 0)) continue;
      sumOfLogs += Math.log(length * size[row]);
      this.animals++;
    }
    if (this.animals === 0) return;
    const mean = Math.exp(sumOfLogs / this.animals);
    const before = atOnce ? mean : (this.typicalLength ?? mean);
    this.typicalLength = before + (mean - before) * EASING;
  }

  magnification(camera: Camera): number {
    const { size, cell, isLattice } = this.world.ground;
    const { scale } = camera;
    const roomy = Math.min(NEAR_PIXELS, FAR_PIXELS * Math.sqrt(scale / camera.wholeScale()));
    const room = scale * Math.sqrt((ROOM * size[0] * size[1]) / Math.max(1, this.animals));
    const spill = isLattice ? Math.max(LATTICE_PIXELS, cell * scale) : roomy;
    const pixels = Math.max(CROWDED_PIXELS, Math.min(roomy, room, spill));
    return Math.max(1, pixels / (scale * (this.typicalLength ?? cell)));
  }
}
