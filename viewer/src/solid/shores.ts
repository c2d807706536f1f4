// Where water stands, and the smooth line along which it meets the land.

import type { Ground } from "../protocol";
import { COVER, isWater } from "../scene/cover";
import { blurred, clamp, type Grid, nearest } from "./grid";

/** A cell's centre stays this many cells on its own side of the shore, so that no pond or islet is lost. */
const LEAST_MARGIN = 0.15;

type Shores = {
  /** The distance from the shore in cells, which is negative in water. */
  inland: Float32Array;
  /** The nearest cell of water, or the cell itself if there is none. */
  nearestWater: Int32Array;
};

export function findShores(grid: Grid, cover: Uint8Array, rounding: number): Shores {
  const toWater = nearest(grid, (cell) => isWater(cover[cell]));
  const toLand = nearest(grid, (cell) => !isWater(cover[cell]));
  const stepped = toWater.distance.map((away, cell) => (away > 0 ? away - 0.5 : 0.5 - toLand.distance[cell]));
  const inland = blurred(grid, stepped, 1, rounding);
  const slack = rounding > 1 ? 1.2 : 0;
  for (let cell = 0; cell < inland.length; cell++) {
    // On a grid finer than the cells, the outermost samples may change sides, which rounds the corners.
    if (Math.abs(stepped[cell]) < slack) continue;
    // Blurring shrinks whatever is small and round, which a pond can ill afford.
    if (rounding === 1 && cover[toWater.source[cell]] === COVER.fresh) inland[cell] -= 0.2;
    const side = Math.sign(stepped[cell]);
    inland[cell] = side * Math.max(side * inland[cell], LEAST_MARGIN);
  }
  return { inland, nearestWater: toWater.source };
}

/** The height of the surface over each cell of water: the sea's level, or a lake's lowest bank. */
export function waterLevels({ columns, rows, cover, heights, seaLevel }: Ground): Float32Array {
  const levels = new Float32Array(cover.length).fill(seaLevel);
  const isSeen = new Uint8Array(cover.length);
  for (let first = 0; first < cover.length; first++) {
    if (cover[first] !== COVER.fresh || isSeen[first]) continue;
    const lake = [first];
    let [bank, bed] = [Number.POSITIVE_INFINITY, heights[first]];
    isSeen[first] = 1;
    for (const cell of lake) {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      bed = Math.max(bed, heights[cell]);
      for (let around = 0; around < 9; around++) {
        const next =
          clamp(row + Math.floor(around / 3) - 1, 0, rows - 1) * columns +
          clamp(column + (around % 3) - 1, 0, columns - 1);
        if (cover[next] !== COVER.fresh) {
          bank = Math.min(bank, cover[next] === COVER.sea ? seaLevel : heights[next]);
        } else if (!isSeen[next]) {
          isSeen[next] = 1;
          lake.push(next);
        }
      }
    }
    for (const cell of lake) levels[cell] = Number.isFinite(bank) ? bank : bed + 1;
  }
  return levels;
}
