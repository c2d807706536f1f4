// What each cell of the ground looks like from above, as land and as water.

import { scatter } from "../figures/vector";
import type { Ground } from "../protocol";
import { blend, parseColour, type Rgb } from "../scene/colours";
import { COVER, isWater } from "../scene/cover";
import { blurred, fromEdge, slopeAt } from "./cells";

/** A plain is level, dry and without biomes. A board has cells that are drawn as squares. */
type Style = "plain" | "board" | "relief";

export type Survey = {
  ground: Ground;
  style: Style;
  /** Three sRGB bytes for each cell. Both cover every cell, so that neither bleeds into the other at a shore. */
  land: Uint8ClampedArray;
  water: Uint8ClampedArray;
  /** Positive in water and negative on land: near a shore, about the distance to it in cells. */
  wetness: Float32Array;
  /** The height between contour lines. */
  contourStep: number;
  /** The colour that an island's sea has at the edge of the map, and beyond. Null if land reaches the edge. */
  ocean: Rgb | null;
};

const HILLSIDE = ["#94c364", "#7bb257", "#76a553", "#9aaa62", "#b5ab7e", "#d5cdbb"].map(parseColour);
const SEA = ["#74dacb", "#3db4c6", "#238bb7", "#1b6a9f", "#17517f"].map(parseColour);
const LAKE = ["#74c9cc", "#48a8c8", "#3488b8"].map(parseColour);
const [NIGHT, SAND, CLIFF, MUTED, SUNLIGHT, SHADOW] = [
  "#141c25",
  "#eedfac",
  "#9a9184",
  "#b9bbb4",
  "#fff6cf",
  "#1c3a48",
].map(parseColour);

/** Beyond this many cells along a side, squares are too small to be worth their hard edges. */
const MAX_BOARD_CELLS = 256;

export function survey(ground: Ground): Survey {
  const { columns, rows, cover, heights, biomes, seaLevel } = ground;
  const lowest = heights.reduce((least, height) => Math.min(least, height));
  const highest = heights.reduce((most, height) => Math.max(most, height));
  const isLevel = lowest === highest;
  const isBare = biomes.length === 0 && cover.every((own) => !isWater(own) && own !== COVER.outside);
  const isTiled = ground.isLattice && Math.max(columns, rows) <= MAX_BOARD_CELLS;
  const style = isLevel && isBare ? "plain" : isTiled ? "board" : "relief";
  const foot = cover.includes(COVER.sea) ? Math.max(lowest, seaLevel) : lowest;
  const scene = {
    ground,
    isBoard: style === "board",
    foot,
    rise: highest - foot || 1,
    deepest: seaLevel - lowest || 1,
  };
  const isIsland =
    style === "relief" && cover.every((own, cell) => own === COVER.sea || fromEdge(ground, cell) > 0);
  return {
    ground,
    style,
    land: style === "plain" ? colourCells(ground, (colour) => blend(colour, NIGHT, 1)) : landColours(scene),
    water: waterColours(scene, isIsland),
    wetness: wetnessOf(ground),
    contourStep: scene.rise / 12,
    ocean: isIsland ? SEA[SEA.length - 1] : null,
  };
}

/** `foot` is the height of the lowest dry land, and `rise` that of the highest above it. */
type Scene = { ground: Ground; isBoard: boolean; foot: number; rise: number; deepest: number };

function landColours({ ground, isBoard, foot, rise }: Scene): Uint8ClampedArray {
  const { cover, heights, columns, size } = ground;
  const tint = biomeTint(ground, false, isBoard ? 0 : 2);
  const seaward = blurred(
    ground,
    new Float32Array(cover).map((own) => Number(own === COVER.sea)),
    Math.ceil(columns / 70),
  );
  // Gentle country is shaded as if it were steeper, or it would look flat.
  const exaggeration = Math.min(6, Math.max(1, (0.11 * Math.max(...size)) / rise));
  return colourCells(ground, (colour, cell) => {
    const [east, south] = slopeAt(ground, cell).map((perCell) => (perCell * columns) / size[0]);
    const share = (heights[cell] - foot) / rise;
    pick(colour, HILLSIDE, share);
    tint(colour, cell, isBoard ? 1 : 0.68);
    if (!isBoard) {
      blend(colour, CLIFF, 0.7 * clamped((Math.hypot(east, south) - 0.55) * 2));
      blend(colour, SAND, clamped(seaward[cell] * 5) * clamped(1.5 - share * 22));
    }
    if (cover[cell] === COVER.outside) blend(colour, MUTED, 0.8);
    // The light comes from the north-west, as on printed maps.
    const light = Math.tanh((east + south) * exaggeration * 0.7) * (isBoard ? 0.12 : 1);
    blend(colour, light > 0 ? SUNLIGHT : SHADOW, Math.abs(light) * (light > 0 ? 0.34 : 0.38));
    if (isBoard) blend(colour, SHADOW, 0.06 * scatter(cell));
  });
}

