// The ground, kept sharp at any zoom by painting it in tiles as they come into view.

import type { Ground } from "../protocol";
import type { Camera } from "./Camera";
import { wholePicture } from "./groundPicture";
import { paintPatch } from "./patch";
import { Recent } from "./Recent";
import { type Survey, survey } from "./survey";

const TILE_PIXELS = 256;

/** Tiles get coarser where more than about this many would fill the window. */
const MAX_TILES_IN_VIEW = 90;

export class Atlas {
  readonly survey: Survey;
  /** Stands in for tiles that are not painted yet. */
  private readonly whole: HTMLCanvasElement;
  private readonly tiles = new Recent<string, HTMLCanvasElement>(2 * MAX_TILES_IN_VIEW, () => 1);

  constructor(ground: Ground) {
    this.survey = survey(ground);
    this.whole = wholePicture(this.survey);
  }

  /** Draws in device pixels, and paints new tiles for up to `patience` milliseconds. False if some are missing. */
  draw(context: CanvasRenderingContext2D, camera: Camera, ratio: number, patience: number): boolean {
    const { columns, rows, size } = this.survey.ground;
    const deadline = performance.now() + patience;
    const shown = (ratio * camera.scale * size[0]) / columns;
    const sharpness = Math.min(
      1.6,
      (TILE_PIXELS * Math.sqrt(MAX_TILES_IN_VIEW / (camera.width * camera.height))) / ratio,
    );
    const cell = 2 ** Math.max(0, Math.floor(Math.log2(shown * sharpness)));
    const [width, height] = [columns * cell, rows * cell];
    // Tiles meet on whole pixels, or seams would show between them.
    const screenX = (x: number): number => Math.round(ratio * camera.pixelX((x / width) * size[0]));
    const screenY = (y: number): number => Math.round(ratio * camera.pixelY((y / height) * size[1]));
    const [[west, north], [east, south]] = [
      camera.pointAt(0, 0),
      camera.pointAt(camera.width, camera.height),
    ];
    const first = (share: number, pixels: number): number =>
      Math.max(0, Math.floor((share * pixels) / TILE_PIXELS)) * TILE_PIXELS;

    let isComplete = true;
    for (
      let top = first(north / size[1], height);
      top < height * Math.min(1, south / size[1]);
      top += TILE_PIXELS
    ) {
      for (
        let left = first(west / size[0], width);
        left < width * Math.min(1, east / size[0]);
        left += TILE_PIXELS
      ) {
        const patch = {
          left,
          top,
          width: Math.min(TILE_PIXELS, width - left),
          height: Math.min(TILE_PIXELS, height - top),
          across: cell,
          down: cell,
        };
        const key = [cell, left, top].join();
        const tile =
          this.tiles.get(key) ??
          (performance.now() < deadline ? this.tiles.add(key, paintPatch(this.survey, patch)) : null);
        const [x, y] = [screenX(left), screenY(top)];
        const onScreen = [x, y, screenX(left + patch.width) - x, screenY(top + patch.height) - y] as const;
        if (tile) {
          context.drawImage(tile, ...onScreen);
        } else {
          const share = this.whole.width / width;
          context.drawImage(
            this.whole,
            left * share,
            top * share,
            patch.width * share,
            patch.height * share,
            ...onScreen,
          );
          isComplete = false;
        }
      }
    }
    return isComplete;
  }
}
