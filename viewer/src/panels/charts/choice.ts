// What a chart is set to show, and what each scenario starts with.

import type { Kind } from "../../protocol";
import { genesOf, type History } from "../history";
import { isSpecies, type Listed, listKinds, quantitiesOf } from "../kinds";
import type { Wish } from "../reports";

export const CHART_NAMES = {
  populations: "Populations",
  deaths: "Deaths by cause",
  histogram: "Trait histogram",
  trend: "Gene trend",
  phase: "Predator and prey",
  paths: "Movement graph",
};

export type ChartType = keyof typeof CHART_NAMES;

/** Every setting has a value, whichever the type of chart uses. */
export type Choice = {
  type: ChartType;
  /** A species, or the predator. */
  kind: number;
  prey: number;
  /** A measure, a gene or a tape. */
  detail: string;
  /** The kinds whose populations are drawn. */
  shown: number[];
  isLog: boolean;
};

/** Counts that start this many times apart cannot be read on one linear scale. */
const LOG_RATIO = 12;
/** More lines than this cannot be told apart. */
const MOST_LINES = 8;

/** The measures, genes or tapes of a kind that a type of chart can show. */
export function detailsFor(type: ChartType, kind: Listed, history: History): string[] {
  if (type === "histogram") return quantitiesOf(kind);
  if (type === "trend") return genesOf(history, kind.index);
  return type === "paths" ? kind.tapes : [];
}

/** The kinds that a type of chart can be about. If there are none, it is not offered. */
export function kindsFor(type: ChartType, kinds: Kind[], history: History): Listed[] {
  const listed = listKinds(kinds);
  if (type === "populations") return listed;
  if (type === "deaths") return listed.filter(isSpecies);
  if (type === "phase") return listed.filter(({ index }) => preyOf(kinds, index).length > 0);
  return listed.filter((kind) => detailsFor(type, kind, history).length > 0);
}

export function preyOf(kinds: Kind[], predator: number): Listed[] {
  return listKinds(kinds).filter(({ index }) => index !== predator && kinds[predator]?.eats.includes(index));
}

/** Fills in what the user has not chosen, and replaces whatever does not fit this world. */
export function settle(wanted: Partial<Choice>, slot: number, kinds: Kind[], history: History): Choice {
  const isOffered = wanted.type && kindsFor(wanted.type, kinds, history).length > 0;
  const type = (isOffered && wanted.type) || defaultType(slot, kinds, history);
  const candidates = kindsFor(type, kinds, history);
  const huntsAnimals = ({ index }: Listed): boolean =>
    preyOf(kinds, index).some(({ role }) => role === "animal");
  const kind =
    candidates.find(({ index }) => index === wanted.kind) ??
    (type === "phase" ? candidates.find(huntsAnimals) : undefined) ??
    candidates.find(({ role }) => role === "animal") ??
    candidates.at(0);

  const foods = kind ? preyOf(kinds, kind.index) : [];
  const prey = foods.find(({ index }) => index === wanted.prey) ?? foods.at(0);
  const details = kind ? detailsFor(type, kind, history) : [];
  const inherited = kind ? genesOf(history, kind.index) : [];
  const detail = [wanted.detail, ...inherited, ...details].find((name) => name && details.includes(name));

  const starts = startingCounts(history);
  const shown = wanted.shown ?? defaultLines(kinds, starts);
  const counts = defaultLines(kinds, starts).flatMap((index) => starts.get(index) || []);
  const isLog = wanted.isLog ?? Math.max(...counts) >= LOG_RATIO * Math.min(...counts);
  return { type, kind: kind?.index ?? 0, prey: prey?.index ?? 0, detail: detail ?? "", shown, isLog };
}

export function wishOf({ type, kind, detail }: Choice, kinds: Kind[]): Wish | null {
  if (type === "histogram") return { histogram: [kind, detail], paths: null };
  return type === "paths" ? { histogram: null, paths: [kind, kinds[kind].tapes.indexOf(detail)] } : null;
}

function defaultType(slot: number, kinds: Kind[], history: History): ChartType {
  if (slot === 0) return "populations";
  if (kinds.some(({ tapes }) => tapes.length === 1)) return "paths";
  const animals = kinds.filter(({ role }) => role === "animal").length;
  // A lone pair is there for its cycles, unless it has genes to follow.
  const liked: ChartType[] = animals <= 2 ? ["trend", "phase", "deaths"] : ["deaths"];
  return liked.find((type) => kindsFor(type, kinds, history).length > 0) ?? "populations";
}

function startingCounts({ series, rows }: History): Map<number, number> {
  return new Map(
    series.flatMap(({ type, kind }, at) => (type === "alive" ? [[kind, rows[0]?.[at + 1] ?? 0]] : [])),
  );
}

/** The animals, or the most numerous of them. A lone species is shown with its food. */
function defaultLines(kinds: Kind[], starts: Map<number, number>): number[] {
  const animals = listKinds(kinds).filter(({ role }) => role === "animal");
  return (animals.length > 1 ? animals : listKinds(kinds))
    .map(({ index }) => index)
    .sort((a, b) => (starts.get(b) ?? 0) - (starts.get(a) ?? 0))
    .slice(0, MOST_LINES);
}
