// Pictures of the models for the map, made in each coat, size and direction as they are wanted.

import { modelOf } from "../figures/models";
import { PALLOR } from "../figures/paint";
import { type Crop, cropRound, expose, outlined, type Plate, print, seenFrom } from "../figures/raster";
import { SHAPES, type Shape } from "../protocol";
import { Recent } from "./Recent";

const POSES = ["alive", "rooted", "fallen"] as const;
export type Pose = (typeof POSES)[number];

/** `crop` says where the picture lies round the body's place, and `heading` which way it faces as it is. */
type Sprite = { canvas: HTMLCanvasElement; crop: Crop; heading: number };

type Negative = { plate: Plate; crop: Crop };

/**
 * These are seen from straight above, and one picture is turned to any heading. A deer seen so is a mere log,
 * so the rest are seen at a slant, as on a picture map, and have a picture for each of several directions.
 */
const LOW_SHAPES = new Set<Shape>(["blob", "dart", "microbe", "crab", "turtle", "snake", "pellet"]);
const DIRECTIONS = 16;

/** How far above the level each pose is seen from, in radians. The dead show a flank. */
const TILTS: Record<Pose, number> = { alive: 0.72, rooted: 0.75, fallen: 0.1 };

/** The sides that sprites are made in, in pixels. */
const SIZES = [16, 24, 36, 54, 80, 128, 192];

/** Where every animal has a colour of its own, the caches and the work of one drawing must be bounded. */
const KEPT_SPRITE_PIXELS = 4e6;
const KEPT_PLATE_PIXELS = 1e6;

/** A canvas costs about as much as this many pixels, however small it is. */
const CANVAS_OVERHEAD = 1500;

export class Sprites {
  /** Whether `get` has had to make do since `allow`. */
  isBehind = false;

  private readonly negatives = new Recent<number, Negative>(
    KEPT_PLATE_PIXELS,
    ({ plate }) => plate.size ** 2,
  );
  private readonly sprites = new Recent<number, Sprite>(
    KEPT_SPRITE_PIXELS,
    ({ canvas }) => canvas.width ** 2 + CANVAS_OVERHEAD,
  );
  private patience = 0;

  /** Starts a drawing, which may spend this many milliseconds on new sprites. */
  allow(patience: number): void {
    this.patience = patience;
    this.isBehind = false;
  }

  /** For a body `pixels` long in a coat of 0xrrggbb. With no time to make it, one of another size, or null. */
  get(shape: Shape, pose: Pose, coat: number, pixels: number, heading: number): Sprite | null {
    const hasDirections = pose === "alive" && !LOW_SHAPES.has(shape);
    const direction = hasDirections
      ? Math.round((heading / (2 * Math.PI)) * DIRECTIONS) & (DIRECTIONS - 1)
      : 0;
    const view = (SHAPES.indexOf(shape) * POSES.length + POSES.indexOf(pose)) * DIRECTIONS + direction;
    const rounded = roundedCoat(coat);
    const firstKey = (view * 2 ** 24 + rounded) * SIZES.length;
    let level = 0;
    while (level < SIZES.length - 1 && SIZES[level] < 1.3 * pixels) level++;
    const kept = this.sprites.get(firstKey + level);
    if (kept) return kept;
    if (this.patience <= 0) {
      this.isBehind = true;
      return SIZES.map((_, other) => this.sprites.get(firstKey + other)).findLast(Boolean) ?? null;
    }

    const began = performance.now();
    const facing = (2 * Math.PI * direction) / DIRECTIONS;
    const key = view * SIZES.length + level;
    const { plate, crop } =
      this.negatives.get(key) ?? this.negatives.add(key, negativeOf(shape, pose, facing, SIZES[level]));
    const canvas = print(plate, [rounded >> 16, (rounded >> 8) & 255, rounded & 255]);
    this.patience -= performance.now() - began;
    return this.sprites.add(firstKey + level, { canvas, crop, heading: facing });
  }
}

/** To 16 levels a channel, so that near colours share a sprite or a brush. */
export function roundedCoat(coat: number): number {
  return (coat & 0xf0f0f0) | 0x080808;
}

function negativeOf(shape: Shape, pose: Pose, heading: number, size: number): Negative {
  const model = modelOf(shape);
  const tilt = LOW_SHAPES.has(shape) ? Math.PI / 2 : TILTS[pose];
  // A slant shortens north and south, so the model is turned further, to point along its heading all the same.
  const turn = Math.atan2(Math.sin(heading) / Math.sin(tilt), Math.cos(heading));
  const faces = seenFrom(model.faces, { turn, tilt });
  if (pose === "fallen") {
    for (const face of faces) {
      const [red, green, blue, coat] = face.paint.map((channel) => channel * (1 - PALLOR.share));
      const grey = PALLOR.grey * PALLOR.share;
      face.paint = [red + grey, green + grey, blue + grey, coat];
    }
  }
  const rim = Math.max(1, Math.round(size / 80));
  const crop = cropRound(faces, size / (size - 2 * rim));
  const plate = outlined(expose(faces, crop, size), rim, pose === "alive" ? 0.55 : 0.22);
  // The middle of the body goes on its place, and not the feet, so that it keeps to its cell.
  return { plate, crop: { ...crop, up: crop.up - 0.42 * model.height * Math.cos(tilt) } };
}
