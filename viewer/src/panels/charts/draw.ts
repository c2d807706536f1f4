// Draws a chart's axes, and has its marks drawn between them. The screen and saved pictures share this.

import type { Theme } from "../inks";
import type { Axis, Chart } from "./chart";
import { drawMark, drawRule, type Plot } from "./marks";
import { formatTick, scaleOf } from "./scale";

/** Lengths are in CSS pixels. */
type Style = {
  theme: Theme;
  width: number;
  height: number;
  fontSize: number;
  /** The id of an entry in the legend, whose marks stand out from the rest. */
  stressed?: number | null;
  /** Where along the x axis the user points. */
  pointer?: number | null;
};

export function fontOf(size: number, weight = 400): string {
  return `${weight} ${size}px system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif`;
}

/** Cuts a text short, so that it fits a width in the pen's present font. */
export function fitText(pen: CanvasRenderingContext2D, text: string, width: number): string {
  if (pen.measureText(text).width <= width) return text;
  const letters = [...text].slice(0, 300);
  while (letters.length > 0 && pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

export function drawChart(pen: CanvasRenderingContext2D, chart: Chart, style: Style): Plot {
  pen.font = fontOf(style.fontSize);
  pen.lineJoin = "round";
  const plot = drawAxes(pen, chart, style);
  const isStressing = chart.marks.some((mark) => mark.of === style.stressed);
  for (const mark of chart.marks) {
    pen.save();
    if (isStressing && mark.of !== style.stressed) pen.globalAlpha = 0.18;
    drawMark(pen, mark, plot);
    pen.restore();
  }
  const { moment, describe } = chart;
  const pointer = style.pointer ?? null;
  if (typeof moment === "number")
    drawRule(pen, plot, moment, pointer === null ? "moment shown" : "", style.theme.marker);
  if (pointer !== null && describe) drawRule(pen, plot, pointer, describe(pointer), style.theme.text);
  return plot;
}

function drawAxes(
  pen: CanvasRenderingContext2D,
  chart: Chart,
  { theme, width, height, fontSize }: Style,
): Plot {
  const [top, bottom] = [fontSize * 0.8, height - fontSize * (height > 200 ? 3.1 : 2.6)];
  // A map's height must span enough for its width to hold all that it shows. The axis takes about six letters.
  const leastSpan = ((chart.x.high - chart.x.low) * (bottom - top)) / (width - 6 * fontSize);
  const y = scaleOf(
    chart.isMap ? widen(chart.y, leastSpan) : chart.y,
    (bottom - top) / (fontSize * (height > 200 ? 3 : 1.7)),
  );
  const yLabels = y.ticks.map((tick) => formatTick(tick, y.ticks));
  const widest = Math.max(fontSize * 1.8, ...yLabels.map((label) => pen.measureText(label).width));
  const [left, right] = [widest + fontSize * 2.1, width - fontSize * 0.7];
  const across = chart.isMap
    ? widen(chart.x, ((y.valueAt(1) - y.valueAt(0)) * (right - left)) / (bottom - top))
    : chart.x;
  const x = scaleOf(across, (right - left) / (fontSize * 4.6));
  const plot: Plot = {
    ...{ left, right, top, bottom, theme, fontSize },
    xOf: (value) => left + x.shareOf(value) * (right - left),
    yOf: (value) => bottom - y.shareOf(value) * (bottom - top),
    valueAt: (place) => x.valueAt((place - left) / (right - left)),
  };

  const write = (text: string, atX: number, atY: number): void => {
    pen.fillStyle = theme.faint;
    pen.fillText(text, atX, atY);
  };
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  for (const [at, tick] of y.ticks.entries()) {
    pen.fillStyle = theme.grid;
    pen.fillRect(left, Math.round(plot.yOf(tick)), right - left, 1);
    write(yLabels[at], left - fontSize * 0.5, plot.yOf(tick) + 1);
  }
  pen.textAlign = "center";
  for (const tick of x.ticks) {
    const label = formatTick(tick, x.ticks);
    pen.fillStyle = theme.grid;
    pen.fillRect(Math.round(plot.xOf(tick)), top, 1, bottom - top + 3);
    write(
      label,
      Math.min(plot.xOf(tick), width - pen.measureText(label).width / 2),
      bottom + fontSize * 0.95,
    );
  }
  write(fitText(pen, chart.x.label, right - left), (left + right) / 2, height - fontSize * 0.55);
  pen.save();
  const upright = fitText(pen, chart.y.label, height);
  pen.translate(fontSize * 0.7, Math.max((top + bottom) / 2, pen.measureText(upright).width / 2));
  pen.rotate(-Math.PI / 2);
  write(upright, 0, 0);
  pen.restore();
  return plot;
}

/** Makes an axis span at least so much, about the same middle. */
function widen(axis: Axis, span: number): Axis {
  const margin = Math.max(0, span - (axis.high - axis.low)) / 2;
  return { ...axis, low: axis.low - margin, high: axis.high + margin };
}
