// The colour of each cell, as land and as water. The shader draws the line between the two.

import type { Ground, Picture } from "../protocol";
import { blend, parseColour, type Rgb } from "../scene/colours";
import { COVER, isWater } from "../scene/cover";
import { blurred, clamp, ease, nearest } from "./grid";
import { noiseAt } from "./noise";
import type { Relief } from "./Relief";

/** From the lowest ground to the highest, and from the shallowest water to the deepest. */
const HILLSIDE = ["#8fbf5c", "#76ad50", "#6a9f4c", "#8fa458", "#aaa274", "#b5aa94"].map(parseColour);
const SEA = ["#62d6c8", "#33b4c6", "#1f8cba", "#1a70a8", "#185f9a"].map(parseColour);
const LAKE = ["#48b4cc", "#2b90c4", "#2074b0"].map(parseColour);

const [LUSH, PARCHED, MUTED] = ["#4f9147", "#c2c46c", "#b9bbb4"].map(parseColour);
const [LAWN, SOIL, POOL] = ["#a3c47a", "#b99a6c", "#4a9fd0"].map(parseColour);

type Colouring = {
  /** Alpha is how sandy it is. */
  land: Picture;
  /** Alpha is the current: 3 times its step south and once its step east, each counted from -1. */
  water: Picture;
};

/** `hasFields` says that grass will be drawn on top, so that plain level ground is bare soil. */
export function colourGround(relief: Relief, hasFields: boolean): Colouring {
  const { columns, rows, cover, biome, biomes } = relief.ground;
  const land = new Uint8ClampedArray(4 * cover.length);
  const water = new Uint8ClampedArray(4 * cover.length);
  const own = biomeColours(relief.ground);
  if (relief.setting === "board") {
    const toLand = nearest(relief.ground, (cell) => !isWater(cover[cell])).source;
    const toWater = nearest(relief.ground, (cell) => isWater(cover[cell])).source;
    for (let cell = 0; cell < cover.length; cell++) {
      land.set(
        cover[cell] === COVER.outside ? MUTED : (own(toLand[cell]) ?? (hasFields ? SOIL : LAWN)),
        4 * cell,
      );
      water.set(own(toWater[cell]) ?? POOL, 4 * cell);
    }
  } else {
    paintLand(relief, land);
    paintWater(relief, water);
  }
  for (let cell = 0; cell < cover.length; cell++) {
    const [east, south] = biomes[biome[cell]]?.current ?? [0, 0];
    water[4 * cell + 3] = 3 * (Math.sign(south) + 1) + Math.sign(east) + 1;
  }
  return {
    land: { columns, rows, rgba: new Uint8Array(land.buffer) },
    water: { columns, rows, rgba: new Uint8Array(water.buffer) },
  };
}

function biomeColours({ biome, biomes }: Ground): (cell: number) => Rgb | null {
  const colours = biomes.map(({ colour }) => (colour ? parseColour(colour) : null));
  return (cell) => colours[biome[cell]] ?? null;
}

