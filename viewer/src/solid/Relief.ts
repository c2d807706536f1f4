// The shape of the ground as it is drawn. Its x is east, its y up and its z south.

import type { Ground } from "../protocol";
import { COVER, isWater } from "../scene/cover";
import { clamp, ease, type Grid } from "./grid";
import { findShores, waterLevels } from "./shores";

/** Level ground is a "board", land within the sea an "island", and any other piece of country a "block". */
type Setting = "board" | "island" | "block";

/** An island has at least this share of its map's edge in the sea. */
const SEA_AT_EDGE = 0.85;

/** Small boards are sampled more finely than their cells, to give their shores a crisp, rounded rim. */
const MOST_SAMPLES_PER_TILE = 6;
const MOST_SAMPLES_ACROSS_BOARD = 600;

/** How far a board's land stands above its water, and its bed lies below, in cells. */
const BOARD_BANK = 0.2;
const BOARD_DEPTH = 0.75;

/** The rise over run of natural ground where it crosses the waterline. */
const SHORE_SLOPE = 0.16;

export class Relief implements Grid {
  readonly setting: Setting;
  readonly columns: number;
  readonly rows: number;
  readonly width: number;
  readonly depth: number;
  /** The longer side. */
  readonly extent: number;
  /** The distances between samples, which lie at the centres of the grid's cells. */
  readonly stepX: number;
  readonly stepZ: number;
  readonly heights: Float32Array;
  /** The surface of the nearest water, and whether that is the sea. */
  readonly levels: Float32Array;
  readonly isBySea: Uint8Array;
  /** The distance from the shore in the ground's cells, which is negative in water. */
  readonly inland: Float32Array;
  readonly hasWater: boolean;
  /** The range of the ground and the water. */
  readonly lowest: number;
  readonly highest: number;
  /** The height of the foot of the sides or, round an island, of the ocean floor. */
  readonly base: number;

  constructor(readonly ground: Ground) {
    this.setting = settingOf(ground);
    this.hasWater = ground.cover.some(isWater);
    const fitting = Math.floor(MOST_SAMPLES_ACROSS_BOARD / Math.max(ground.columns, ground.rows));
    const fineness = this.setting === "board" && this.hasWater ? clamp(fitting, 1, MOST_SAMPLES_PER_TILE) : 1;
    [this.columns, this.rows] = [ground.columns * fineness, ground.rows * fineness];
    [this.width, this.depth] = ground.size;
    this.extent = Math.max(this.width, this.depth);
    [this.stepX, this.stepZ] = [this.width / this.columns, this.depth / this.rows];

    const cover = fineness === 1 ? ground.cover : refined(ground, fineness);
    const { inland, nearestWater } = findShores(this, cover, fineness > 3 ? 2 : 1);
    this.inland = inland.map((samples) => samples / fineness);
    this.isBySea = cover.map((_, sample) => Number(cover[nearestWater[sample]] === COVER.sea));
    if (this.setting === "board") {
      this.levels = new Float32Array(cover.length).fill(ground.seaLevel);
      this.heights = this.inland.map(
        (cells) => ground.seaLevel + boardProfile(cells) * this.stepX * fineness,
      );
    } else {
      const levels = waterLevels(ground);
      this.levels = levels.map((_, cell) => levels[nearestWater[cell]]);
      this.heights = this.hasWater ? ground.heights.map((_, cell) => this.graded(cell)) : ground.heights;
    }

    let [lowest, highest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    this.heights.forEach((height, sample) => {
      lowest = Math.min(lowest, height);
      highest = Math.max(highest, this.inland[sample] < 0 ? this.levels[sample] : height);
    });
    [this.lowest, this.highest] = [lowest, highest];
    this.base = this.setting === "island" ? lowest : lowest - 0.03 * this.extent;
  }

  /** The height of the ground; under water, of the bed. Beyond the map, that of its edge. */
  groundAt(x: number, z: number): number {
    return this.between(this.heights, x, z);
  }

  /** The height of the water's surface, or null on dry land. */
  waterAt(x: number, z: number): number | null {
    if (!this.hasWater || this.between(this.inland, x, z) >= 0) return null;
    const column = clamp(Math.floor(x / this.stepX), 0, this.columns - 1);
    return this.levels[clamp(Math.floor(z / this.stepZ), 0, this.rows - 1) * this.columns + column];
  }

  /** The height of the water or the ground, whichever is on top. */
  surfaceAt(x: number, z: number): number {
    return this.waterAt(x, z) ?? this.groundAt(x, z);
  }

  contains(x: number, z: number): boolean {
    return x >= 0 && z >= 0 && x <= this.width && z <= this.depth;
  }

  /** Interpolates over the same two triangles in each square as the mesh has, so that feet meet the ground. */
  private between(values: Float32Array, x: number, z: number): number {
    const east = clamp(x / this.stepX - 0.5, 0, this.columns - 1);
    const south = clamp(z / this.stepZ - 0.5, 0, this.rows - 1);
    const u = east - Math.floor(east);
    const v = south - Math.floor(south);
    const first = Math.floor(south) * this.columns + Math.floor(east);
    const right = u > 0 ? 1 : 0;
    const down = v > 0 ? this.columns : 0;
    const start = values[first];
    const end = values[first + right + down];
    return u > v
      ? start * (1 - u) + values[first + right] * (u - v) + end * v
      : start * (1 - v) + values[first + down] * (v - u) + end * u;
  }

  /** A cell's height, eased near water into one slope that crosses the surface on the smooth shore. */
  private graded(cell: number): number {
    const [inland, level] = [this.inland[cell], this.levels[cell]];
    const slope = level + inland * this.stepX * SHORE_SLOPE;
    const own = this.ground.heights[cell];
    const wanted = inland < 0 ? Math.min(own, level - this.stepX * SHORE_SLOPE) : own;
    return slope + (wanted - slope) * ease(0.7, 3, Math.abs(inland));
  }
}

/** The height above the water at a distance from the shore, both in cells. */
function boardProfile(inland: number): number {
  const rounded = (share: number): number => 1 - (1 - Math.min(1, share)) ** 2;
  return inland > 0 ? BOARD_BANK * rounded(inland / 0.3) : -BOARD_DEPTH * rounded(-inland / 0.8);
}

function refined({ columns, cover }: Ground, fineness: number): Uint8Array {
  const across = columns * fineness;
  return new Uint8Array(cover.length * fineness ** 2).map((_, sample) => {
    const row = Math.floor(sample / across / fineness);
    return cover[row * columns + Math.floor((sample % across) / fineness)];
  });
}

function settingOf({ columns, rows, heights, cover }: Ground): Setting {
  if (heights.every((height) => Math.abs(height) === Math.abs(heights[0]))) return "board";
  let sea = 0;
  const count = (cell: number): void => {
    if (cover[cell] === COVER.sea) sea++;
  };
  for (let column = 0; column < columns; column++) [column, (rows - 1) * columns + column].forEach(count);
  for (let row = 0; row < rows; row++) [row * columns, (row + 1) * columns - 1].forEach(count);
  return sea >= SEA_AT_EDGE * 2 * (columns + rows) ? "island" : "block";
}
