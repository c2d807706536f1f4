import type { Ground } from "../protocol";
import { paintPatch } from "./patch";
import { type Survey, survey } from "./survey";

/** The longer side has at least this many pixels, and a whole number of them to a cell. */
const LEAST_PIXELS = 720;

/** The ground from above, shaded by its relief. The picture covers the world exactly. */
export function groundPicture(ground: Ground): HTMLCanvasElement {
  return wholePicture(survey(ground));
}

export function wholePicture(surveyed: Survey): HTMLCanvasElement {
  const { columns, rows } = surveyed.ground;
  const cell = Math.ceil(LEAST_PIXELS / Math.max(columns, rows));
  return paintPatch(surveyed, {
    left: 0,
    top: 0,
    width: columns * cell,
    height: rows * cell,
    across: cell,
    down: cell,
  });
}
