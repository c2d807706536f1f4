// Pictures of the models for the map, made in each coat and size as they are wanted.

import { modelOf } from "../figures/models";
import { PALLOR } from "../figures/paint";
import {
  type Angle,
  type Crop,
  cropRound,
  expose,
  outlined,
  type Plate,
  print,
  seenFrom,
} from "../figures/raster";
import { SHAPES, type Shape } from "../protocol";
import type { Rgb } from "../scene/colours";
import { Recent } from "./Recent";

/** Animals are seen from above, facing east. Plants stand up as on a picture map, and the dead show a flank. */
const POSES = ["above", "standing", "fallen"] as const;
export type Pose = (typeof POSES)[number];

const ANGLES: Record<Pose, Angle> = {
  above: { turn: 0, tilt: Math.PI / 2 },
  standing: { turn: 0.3, tilt: 0.75 },
  fallen: { turn: 0, tilt: 0.1 },
};

/** `crop` says where the picture lies round the body's place, in body lengths. */
export type Sprite = { canvas: HTMLCanvasElement; crop: Crop };

/** The sides that sprites are made in, in pixels. */
const SIZES = [16, 24, 36, 54, 80, 128, 192];

/** Where every animal has a colour of its own, the cache and the work of one drawing must both be bounded. */
const KEPT_PIXELS = 4e6;
const NEW_PIXELS_PER_DRAWING = 6e5;

/** A canvas costs about as much again as this many pixels, however small it is. */
const CANVAS_OVERHEAD = 1500;

export class Sprites {
  private readonly plates = new Map<number, { plate: Plate; crop: Crop }>();
  private readonly sprites = new Recent<number, Sprite>(
    KEPT_PIXELS,
    ({ canvas }) => canvas.width ** 2 + CANVAS_OVERHEAD,
  );
  private allowance = 0;

  beginDrawing(): void {
    this.allowance = NEW_PIXELS_PER_DRAWING;
  }

  /** Whether `get` may have refused any since `beginDrawing`. */
  get isBehind(): boolean {
    return this.allowance <= 0;
  }

  /** For a body `pixels` long in a coat of 0xrrggbb. Null if there is no time left to make it. */
  get(shape: Shape, pose: Pose, coat: number, pixels: number): Sprite | null {
    let level = 0;
    while (level < SIZES.length - 1 && SIZES[level] < 1.3 * pixels) level++;
    const plateKey = (SHAPES.indexOf(shape) * POSES.length + POSES.indexOf(pose)) * SIZES.length + level;
    const rounded = roundedCoat(coat);
    const key = plateKey * 2 ** 24 + rounded;
    const kept = this.sprites.get(key);
    if (kept || this.isBehind) return kept ?? null;

    const { plate, crop } = this.plates.get(plateKey) ?? plateOf(shape, pose, SIZES[level]);
    this.plates.set(plateKey, { plate, crop });
    this.allowance -= plate.size ** 2 + CANVAS_OVERHEAD;
    const colour: Rgb = [rounded >> 16, (rounded >> 8) & 255, rounded & 255];
    return this.sprites.add(key, { canvas: print(plate, colour), crop });
  }
}

/** To 16 levels a channel, so that near colours share a sprite or a brush. */
export function roundedCoat(coat: number): number {
  return (coat & 0xf0f0f0) | 0x080808;
}

function plateOf(shape: Shape, pose: Pose, size: number): { plate: Plate; crop: Crop } {
  const faces = seenFrom(modelOf(shape).faces, ANGLES[pose]);
  const rim = Math.max(1, Math.round(size / 64));
  const crop = cropRound(faces, size / (size - 2 * rim));
  if (pose === "fallen") {
    for (const face of faces) {
      const [red, green, blue, coat] = face.paint.map((channel) => channel * (1 - PALLOR.share));
      const grey = PALLOR.grey * PALLOR.share;
      face.paint = [red + grey, green + grey, blue + grey, coat];
    }
  }
  const plate = outlined(expose(faces, crop, size), rim, pose === "above" ? 0.62 : 0.22);
  return { plate, crop: pose === "above" ? crop : { ...crop, up: pose === "standing" ? crop.up / 3 : 0 } };
}
