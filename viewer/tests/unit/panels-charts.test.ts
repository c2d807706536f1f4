import { describe, expect, test } from "vitest";
import { histogramChart } from "../../src/panels/charts/atPresent";
import { settle } from "../../src/panels/charts/choice";
import { toCsv } from "../../src/panels/charts/csv";
import { deathsChart, populationsChart, type Sources } from "../../src/panels/charts/overTime";
import { scaleOf } from "../../src/panels/charts/scale";
import { extend, type History, NO_HISTORY } from "../../src/panels/history";
import { DARK, legible, WHITE } from "../../src/panels/inks";
import { traceTape } from "../../src/panels/tapes";
import type { Kind } from "../../src/protocol";

function kind(name: string, rest: Partial<Kind> = {}): Kind {
  const lists = { eats: [], scavenges: [], measures: [], groups: [], tapes: [] };
  return {
    name,
    role: "animal",
    shape: "blob",
    colour: "#808080",
    length: 1,
    bodyOf: null,
    ...lists,
    ...rest,
  };
}

const KINDS = [
  kind("sheep", { eats: [2], measures: ["pack", "age"], groups: ["pack"] }),
  kind("=wolf", { eats: [0] }),
  kind("grass", { role: "field" }),
];

/** In every step two sheep are eaten, and none drowns. */
const HISTORY: History = {
  edition: 1,
  settled: 104,
  series: [
    { type: "alive", kind: 0 },
    { type: "alive", kind: 1 },
    { type: "deaths", kind: 0, cause: "drowned" },
    { type: "deaths", kind: 0, cause: "eaten" },
  ],
  rows: Array.from({ length: 104 }, (_, time) => [time, 300 - 2 * time, 50, 0, 2 * time]),
};

const SOURCES: Sources = { info: { kinds: KINDS, unit: "steps" }, history: HISTORY, stats: [], moment: null };
const CHOICE = settle({}, 0, KINDS, HISTORY);

describe("CSV", () => {
  test("quotes fields and ends lines as RFC 4180 says", () => {
    expect(toCsv([['a "b"', "c,d", "e\nf"], ["g"]])).toBe('"a ""b""","c,d","e\nf"\r\ng\r\n');
  });

  test("no name becomes a formula", () => {
    expect(toCsv([["=a", "+a", "-a", "@a", "\ta", "\ra"]])).toBe(`'=a,'+a,'-a,'@a,"'\ta","'\ra"\r\n`);
  });

  test("numbers stay numbers, and gaps are empty", () => {
    expect(toCsv([[-1.5, 12345, null, Number.NaN]])).toBe("-1.5,12345,,\r\n");
  });
});

test("the history grows by rows, and starts again with an edition", () => {
  expect(extend(HISTORY, { edition: 1, series: null, rows: [], settled: 104 })).toBe(HISTORY);
  expect(extend(HISTORY, { edition: 1, series: null, rows: [[104]], settled: 105 }).rows).toHaveLength(105);
  expect(extend(HISTORY, { edition: 2, series: [], rows: [[0]], settled: 1 }).rows).toEqual([[0]]);
});

describe("choices", () => {
  test("a pair without genes gets a phase plot, and a lone tape a movement graph", () => {
    expect(settle({}, 1, KINDS, HISTORY)).toMatchObject({ type: "phase", kind: 1, prey: 0 });
    const walkers = [kind("walker", { tapes: ["path"] })];
    expect(settle({}, 1, walkers, NO_HISTORY)).toMatchObject({ type: "paths", detail: "path" });
  });

  test("what does not fit the world is replaced", () => {
    const wanted = { type: "histogram", kind: 9, detail: "pack" } as const;
    expect(settle(wanted, 0, KINDS, HISTORY)).toMatchObject({ kind: 0, detail: "age" });
    expect(settle({ type: "trend" }, 0, KINDS, HISTORY).type).toBe("populations");
  });
});

describe("charts", () => {
  test("the table of populations has the kinds that are drawn", () => {
    const table = populationsChart(SOURCES, { ...CHOICE, shown: [1] }).table();
    expect(toCsv(table.slice(0, 2))).toBe("time (steps),'=wolf\r\n0,50\r\n");
  });

  test("deaths are counted by interval, and none is lost", () => {
    const chart = deathsChart(SOURCES, CHOICE);
    const [headings, ...rows] = chart.table();
    expect(chart.y.label).toBe("deaths per 5 steps");
    expect(headings.slice(2)).toEqual(["eaten"]);
    expect([rows[0], rows.at(-1)]).toEqual([
      [0, 5, 10],
      [100, 103, 6],
    ]);
  });

  test("an extra row does not shift the intervals", () => {
    const rows = HISTORY.rows.filter(([time]) => time === 7 || Number(time) % 2 === 0);
    const table = deathsChart({ ...SOURCES, history: { ...HISTORY, rows } }, CHOICE).table();
    expect(new Set(table.slice(1, -1).map((row) => row[2]))).toEqual(new Set([8]));
  });

  test("an empty history or sample gives empty tables", () => {
    const empty = { ...SOURCES, history: NO_HISTORY };
    for (const make of [populationsChart, deathsChart, histogramChart]) {
      expect(make(empty, CHOICE).table()).toHaveLength(1);
    }
  });
});

test("a scale has room for a constant, and a log scale for nothing", () => {
  for (const value of [0, 7, -3]) {
    expect(scaleOf({ label: "", low: value, high: value }, 4).shareOf(value)).toBeLessThan(1);
  }
  const log = scaleOf({ label: "", low: 1, high: 900, isLog: true, hasZero: true }, 5);
  expect(log.ticks).toEqual([0, 1, 10, 100, 1000]);
  expect([log.shareOf(0), log.shareOf(1000)]).toEqual([0, 1]);
});

test("a colour is changed only where it would be lost", () => {
  expect(legible("#e69f00", DARK)).toBe("#e69f00");
  expect(legible("#000000", DARK) > "#666666").toBe(true);
  expect(legible("#ffffff", WHITE) < "#c0c0c0").toBe(true);
});

test("a tape's capitals are points of the compass, and its small letters turns", () => {
  expect(traceTape("N E | o e r").join(" ")).toBe("0,0 0,1 1,1 1,0");
});
