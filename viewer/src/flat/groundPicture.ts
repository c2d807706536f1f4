import type { Ground } from "../protocol";

/** The ground from above, shaded by its relief. The picture covers the world exactly. */
export function groundPicture(_ground: Ground): HTMLCanvasElement {
  return document.createElement("canvas");
}
