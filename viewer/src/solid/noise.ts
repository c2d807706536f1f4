// Smooth noise, for mottled ground, ripples and clouds.

import { ease, scatter } from "./grid";

export const NOISE_SIDE = 256;

/** From 0 to 1, with features a unit apart, and repeating every `period` units. */
export function noiseAt(x: number, y: number, purpose: number, period = 4096): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [u, v] = [ease(0, 1, x - column), ease(0, 1, y - row)];
  const [left, right] = [column % period, (column + 1) % period];
  const [top, bottom] = [(row % period) * period, ((row + 1) % period) * period];
  const upper = scatter(top + left, purpose) * (1 - u) + scatter(top + right, purpose) * u;
  const lower = scatter(bottom + left, purpose) * (1 - u) + scatter(bottom + right, purpose) * u;
  return upper + (lower - upper) * v;
}

/** A square that tiles. Red and green are two clouds; blue and alpha the slopes of a choppy surface. */
export function noiseTile(): Uint8Array {
  const layer = (sample: number, period: number, purpose: number): number => {
    const scale = period / NOISE_SIDE;
    return noiseAt((sample % NOISE_SIDE) * scale, Math.floor(sample / NOISE_SIDE) * scale, purpose, period);
  };
  const cloud = (sample: number, purpose: number): number =>
    0.42 * layer(sample, 7, purpose) +
    0.3 * layer(sample, 15, purpose) +
    0.18 * layer(sample, 33, purpose) +
    0.1 * layer(sample, 67, purpose);
  const waves = Array.from({ length: 28 }, (_, wave) => {
    const [angle, count] = [(scatter(wave, 1) - 0.5) * 2.4, 4 + 18 * scatter(wave, 2) ** 2];
    return { east: Math.round(count * Math.sin(angle)), south: Math.round(count * Math.cos(angle)), angle };
  });
  const tile = new Uint8ClampedArray(4 * NOISE_SIDE ** 2);
  for (let sample = 0; sample < NOISE_SIDE ** 2; sample++) {
    const [x, y] = [sample % NOISE_SIDE, Math.floor(sample / NOISE_SIDE)];
    let [slopeX, slopeY] = [0, 0];
    for (const { east, south, angle } of waves) {
      const swing = Math.cos((2 * Math.PI * (east * x + south * y)) / NOISE_SIDE + 100 * angle);
      slopeX += swing * Math.sin(angle);
      slopeY += swing * Math.cos(angle);
    }
    tile.set(
      [255 * cloud(sample, 3), 255 * cloud(sample, 4), 128 + 14 * slopeX, 128 + 14 * slopeY],
      4 * sample,
    );
  }
  return new Uint8Array(tile.buffer);
}
