// Draws the lines, bars and points of a chart.

import { legible, type Theme } from "../inks";
import type { Mark, Values } from "./chart";

/** The area between the axes, in CSS pixels. */
export type Plot = {
  left: number;
  right: number;
  top: number;
  bottom: number;
  theme: Theme;
  fontSize: number;
  xOf: (value: number) => number;
  yOf: (value: number) => number;
  /** The inverse of `xOf`. */
  valueAt: (place: number) => number;
};

type Pen = CanvasRenderingContext2D;

export const BAND_OPACITY = 0.25;
export const DASHES = [5, 3];

/** How many stretches a trail is drawn in, each less faint than the last. */
const TRAIL_STRETCHES = 40;

export function drawMark(pen: Pen, mark: Mark, plot: Plot): void {
  pen.strokeStyle = pen.fillStyle = legible(mark.colour, plot.theme);
  pen.lineWidth = plot.fontSize / 7;
  switch (mark.type) {
    case "line":
      if (mark.isDashed) pen.setLineDash(DASHES);
      strokeLine(pen, plot, mark.xs, mark.ys);
      if (mark.xs.length === 1) fillDot(pen, plot, mark.xs[0], mark.ys[0], 1.6 * pen.lineWidth);
      break;
    case "thread":
      pen.globalAlpha *= 0.5;
      pen.lineWidth *= 0.7;
      strokeLine(pen, plot, mark.xs, mark.ys);
      pen.globalAlpha *= 2;
      fillDot(pen, plot, mark.xs.at(-1), mark.ys.at(-1), 1.6 * pen.lineWidth);
      break;
    case "trail": {
      const [count, stretch] = [mark.xs.length, Math.ceil(mark.xs.length / TRAIL_STRETCHES)];
      for (let from = 0; from < count - 1; from += stretch) {
        const to = Math.min(count, from + stretch + 1);
        pen.globalAlpha = 0.28 + 0.72 * (to / count) ** 1.5;
        strokeLine(pen, plot, mark.xs.slice(from, to), mark.ys.slice(from, to));
      }
      break;
    }
    case "band":
      pen.globalAlpha *= BAND_OPACITY;
      fillBand(pen, plot, mark);
      break;
    case "bars":
      for (const [at, high] of mark.highs.entries()) {
        const [left, right] = [mark.edges[at], mark.edges[at + 1]].map((edge) => Math.round(plot.xOf(edge)));
        const [top, bottom] = [plot.yOf(high), plot.yOf(mark.lows[at])];
        pen.fillRect(left, top, Math.max(1, right - left - 1), bottom - top);
      }
      break;
    case "point":
      drawPoint(pen, plot, mark);
      break;
    case "rule":
      // A gap in the bars, which may be as light as the rule.
      pen.fillStyle = plot.theme.paper;
      pen.fillRect(Math.round(plot.xOf(mark.x)) - 1, plot.top, 3, plot.bottom - plot.top);
      drawRule(pen, plot, mark.x, mark.label, plot.theme.text);
  }
}

/** An upright line with a label at its top. It is dashed, so that a sudden fall shows through it. */
export function drawRule(pen: Pen, plot: Plot, value: number, label: string, colour: string): void {
  const x = Math.round(Math.min(plot.right, Math.max(plot.left, plot.xOf(value))));

  pen.fillStyle = colour;
  for (let y = plot.top; y < plot.bottom; y += 7) pen.fillRect(x, y, 1, Math.min(4, plot.bottom - y));
  writeBeside(pen, plot, label, x, plot.top + plot.fontSize * 0.25);
}

function writeBeside(pen: Pen, plot: Plot, text: string, x: number, y: number): void {
  const gap = plot.fontSize * 0.65;
  const isLeft = x + gap + pen.measureText(text).width > plot.right;
  pen.textAlign = isLeft ? "right" : "left";
  pen.strokeStyle = plot.theme.paper;
  pen.lineWidth = 4;
  pen.strokeText(text, x + (isLeft ? -gap : gap), y);
  pen.fillText(text, x + (isLeft ? -gap : gap), y);
}

function strokeLine(pen: Pen, plot: Plot, xs: Values, ys: Values): void {
  pen.beginPath();
  let isJoined = false;
  for (const [at, x] of xs.entries()) {
    const y = ys[at];
    if (x !== null && y !== null) pen[isJoined ? "lineTo" : "moveTo"](plot.xOf(x), plot.yOf(y));
    isJoined = x !== null && y !== null;
  }
  pen.stroke();
}

function fillDot(
  pen: Pen,
  plot: Plot,
  x: Values[0] | undefined,
  y: Values[0] | undefined,
  radius: number,
): void {
  if (typeof x !== "number" || typeof y !== "number") return;
  pen.beginPath();
  pen.arc(plot.xOf(x), plot.yOf(y), radius, 0, 2 * Math.PI);
  pen.fill();
}

function fillBand(pen: Pen, plot: Plot, { xs, lows, highs }: Mark & { type: "band" }): void {
  let stretch: [x: number, low: number, high: number][] = [];
  for (let at = 0; at <= xs.length; at++) {
    const [x, low, high] = [xs[at] ?? null, lows[at], highs[at]];
    if (x !== null && low !== null && high !== null) {
      stretch.push([plot.xOf(x), plot.yOf(low), plot.yOf(high)]);
    } else if (stretch.length > 0) {
      pen.beginPath();
      for (const [place, , top] of stretch) pen.lineTo(place, top);
      for (const [place, bottom] of stretch.reverse()) pen.lineTo(place, bottom);
      pen.fill();
      stretch = [];
    }
  }
}

function drawPoint(pen: Pen, plot: Plot, mark: Mark & { type: "point" }): void {
  const [x, y, radius] = [plot.xOf(mark.x), plot.yOf(mark.y), plot.fontSize * 0.4];
  pen.beginPath();
  if (mark.shape === "ring") {
    pen.arc(x, y, radius * 0.8, 0, 2 * Math.PI);
  } else {
    const tip = mark.shape === "high" ? -radius : radius;
    pen.moveTo(x, y + tip);
    pen.lineTo(x - radius, y - tip * 0.7);
    pen.lineTo(x + radius, y - tip * 0.7);
    pen.closePath();
  }
  pen.strokeStyle = plot.theme.paper;
  pen.lineWidth = 2.5;
  pen.stroke();
  pen.fill();
  if (mark.label) writeBeside(pen, plot, mark.label, x, y);
}
