// What lies over the whole map: fields, a layer, the density of crowds, and the lattice's grid.

import type { Ground, Picture } from "../protocol";
import type { Camera } from "./Camera";
import { clamped } from "./survey";

/** The grid fades in between these sizes of a cell, in CSS pixels. */
const GRID_FROM = 7;
const GRID_FULL = 22;

/** Stretches pictures over the map. It keeps the latest on a canvas. */
export class Sheet {
  private readonly canvas = document.createElement("canvas");
  private held: Picture | null = null;

  /** Draws in CSS pixels. */
  draw(
    context: CanvasRenderingContext2D,
    camera: Camera,
    ground: Ground,
    picture: Picture,
    opacity: number,
    isSmooth: boolean,
  ): void {
    if (picture !== this.held) {
      const { columns, rows, rgba } = picture;
      if (this.canvas.width !== columns || this.canvas.height !== rows)
        Object.assign(this.canvas, { width: columns, height: rows });
      this.canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), columns), 0, 0);
      this.held = picture;
    }
    context.save();
    context.globalAlpha = opacity;
    context.imageSmoothingEnabled = isSmooth;
    context.drawImage(this.canvas, ...boundsOf(camera, ground));
    context.restore();
  }
}

/** The map's rectangle in CSS pixels. */
export function boundsOf(
  camera: Camera,
  { size }: Ground,
): [x: number, y: number, width: number, height: number] {
  return [camera.pixelX(0), camera.pixelY(0), size[0] * camera.scale, size[1] * camera.scale];
}

/** `colour` is as "r g b". */
export function drawGrid(
  context: CanvasRenderingContext2D,
  camera: Camera,
  ground: Ground,
  colour: string,
  opacity: number,
): void {
  const cell = ground.cell * camera.scale;
  if (cell <= GRID_FROM) return;
  const [left, top, width, height] = boundsOf(camera, ground);
  const [west, east] = [Math.max(0, left), Math.min(camera.width, left + width)];
  const [north, south] = [Math.max(0, top), Math.min(camera.height, top + height)];
  context.fillStyle = `rgb(${colour} / ${opacity * clamped((cell - GRID_FROM) / (GRID_FULL - GRID_FROM))})`;
  for (let x = left + cell * Math.ceil((west - left) / cell); x < east; x += cell) {
    context.fillRect(x - 0.5, north, 1, south - north);
  }
  for (let y = top + cell * Math.ceil((north - top) / cell); y < south; y += cell) {
    context.fillRect(west, y - 0.5, east - west, 1);
  }
}
