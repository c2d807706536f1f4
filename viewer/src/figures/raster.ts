// Draws a model without WebGL. Its parts run into each other, so sorting faces would not do: this keeps depths.

import type { Rgb } from "../scene/colours";
import type { Face } from "./kit";
import { areaNormal, cross, dot, unit, type Vector } from "./vector";

/** Where the eye is, in radians: round from the model's right flank towards its nose, and above the level. */
export type Angle = { turn: number; tilt: number };

/** The square that is pictured: its middle, as seen by the eye, and its side, in body lengths. */
export type Crop = { right: number; up: number; side: number };

/** A lit picture that has no coat yet. Each pixel is a `Paint` times its cover, and then that cover. */
export type Plate = { size: number; pixels: Float32Array };

const CHANNELS = 5;
const SAMPLES = 3;

/** Rightwards, upwards and towards the eye. */
const LIGHT = unit([-0.3, 0.55, 0.8]);

/** The faces as the eye sees them: x to the right, y up and z towards it. */
export function seenFrom(faces: Face[], { turn, tilt }: Angle): Face[] {
  const towards: Vector = [Math.sin(turn) * Math.cos(tilt), Math.sin(tilt), Math.cos(turn) * Math.cos(tilt)];
  const right: Vector = [Math.cos(turn), 0, -Math.sin(turn)];
  const up = cross(towards, right);
  const see = (corner: Vector): Vector => [dot(corner, right), dot(corner, up), dot(corner, towards)];
  return faces.map((face) => ({ ...face, corners: face.corners.map(see) }));
}

/** The least square round faces that have been through `seenFrom`, widened by a factor. */
export function cropRound(faces: Face[], margin: number): Crop {
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const along = faces.flatMap((face) => face.corners.map((corner) => corner[axis]));
    return [Math.min(...along), Math.max(...along)];
  });
  return {
    right: (left + right) / 2,
    up: (bottom + top) / 2,
    side: Math.max(right - left, top - bottom) * margin,
  };
}

/** Pictures faces that have been through `seenFrom` on a square of `size` pixels. */
export function expose(faces: Face[], crop: Crop, size: number): Plate {
  const fine = size * SAMPLES;
  const nearest = nearestFaces(faces, crop, fine);
  const lit = faces.map(({ corners, paint }) => {
    const light = 0.6 + 0.48 * Math.max(0, dot(unit(areaNormal(corners)), LIGHT));
    return [...paint.map((channel) => channel * light), 1].map((channel) => channel / SAMPLES ** 2);
  });
  const pixels = new Float32Array(size * size * CHANNELS);
  nearest.forEach((face, sample) => {
    if (face < 0) return;
    const pixel = Math.floor(sample / fine / SAMPLES) * size + Math.floor((sample % fine) / SAMPLES);
    for (let channel = 0; channel < CHANNELS; channel++)
      pixels[pixel * CHANNELS + channel] += lit[face][channel];
  });
  return { size, pixels };
}

/** For each pixel, the position in `faces` of the one that shows there, or -1. */
function nearestFaces(faces: Face[], { right, up, side }: Crop, size: number): Int16Array {
  const nearest = new Int16Array(size * size).fill(-1);
  const depths = new Float32Array(size * size).fill(Number.NEGATIVE_INFINITY);
  faces.forEach(({ corners }, face) => {
    const [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = corners.map(([x, y, z]) => [
      ((x - right) / side + 0.5) * size - 0.5,
      ((up - y) / side + 0.5) * size - 0.5,
      z,
    ]);
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    // Rows run downwards, so a face that looks at the eye has a negative area.
    if (area >= 0) return;
    const [left, top] = [Math.min(ax, bx, cx), Math.min(ay, by, cy)].map((least) =>
      Math.max(0, Math.ceil(least)),
    );
    const [lastX, lastY] = [Math.max(ax, bx, cx), Math.max(ay, by, cy)].map((most) =>
      Math.min(size - 1, most),
    );
    for (let y = top; y <= lastY; y++) {
      for (let x = left; x <= lastX; x++) {
        const toB = ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area;
        const toC = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / area;
        const depth = az + toB * (bz - az) + toC * (cz - az);
        if (toB < -1e-6 || toC < -1e-6 || toB + toC > 1 + 1e-6 || depth <= depths[y * size + x]) continue;
        depths[y * size + x] = depth;
        nearest[y * size + x] = face;
      }
    }
  });
  return nearest;
}

/** Puts a black rim of some opacity behind the picture, `width` pixels wide, so that it shows on any ground. */
export function outlined({ size, pixels }: Plate, width: number, opacity: number): Plate {
  const rimmed = pixels.slice();
  const coverAt = (x: number, y: number): number =>
    x < 0 || y < 0 || x >= size || y >= size ? 0 : pixels[(y * size + x) * CHANNELS + 4];
  const slant = Math.round(width * 0.7);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const straight = Math.max(
        coverAt(x - width, y),
        coverAt(x + width, y),
        coverAt(x, y - width),
        coverAt(x, y + width),
      );
      const above = Math.max(coverAt(x - slant, y - slant), coverAt(x + slant, y - slant));
      const below = Math.max(coverAt(x - slant, y + slant), coverAt(x + slant, y + slant));
      const rim = Math.max(straight, 0.6 * above, 0.6 * below);
      rimmed[(y * size + x) * CHANNELS + 4] += (1 - coverAt(x, y)) * rim * opacity;
    }
  }
  return { size, pixels: rimmed };
}

/** The bytes of the picture in a coat, as `ImageData` holds them. */
export function coated({ size, pixels }: Plate, coat: Rgb): Uint8ClampedArray<ArrayBuffer> {
  const bytes = new Uint8ClampedArray(size * size * 4);
  for (let pixel = 0, at = 0; pixel < size * size; pixel++, at += CHANNELS) {
    const cover = pixels[at + 4];
    if (cover === 0) continue;
    for (let channel = 0; channel < 3; channel++) {
      bytes[4 * pixel + channel] = (255 * pixels[at + channel] + coat[channel] * pixels[at + 3]) / cover;
    }
    bytes[4 * pixel + 3] = 255 * cover;
  }
  return bytes;
}

export function print(plate: Plate, coat: Rgb): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: plate.size, height: plate.size });
  canvas.getContext("2d")?.putImageData(new ImageData(coated(plate, coat), plate.size), 0, 0);
  return canvas;
}
