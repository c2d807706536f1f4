// Arranges the kinds in trophic levels.

import type { Kind } from "../../protocol";
import { type Listed, listKinds } from "../kinds";

/** From the food to its eater, by their positions among the kinds. */
export type Link = { food: number; eater: number; isCarrion: boolean };

/** Lengths are in CSS pixels. A node's place is the centre of its portrait. */
type Node = { kind: Listed; x: number; y: number; width: number };
type Band = { level: number; top: number; height: number };
export type Layout = { nodes: Node[]; links: Link[]; bands: Band[]; height: number; radius: number };

export const WEB_WIDTH = 300;
/** The name and the count, under a portrait. */
const CAPTION_HEIGHT = 30;

const MOST_IN_A_ROW = 5;
const HEADING_HEIGHT = 20;
/** What fits a small laptop's screen, with room for the words below. */
const WANTED_HEIGHT = 560;

export function linksOf(kinds: Kind[]): Link[] {
  const links = new Map<string, Link>();
  for (const { index: eater, eats, scavenges } of listKinds(kinds)) {
    for (const eaten of [...eats, ...scavenges].filter((index) => index in kinds)) {
      const food = kinds[eaten].bodyOf ?? eaten;
      links.set(`${food} ${eater}`, { food, eater, isCarrion: !eats.includes(food) });
    }
  }
  return [...links.values()];
}

/**
 * By kind: 0 for plants and materials, and else one more than the highest of its foods. Kinds that eat each
 * other, however indirectly, do not lift each other. Carrion counts only for those that eat nothing else.
 */
export function trophicLevels(kinds: Kind[], links: Link[]): number[] {
  const diets = kinds.map((_, index) => {
    const all = links.filter(({ eater }) => eater === index);
    const living = all.filter(({ isCarrion }) => !isCarrion);
    return (living.length > 0 ? living : all).map(({ food }) => food);
  });
  const beneath = diets.map((diet) => {
    const reached = new Set(diet);
    for (const food of reached) for (const next of diets[food]) reached.add(next);
    return reached;
  });
  const levels: number[] = [];
  const levelOf = (index: number): number => {
    const isPeer = (other: number): boolean => beneath[other].has(index);
    const foods = [...beneath[index]].filter((other) => !isPeer(other));
    levels[index] ??= Math.max(
      kinds[index].role === "animal" ? 1 : 0,
      ...foods.map((food) => levelOf(food) + 1),
    );
    return levels[index];
  };
  return kinds.map((_, index) => levelOf(index));
}

export function layOut(kinds: Kind[]): Layout {
  const links = linksOf(kinds);
  const levels = trophicLevels(kinds, links);
  const listed = listKinds(kinds);
  const used = [...new Set(listed.map(({ index }) => levels[index]))].sort((a, b) => a - b);

  // From the bottom up, each kind stands as nearly over its foods as it can, so that few links cross.
  const across = new Map<number, number>();
  const leaning = ({ index }: Listed): number => {
    const places = links.flatMap(({ food, eater }) => (eater === index ? (across.get(food) ?? []) : []));
    return places.length > 0 ? places.reduce((sum, x) => sum + x) / places.length : WEB_WIDTH / 2;
  };
  const tiers = used.map((level) => {
    const members = listed
      .filter(({ index }) => levels[index] === level)
      .sort((a, b) => leaning(a) - leaning(b));
    const rowCount = Math.ceil(members.length / MOST_IN_A_ROW);
    const rows = Array.from({ length: rowCount }, (_, row) =>
      members.filter((_, at) => at % rowCount === row),
    );
    for (const row of rows) {
      for (const [at, { index }] of row.entries()) across.set(index, ((at + 0.5) * WEB_WIDTH) / row.length);
    }
    return { level, rows };
  });

  const rowCount = tiers.reduce((sum, { rows }) => sum + rows.length, 0);
  const rowHeight = Math.min(140, Math.max(62, (WANTED_HEIGHT - tiers.length * HEADING_HEIGHT) / rowCount));
  const radius = rowHeight >= 100 && listed.length <= 10 ? 24 : 15;
  const [nodes, bands]: [Node[], Band[]] = [[], []];
  let top = 0;
  for (const { level, rows } of tiers.toReversed()) {
    for (const [at, row] of rows.entries()) {
      const y = top + HEADING_HEIGHT + (at + 0.5) * rowHeight - CAPTION_HEIGHT / 2;
      for (const kind of row)
        nodes.push({ kind, x: across.get(kind.index) ?? 0, y, width: WEB_WIDTH / row.length });
    }
    bands.push({ level, top, height: HEADING_HEIGHT + rows.length * rowHeight });
    top += bands[bands.length - 1].height;
  }
  return { nodes, links, bands, height: top, radius };
}

/** The SVG path of a link, which ends where its arrowhead goes. */
export function curveOf(food: Node, eater: Node, { nodes, radius }: Layout): string {
  const rim = radius + 3;
  if (food === eater) {
    const [x, y] = [food.x + rim * 0.85, food.y];
    return `M${x} ${y + rim / 2}C${x + 20} ${y + rim} ${x + 20} ${y - rim} ${x} ${y - rim / 2}`;
  }
  if (food.y === eater.y) {
    // Those that eat each other get two arcs, of which one is the higher.
    const [side, y] = [Math.sign(eater.x - food.x), food.y - rim * 0.6];
    const lift = side > 0 ? 24 : 10;
    return `M${food.x + side * rim * 0.8} ${y}Q${(food.x + eater.x) / 2} ${y - lift} ${eater.x - side * rim * 0.8} ${y}`;
  }
  const [lower, upper] = food.y > eater.y ? [food, eater] : [eater, food];
  const isBlocked = nodes.some(({ x, y }) => {
    const share = (lower.y - y) / (lower.y - upper.y);
    return share > 0 && share < 1 && Math.abs(lower.x + share * (upper.x - lower.x) - x) < rim;
  });
  // A link that runs down takes another way than one that runs up between the same two.
  const isDown = upper === food;
  const side = Math.sign(lower.x - upper.x) || (upper.x > WEB_WIDTH / 2 || isDown ? -1 : 1);
  const isUnder = Math.abs(lower.x - upper.x) < 1.5 * rim;
  // A link keeps clear of the caption: it meets the upper portrait from the side, or stops beneath the words.
  const points =
    isUnder && !isBlocked && !isDown
      ? [
          [lower.x, lower.y - rim],
          [(lower.x + upper.x) / 2, (lower.y + upper.y + CAPTION_HEIGHT) / 2],
          [upper.x, upper.y + rim + CAPTION_HEIGHT],
        ]
      : [
          [lower.x + (isUnder ? side * rim * 0.7 : 0), lower.y - rim * (isUnder ? 0.7 : 1)],
          [
            lower.x + (isUnder ? side * rim * 3.5 : 0),
            upper.y + (lower.y - upper.y) * (isUnder ? 0.35 : 0.25),
          ],
          [upper.x + side * rim * 0.95, upper.y + rim * 0.35],
        ];
  const [start, bend, end] = isDown ? points.toReversed() : points;
  return `M${start}Q${bend} ${end}`;
}
