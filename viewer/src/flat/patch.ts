// Paints a rectangle of the ground at any scale.

import { scatter } from "../figures/vector";
import { COVER, isWater } from "../scene/cover";
import { clamped, type Survey } from "./survey";

/** A rectangle of a picture of the whole ground in which a cell is `across` by `down` pixels. */
type Patch = {
  left: number;
  top: number;
  width: number;
  height: number;
  across: number;
  down: number;
};

/** Arrows, and tufts and ripples, are left out of cells smaller than these, in pixels. */
const LEAST_MARKED_CELL = 7;
const LEAST_TUFTED_CELL = 16;

export function paintPatch(survey: Survey, patch: Patch): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: patch.width,
    height: patch.height,
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const pixels = survey.style === "relief" ? reliefPixels(survey, patch) : boardPixels(survey, patch);
  context.putImageData(new ImageData(pixels, patch.width), 0, 0);
  context.setTransform(patch.across, 0, 0, patch.down, -patch.left, -patch.top);
  if (survey.style === "relief" && patch.across >= LEAST_TUFTED_CELL) drawTufts(context, survey, patch);
  drawObstacles(context, survey, patch);
  if (patch.across >= LEAST_MARKED_CELL) drawCurrents(context, survey, patch);
  return canvas;
}

/** Smooth colours with a sharp shore, a line of surf and faint contours. */
export function reliefPixels(survey: Survey, patch: Patch): Uint8ClampedArray<ArrayBuffer> {
  const { land, water, wetness, contourStep } = survey;
  const { columns, rows, heights, seaLevel } = survey.ground;
  const { left, top, width, height, across, down } = patch;
  const pixels = new Uint8ClampedArray(4 * width * height).fill(255);
  const surfWidth = Math.max(0.3, 1.4 / across);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.max(0, Math.min(rows - 1, (top + y + 0.5) / down - 0.5));
    const south = row - Math.floor(row);
    for (let x = 0; x < width; x++, at += 4) {
      const column = Math.max(0, Math.min(columns - 1, (left + x + 0.5) / across - 0.5));
      const east = column - Math.floor(column);
      // The four cells round the pixel, and their weights.
      const nw = Math.floor(row) * columns + Math.floor(column);
      const ne = nw + Math.ceil(east);
      const sw = nw + Math.ceil(south) * columns;
      const se = sw + ne - nw;
      const a = (1 - east) * (1 - south);
      const b = east * (1 - south);
      const c = (1 - east) * south;
      const d = east * south;

      const offshore = a * wetness[nw] + b * wetness[ne] + c * wetness[sw] + d * wetness[se];
      const wet = clamped(0.5 + offshore * across);
      const surf = 0.55 * clamped(1.4 - offshore / surfWidth);
      let shade = 1 - 0.12 * clamped(1 + offshore / surfWidth);
      if (wet < 1) {
        const level =
          (a * heights[nw] + b * heights[ne] + c * heights[sw] + d * heights[se] - seaLevel) / contourStep;
        const riseEast = (heights[ne] - heights[nw]) * (1 - south) + (heights[se] - heights[sw]) * south;
        const riseSouth = (heights[sw] - heights[nw]) * (1 - east) + (heights[se] - heights[ne]) * east;
        const perPixel = Math.sqrt(riseEast * riseEast + riseSouth * riseSouth) / (contourStep * across);
        if (perPixel > 0) shade -= 0.075 * clamped(1.1 - Math.abs(level - Math.round(level)) / perPixel);
      }
      for (let channel = 0; channel < 3; channel++) {
        const dry =
          a * land[3 * nw + channel] +
          b * land[3 * ne + channel] +
          c * land[3 * sw + channel] +
          d * land[3 * se + channel];
        const sea =
          a * water[3 * nw + channel] +
          b * water[3 * ne + channel] +
          c * water[3 * sw + channel] +
          d * water[3 * se + channel];
        pixels[at + channel] = (1 - wet) * dry * shade + wet * (sea + (255 - sea) * surf);
      }
    }
  }
  return pixels;
}

/** Squares, where land stands a little proud of the water: it shades the water south of it, with surf all round. */
export function boardPixels({ ground, land, water }: Survey, patch: Patch): Uint8ClampedArray<ArrayBuffer> {
  const { columns, rows, cover } = ground;
  const { left, top, width, height, across, down } = patch;
  const pixels = new Uint8ClampedArray(4 * width * height).fill(255);
  const isLand = (column: number, row: number): boolean =>
    !isWater(
      cover[
        Math.max(0, Math.min(rows - 1, Math.floor(row))) * columns +
          Math.max(0, Math.min(columns - 1, Math.floor(column)))
      ],
    );
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.min(rows - 0.001, (top + y + 0.5) / down);
    for (let x = 0; x < width; x++, at += 4) {
      const column = Math.min(columns - 0.001, (left + x + 0.5) / across);
      const cell = Math.floor(row) * columns + Math.floor(column);
      let colours = land;
      let from = cell;
      let shade = 1;
      let surf = 0;
      if (isWater(cover[cell])) {
        if (isLand(column, row - 0.14)) {
          from -= columns;
          shade = 0.7;
        } else {
          colours = water;
          const isAbove = isLand(column - 0.09, row + 0.09) || isLand(column + 0.09, row + 0.09);
          if (isAbove || isLand(column - 0.09, row - 0.23) || isLand(column + 0.09, row - 0.23)) surf = 0.4;
        }
      }
      for (let channel = 0; channel < 3; channel++) {
        pixels[at + channel] = colours[3 * from + channel] * shade * (1 - surf) + 255 * surf;
      }
    }
  }
  return pixels;
}

