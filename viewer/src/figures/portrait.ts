import type { Shape } from "../protocol";
import { parseColour } from "../scene/colours";
import { modelOf } from "./models";
import { type Angle, cropRound, expose, type Plate, print, seenFrom } from "./raster";

const PIXELS = 128;
const THREE_QUARTERS: Angle = { turn: 0.62, tilt: 0.36 };

/** Dragging a colour picker asks for a new picture at every step. */
const MAX_KEPT = 300;

const plates = new Map<Shape, Plate>();
const pictures = new Map<string, string>();

/** A small square picture of a shape, as a data address. It needs no WebGL. */
export function portrait(shape: Shape, colour: string): string {
  const key = shape + colour;
  const picture = pictures.get(key) ?? print(plateOf(shape), parseColour(colour)).toDataURL();
  if (pictures.size >= MAX_KEPT) pictures.clear();
  pictures.set(key, picture);
  return picture;
}

function plateOf(shape: Shape): Plate {
  const kept = plates.get(shape);
  if (kept) return kept;
  const faces = seenFrom(modelOf(shape).faces, THREE_QUARTERS);
  const plate = expose(faces, cropRound(faces, 1.06), PIXELS);
  plates.set(shape, plate);
  return plate;
}