function paintLand(relief: Relief, rgba: Uint8ClampedArray): void {
  const { ground, columns, heights, levels, inland, isBySea, stepX, extent } = relief;
  const foot = relief.hasWater ? Math.max(relief.lowest, ground.seaLevel) : relief.lowest;
  const rise = Math.max(relief.highest - foot, 0.01 * extent);
  const across = extent / stepX;
  const surroundings = blurred(relief, heights, Math.ceil(across / 70), 2);
  const outside = softened(relief, (cell) => Number(ground.cover[cell] === COVER.outside));
  const bySea = softened(relief, (cell) => isBySea[cell]);
  const tint = softBiomes(relief, false);
  const beachWidth = clamp(across / 90, 1, 6);

  const colour: Rgb = [0, 0, 0];
  for (let cell = 0; cell < heights.length; cell++) {
    const [x, y] = [(cell % columns) / across, Math.floor(cell / columns) / across];
    const patches = 0.6 * noiseAt(9 * x + 4 * y, 13 * y, 1) + 0.4 * noiseAt(37 * x, 11 * x + 31 * y, 2) - 0.5;
    // Ridges are drier and paler than their surroundings, and hollows lusher and darker.
    const ridge = clamp((heights[cell] - surroundings[cell]) / (0.05 * rise), -1, 1);
    pick(colour, HILLSIDE, (heights[cell] - foot) / rise + 0.15 * patches);
    // A biome thins out in gullies and in patches, or it would look sprayed on.
    const clumps = noiseAt(75 * x + 40 * y, 85 * y, 3) + noiseAt(170 * x, 50 * x + 160 * y, 4) - 1;
    tint(colour, cell, 0.45 + 0.4 * ease(-0.55, 0.25, 0.5 * ridge + 0.4 * clumps + 0.6 * patches));
    const dryness = 0.32 * ridge + 0.8 * patches;
    blend(colour, dryness > 0 ? PARCHED : LUSH, Math.min(0.5, Math.abs(dryness)) * (dryness > 0 ? 0.6 : 1));
    blend(colour, LUSH, 0.45 * (1 - bySea[cell]) * ease(2 * beachWidth, 0, inland[cell]));
    blend(colour, MUTED, 0.8 * outside[cell]);
    rgba.set(colour, 4 * cell);

    const above = Math.abs(heights[cell] - levels[cell]) / (0.06 * rise);
    const beach = 1.15 - (0.4 * inland[cell]) / beachWidth - 0.4 * above + 0.5 * patches;
    const bank = 0.55 - 0.3 * inland[cell];
    rgba[4 * cell + 3] = 255 * (bank + (beach - bank) * bySea[cell]) * (1 - outside[cell]);
  }
}

function paintWater(relief: Relief, rgba: Uint8ClampedArray): void {
  const { columns, heights, levels, inland, isBySea, stepX, extent } = relief;
  const across = extent / stepX;
  const deepest = Math.max(relief.ground.seaLevel - relief.lowest, stepX);
  const offshore = blurred(relief, inland, Math.ceil(across / 120), 2);
  const tint = softBiomes(relief, true);
  const colour: Rgb = [0, 0, 0];
  for (let cell = 0; cell < heights.length; cell++) {
    if (isBySea[cell]) {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      const shoals = 0.6 + 0.8 * noiseAt((14 * column) / across, (14 * row) / across, 5);
      const far = Math.max(0, -(offshore[cell] + inland[cell]) / 2) / (0.04 * across);
      const deep = Math.max(0, levels[cell] - heights[cell]) / deepest;
      pick(colour, SEA, 1 - Math.exp(-(far + deep) * shoals));
    } else {
      pick(colour, LAKE, 1 - Math.exp(Math.min(0, inland[cell]) / 1.8));
    }
    tint(colour, cell, 0.4);
    rgba.set(colour, 4 * cell);
  }
}

/** The colour of the open sea, which reaches from an island's map to the horizon. */
export const OCEAN: Rgb = SEA[SEA.length - 1];

/** Gives a function that tints a colour by the biomes of land or of water round a cell. */
function softBiomes(relief: Relief, isWet: boolean): (colour: Rgb, cell: number, strength: number) => void {
  if (relief.ground.biomes.length === 0) return () => {};
  const own = biomeColours(relief.ground);
  const counted = (cell: number): Rgb | null =>
    isWater(relief.ground.cover[cell]) === isWet ? own(cell) : null;
  const weight = softened(relief, (cell) => (counted(cell) ? 1 : 0));
  const sums = [0, 1, 2].map((channel) => softened(relief, (cell) => counted(cell)?.[channel] ?? 0));
  return (colour, cell, strength) => {
    for (let channel = 0; channel < 3; channel++) {
      colour[channel] += strength * (sums[channel][cell] - weight[cell] * colour[channel]);
    }
  };
}

function softened(relief: Relief, measure: (cell: number) => number): Float32Array {
  const values = new Float32Array(relief.heights.length);
  for (let cell = 0; cell < values.length; cell++) values[cell] = measure(cell);
  return blurred(relief, values, 1, relief.columns > 100 ? 2 : 1);
}

function pick(colour: Rgb, ramp: Rgb[], share: number): void {
  const place = clamp(share, 0, 0.9999) * (ramp.length - 1);
  blend(colour, ramp[Math.floor(place)], 1);
  blend(colour, ramp[Math.floor(place) + 1], place % 1);
}
