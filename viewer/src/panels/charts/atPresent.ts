// The charts of the animals that are alive at the moment shown.

import { formatNumber } from "../../wording";
import { positionAt } from "../history";
import { DARK } from "../inks";
import { inWords } from "../kinds";
import type { Sample } from "../reports";
import { traceTape } from "../tapes";
import { type Chart, type Mark, rangeOf } from "./chart";
import type { Choice } from "./choice";
import type { Sources } from "./overTime";

function measureLabel(measure: string, unit: string): string {
  const units = new Map([
    ["age", unit === "seconds" ? "s" : "steps"],
    ["speed", unit === "seconds" ? "distance per s" : "distance per step"],
    ["sight", "distance"],
    ["condition", "0 dying, 1 well"],
  ]);
  return units.has(measure) ? `${measure} (${units.get(measure)})` : inWords(measure);
}

/** `sample` is undefined while it is on its way. */
export function histogramChart({ info }: Sources, { kind, detail }: Choice, sample?: Sample): Chart {
  const { name, colour } = info.kinds[kind];
  const { from, width, counts, mean } = sample?.histogram ?? { from: 0, width: 1, counts: [], mean: 0 };
  const edges = Array.from({ length: counts.length + 1 }, (_, at) => from + at * width);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const label = measureLabel(detail, info.unit);
  const binAt = (x: number): number => positionAt(edges.slice(0, -1), x);
  // A lone bar would fill the chart.
  const margin = counts.length < 5 ? 2 * width : 0;
  const marks: Mark[] = [
    { type: "bars", colour, edges, lows: counts.map(() => 0), highs: counts },
    { type: "rule", colour, x: mean, label: "mean" },
  ];
  return {
    title: `Histogram of ${inWords(detail)}: ${name}`,
    x: { label, low: from - margin, high: edges[counts.length] + margin, isTight: true },
    y: { label: "number alive", ...rangeOf([0], counts), isWhole: true },
    marks: total > 0 ? marks : [],
    legend: [
      {
        id: 0,
        name,
        colour,
        swatch: "block",
        valueAt: (x) => (x === null ? total : (counts[binAt(x)] ?? 0)),
      },
      { id: 1, name: "mean", colour, swatch: "none", valueAt: () => (total > 0 ? mean : null) },
    ],
    note: `${formatNumber(total)} alive, with a mean of ${formatNumber(mean)}.`,
    describe: () => "",
    absence: sample && total === 0 ? "None is alive." : undefined,
    table: () => [
      [`from ${label}`, `to ${label}`, name],
      ...counts.map((count, at) => [edges[at], edges[at + 1], count]),
    ],
  };
}

export function pathsChart({ info }: Sources, { kind, detail }: Choice, sample?: Sample): Chart {
  const { name, colour } = info.kinds[kind];
  const paths = (sample?.paths ?? []).map(traceTape);
  const reach = rangeOf([2], ...paths.map((path) => path.flat().map(Math.abs))).high;
  const threads = paths.map((path): Mark => {
    return { type: "thread", colour, xs: path.map(([east]) => east), ys: path.map(([, north]) => north) };
  });
  const span = { low: -reach, high: reach, isWhole: true, isTight: true };
  return {
    title: `Movement graph: ${name}, ${inWords(detail)}`,
    x: { label: "moves east", ...span },
    y: { label: "moves north", ...span },
    isMap: true,
    marks: [...threads, { type: "point", shape: "ring", colour: DARK.text, x: 0, y: 0 }],
    legend: [{ id: 0, name: "paths", colour, swatch: "line", valueAt: () => paths.length }],
    note: `The inherited paths of ${paths.length} animals, each from the centre to a dot. A shared path is stronger.`,
    absence: sample && paths.length === 0 ? "None is alive." : undefined,
    table: () => [
      ["animal", "move", "east", "north"],
      ...paths.flatMap((path, animal) => path.map((point, move) => [animal + 1, move, ...point])),
    ],
  };
}