function waterColours({ ground, isBoard, deepest }: Scene, isIsland: boolean): Uint8ClampedArray {
  const { cover, heights, columns, seaLevel } = ground;
  const tint = biomeTint(ground, true, isBoard ? 0 : 2);
  const wet = new Float32Array(cover).map((own) => Number(isWater(own)));
  const open = blurred(ground, wet, Math.ceil(columns / 45));
  const fresh = blurred(
    ground,
    new Float32Array(cover).map((own) => Number(own === COVER.fresh)),
    1,
  );
  return colourCells(ground, (colour, cell) => {
    const offshore = clamped(2 * open[cell] - 1);
    if (cover[cell] !== COVER.sea && fresh[cell] > 0.01) pick(colour, LAKE, 1.3 * open[cell]);
    else
      pick(
        colour,
        SEA,
        0.4 * offshore ** 2 + 0.6 * clamped((1.25 * (seaLevel - heights[cell])) / deepest) ** 0.8,
      );
    tint(colour, cell, isBoard ? 1 : 0.4);
    if (isIsland)
      blend(
        colour,
        SEA[SEA.length - 1],
        clamped(1 - fromEdge(ground, cell) / (0.12 * columns)) ** 1.5 * offshore,
      );
    if (isBoard) blend(colour, SHADOW, 0.05 * scatter(cell));
  });
}

function wetnessOf(ground: Ground): Float32Array {
  const { cover, heights, seaLevel } = ground;
  const soft = blurred(
    ground,
    new Float32Array(cover).map((own) => (isWater(own) ? 1 : -1)),
    1,
  );
  const seaward = blurred(
    ground,
    new Float32Array(cover).map((own) => Number(own === COVER.sea)),
    1,
  );
  return soft.map((blur, cell) => {
    // The heights say where between two cells the sea ends. A lake's shore is only known to the cell.
    const steepness = seaward[cell] > 0.01 ? Math.hypot(...slopeAt(ground, cell)) : 0;
    const exact =
      steepness > 0 ? Math.max(-2, Math.min(2, (seaLevel - heights[cell]) / steepness)) : 2 * blur;
    const wetness = 0.6 * exact + 0.8 * blur;
    const least = steepness > 0 ? 0.02 : 0.12;
    return isWater(cover[cell]) ? Math.max(least, wetness) : Math.min(-least, wetness);
  });
}

/** Gives a function that mixes in the colour of the biomes, of water or of land, within `reach` cells. */
function biomeTint(
  ground: Ground,
  ofWater: boolean,
  reach: number,
): (colour: Rgb, cell: number, strength: number) => void {
  const { cover, biome, biomes } = ground;
  if (biomes.length === 0) return () => {};
  const colours = biomes.map(({ colour }) => (colour ? [...parseColour(colour), 1] : null));
  const [red, green, blue, weight] = [0, 1, 2, 3].map((channel) =>
    blurred(
      ground,
      new Float32Array(cover).map((own, cell) =>
        isWater(own) === ofWater ? (colours[biome[cell]]?.[channel] ?? 0) : 0,
      ),
      reach,
    ),
  );
  return (colour, cell, strength) => {
    colour[0] += strength * (red[cell] - weight[cell] * colour[0]);
    colour[1] += strength * (green[cell] - weight[cell] * colour[1]);
    colour[2] += strength * (blue[cell] - weight[cell] * colour[2]);
  };
}

function colourCells({ cover }: Ground, paint: (colour: Rgb, cell: number) => void): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(3 * cover.length);
  const colour: Rgb = [0, 0, 0];
  for (let cell = 0; cell < cover.length; cell++) {
    paint(colour, cell);
    bytes.set(colour, 3 * cell);
  }
  return bytes;
}

export function clamped(share: number): number {
  return Math.max(0, Math.min(1, share));
}

function pick(colour: Rgb, ramp: Rgb[], share: number): void {
  const place = 0.9999 * clamped(share) * (ramp.length - 1);
  blend(colour, ramp[Math.floor(place)], 1);
  blend(colour, ramp[Math.floor(place) + 1], place % 1);
}
