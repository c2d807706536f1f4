// The run's history, as it is gathered from reports.

import type { Report, Series } from "../protocol";

/** The time, and then one number for each series. */
type Row = (number | null)[];

/** A row past those that are `settled` stands for the present. */
export type History = { edition: number | null; series: Series[]; rows: Row[]; settled: number };

export const NO_HISTORY: History = { edition: null, series: [], rows: [], settled: 0 };

/** Gives the same object if the report adds nothing, so that no chart is drawn again in vain. */
export function extend(
  history: History,
  report: Pick<Report, "edition" | "series" | "rows" | "settled">,
): History {
  const { edition, series, rows, settled } = report;
  if (series) return { edition, series, rows, settled };
  if (rows.length === 0) return history;
  return { ...history, rows: history.rows.slice(0, history.settled).concat(rows), settled };
}

export function timesOf(history: History): number[] {
  return history.rows.map((row) => row[0] ?? 0);
}

/** The numbers of the first series that fits, which are all null if none does. */
export function columnOf(history: History, fits: (series: Series) => boolean): (number | null)[] {
  const position = history.series.findIndex(fits);
  return history.rows.map((row) => (position < 0 ? null : (row[position + 1] ?? null)));
}

export function aliveOf(history: History, kind: number): (number | null)[] {
  return columnOf(history, (series) => series.type === "alive" && series.kind === kind);
}

export function genesOf(history: History, kind: number): string[] {
  return history.series.flatMap((series) =>
    series.type === "geneMean" && series.kind === kind ? [series.gene] : [],
  );
}

export function observationsOf(history: History, kind: number): string[] {
  return history.series.flatMap((series) =>
    series.type === "observedMean" && series.kind === kind ? [series.name] : [],
  );
}

/** The position of the last of some rising times that is not after `time`, or 0 if they all are. */
export function positionAt(times: number[], time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}
