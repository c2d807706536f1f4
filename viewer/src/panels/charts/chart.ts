// A chart as plain data. The screen, the saved picture and the table are all made from this.

import type { Cell } from "./csv";

export type Axis = {
  /** With its unit. */
  label: string;
  low: number;
  high: number;
  isLog?: boolean;
  /** Whether a logarithmic axis also needs a place for nothing, under `low`. */
  hasZero?: boolean;
  /** Whether only whole numbers are marked. */
  isWhole?: boolean;
  /** Whether it ends at `low` and `high`, rather than at round numbers beyond them. */
  isTight?: boolean;
};

/** A null leaves a gap. */
export type Values = (number | null)[];

/** `of` is the id of the mark's entry in the legend. */
export type Mark = { of?: number; colour: string } & (
  | { type: "line"; xs: Values; ys: Values; isDashed?: boolean }
  /** One of many that overlap, with a dot at its end. */
  | { type: "thread"; xs: Values; ys: Values }
  /** A line that fades towards its start. */
  | { type: "trail"; xs: Values; ys: Values }
  | { type: "band"; xs: Values; lows: Values; highs: Values }
  | { type: "bars"; edges: number[]; lows: number[]; highs: number[] }
  | { type: "point"; x: number; y: number; shape: "high" | "low" | "ring"; label?: string }
  | { type: "rule"; x: number; label: string }
);

export type Entry = {
  id: number;
  name: string;
  colour: string;
  swatch: "line" | "dashed" | "block" | "band" | "dot" | "none";
  /** Its number at a place along the x axis, or at the moment shown. */
  valueAt?: (x: number | null) => number | null;
  /** Given only if it can be switched on and off. */
  isOn?: boolean;
};

export type Chart = {
  title: string;
  x: Axis;
  y: Axis;
  /** Whether it is a map, with one scale for both axes. */
  isMap?: boolean;
  marks: Mark[];
  legend: Entry[];
  /** A line for the foot of a saved picture, to explain its marks. */
  note?: string;
  /** The time of the moment shown, where that is a place along the x axis and not its end. */
  moment?: number | null;
  /** Words for a place along the x axis, if pointing there changes the legend's numbers. */
  describe?: (x: number) => string;
  /** Why there is nothing to see, if there is not. */
  absence?: string;
  /** The headings, and then the rows. */
  table: () => Cell[][];
};

/** The least and the greatest, which are both 0 if there are no numbers. */
export function rangeOf(...columns: Values[]): { low: number; high: number } {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const column of columns) {
    for (const value of column) {
      if (value !== null && value < low) low = value;
      if (value !== null && value > high) high = value;
    }
  }
  return low <= high ? { low, high } : { low: 0, high: 0 };
}
