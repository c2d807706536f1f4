import { Group } from "three";
import type { WorldInfo } from "../protocol";
import type { Moment } from "../scene/view";

/** What figures need to know of the world that they stand in. Its x is east, its y up and its z south. */
export interface Footing {
  /** The height of the ground as it is drawn; under water, of the bed. */
  groundAt(x: number, z: number): number;
  /** The height of the water's surface, or null on dry land. */
  waterAt(x: number, z: number): number | null;
  /** The factor by which bodies there are drawn larger than life. */
  magnification(x: number, z: number): number;
}

/** All animals, plants, materials and carcasses, as instanced meshes. */
export class Figures {
  readonly group = new Group();
  constructor(_world: WorldInfo, _footing: Footing) {}
  update(_moment: Moment): void {}
  dispose(): void {}
}