/** Calls `visit` with each cell in or beside the patch and its middle, from north to south. */
function forEachCell(
  { ground }: Survey,
  patch: Patch,
  visit: (cell: number, x: number, y: number) => void,
): void {
  const lastRow = Math.min(ground.rows - 1, (patch.top + patch.height) / patch.down + 1);
  const lastColumn = Math.min(ground.columns - 1, (patch.left + patch.width) / patch.across + 1);
  for (let row = Math.max(0, Math.floor(patch.top / patch.down) - 1); row <= lastRow; row++) {
    for (
      let column = Math.max(0, Math.floor(patch.left / patch.across) - 1);
      column <= lastColumn;
      column++
    ) {
      visit(row * ground.columns + column, column + 0.5, row + 0.5);
    }
  }
}

/** Layers from the bottom up: a colour, a shift to the south-east and a radius, both in shares of the whole. */
type Layers = [colour: string, shift: number, radius: number][];

const TREE: Layers = [
  ["rgb(16 40 40 / 30%)", 0.3, 1],
  ["#2f6b3c", 0, 1],
  ["#43884a", -0.16, 0.72],
  ["#62a456", -0.3, 0.38],
];
const ROCK: Layers = [
  ["rgb(16 24 40 / 30%)", 0.22, 1],
  ["#77777c", 0, 1],
  ["#a5a4a2", -0.16, 0.66],
];

function drawObstacles(context: CanvasRenderingContext2D, survey: Survey, patch: Patch): void {
  const looseness = survey.ground.isLattice ? 0 : 0.4;
  forEachCell(survey, patch, (cell, x, y) => {
    const cover = survey.ground.cover[cell];
    if (cover !== COVER.tree && cover !== COVER.rock) return;
    const [layers, corners] = cover === COVER.tree ? [TREE, 9] : [ROCK, 5];
    const size = 0.46 + looseness * scatter(cell) * (cover === COVER.tree ? 1 : 0.4);
    const [east, south] = [x + looseness * (scatter(~cell) - 0.5), y + looseness * (scatter(3 * cell) - 0.5)];
    for (const [colour, shift, radius] of layers) {
      context.beginPath();
      for (let corner = 0; corner < corners; corner++) {
        const angle = cell + (2 * Math.PI * corner) / corners;
        context.lineTo(
          east + size * (shift + radius * Math.cos(angle)),
          south + size * (shift + radius * Math.sin(angle)),
        );
      }
      context.fillStyle = colour;
      context.fill();
    }
  });
}

/** Tufts on land and ripples on water, which give the eye something sharp where the colours are smooth. */
function drawTufts(context: CanvasRenderingContext2D, survey: Survey, patch: Patch): void {
  const [tufts, ripples] = [new Path2D(), new Path2D()];
  forEachCell(survey, patch, (cell, middleX, middleY) => {
    const [x, y] = [middleX + scatter(5 * cell) - 0.5, middleY + scatter(5 * cell + 1) - 0.5];
    const [chance, size] = [scatter(5 * cell + 2), 0.07 + 0.06 * scatter(5 * cell + 3)];
    if (survey.wetness[cell] < -1.2 && chance < 0.45) {
      for (const lean of [-1, 0, 1]) {
        tufts.moveTo(x + 0.4 * size * lean, y);
        tufts.lineTo(x + size * lean, y - size * (lean ? 1 : 1.4));
      }
    } else if (survey.wetness[cell] > 1.2 && chance < 0.12) {
      ripples.moveTo(x - 3 * size, y);
      ripples.quadraticCurveTo(x - size, y + size, x, y - size / 2);
      ripples.quadraticCurveTo(x + size, y + size, x + 3 * size, y);
    }
  });
  Object.assign(context, { strokeStyle: "rgb(24 60 30 / 20%)", lineWidth: 0.035, lineCap: "round" });
  context.stroke(tufts);
  context.strokeStyle = "rgb(255 255 255 / 28%)";
  context.stroke(ripples);
}

function drawCurrents(context: CanvasRenderingContext2D, survey: Survey, patch: Patch): void {
  const { biome, biomes } = survey.ground;
  context.beginPath();
  forEachCell(survey, patch, (cell, x, y) => {
    const current = biomes[biome[cell]]?.current;
    if (!current || (current[0] === 0 && current[1] === 0)) return;
    const [east, south] = current.map((along) => (0.1 * along) / Math.hypot(...current));
    context.moveTo(x - east - 2 * south, y - south + 2 * east);
    context.lineTo(x + east, y + south);
    context.lineTo(x - east + 2 * south, y - south - 2 * east);
  });
  Object.assign(context, {
    strokeStyle: "rgb(255 255 255 / 32%)",
    lineWidth: 0.07,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke();
}
