// A chart as a picture for a slide or a paper, with its title and legend.

import { legible, type Theme } from "../inks";
import type { Chart, Entry } from "./chart";
import { drawChart, fitText, fontOf } from "./draw";
import { BAND_OPACITY, DASHES } from "./marks";

/** In CSS pixels. The picture has `SHARPNESS` of its own to each. */
const [WIDTH, MARGIN, HEAD_HEIGHT, CHART_HEIGHT, LINE_HEIGHT, SWATCH_WIDTH] = [960, 24, 78, 420, 22, 26];
const SHARPNESS = 2;
const FONT_SIZE = 14;

export function pictureOf(chart: Chart, subtitle: string, theme: Theme): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const inner = WIDTH - 2 * MARGIN;

  pen.font = fontOf(FONT_SIZE);
  let [x, y] = [MARGIN, HEAD_HEIGHT + CHART_HEIGHT + LINE_HEIGHT];
  const legend = chart.legend
    .filter(({ isOn, swatch }) => isOn !== false && swatch !== "none")
    .map((entry) => {
      const name = fitText(pen, entry.name, inner / 3);
      const width = SWATCH_WIDTH + pen.measureText(name).width;
      if (x + width > WIDTH - MARGIN) [x, y] = [MARGIN, y + LINE_HEIGHT];
      const placed = { entry, name, x, y };
      x += width + 20;
      return placed;
    });
  const foot = y + (chart.note ? LINE_HEIGHT + 2 : 0);

  canvas.width = WIDTH * SHARPNESS;
  canvas.height = (foot + MARGIN) * SHARPNESS;
  pen.scale(SHARPNESS, SHARPNESS);
  pen.fillStyle = theme.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.textBaseline = "middle";
  const write = (text: string, font: string, colour: string, left: number, middle: number): void => {
    pen.font = font;
    pen.fillStyle = colour;
    pen.fillText(fitText(pen, text, inner), left, middle);
  };
  write(chart.title, fontOf(20, 600), theme.text, MARGIN, 32);
  write(subtitle, fontOf(FONT_SIZE), theme.faint, MARGIN, 56);
  write(chart.note ?? "", fontOf(12), theme.faint, MARGIN, foot);
  for (const { entry, name, x, y } of legend) {
    drawSwatch(pen, entry, x, y, theme);
    write(name, fontOf(FONT_SIZE), theme.text, x + SWATCH_WIDTH, y);
  }
  pen.translate(MARGIN, HEAD_HEIGHT);
  drawChart(pen, chart, { theme, width: inner, height: CHART_HEIGHT, fontSize: FONT_SIZE });
  return canvas;
}

function drawSwatch(pen: CanvasRenderingContext2D, entry: Entry, x: number, y: number, theme: Theme): void {
  pen.save();
  pen.strokeStyle = legible(entry.colour, theme);
  pen.lineWidth = entry.swatch === "block" || entry.swatch === "band" ? 12 : 3;
  if (entry.swatch === "band") pen.globalAlpha = BAND_OPACITY;
  if (entry.swatch === "dashed") pen.setLineDash(DASHES);
  pen.beginPath();
  if (entry.swatch === "dot") {
    pen.arc(x + SWATCH_WIDTH / 2, y, 1.5, 0, 2 * Math.PI);
  } else {
    pen.moveTo(x, y);
    pen.lineTo(x + SWATCH_WIDTH - 6, y);
  }
  pen.stroke();
  pen.restore();
}
