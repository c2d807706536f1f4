// Where a map comes from, and the edits that lead from one source to another.

import type { Edit, Json } from "../../protocol";
import { type Table, valueAt } from "../model/json";
import { amountOf, asPair, rounded } from "../model/values";

export type Source = "island" | "flat" | "tiles" | "file";

export function sourceOf(scenario: Json): Source {
  const { file, tiles, shape } = mapOf(scenario);
  return file ? "file" : tiles ? "tiles" : shape === "flat" ? "flat" : "island";
}

function mapOf(scenario: Json): Record<string, Json | undefined> {
  return Object(valueAt(scenario, ["map"]));
}

export function mapEdits(settings: Table): Edit[] {
  return Object.entries(settings).map(([key, value]) => ({ path: ["map", key], value }));
}

/** `content` is the name of the file, or the tiles. */
export function switchSource(merged: Json, written: Json, to: Source, content = ""): Edit[] {
  const [from, map] = [sourceOf(merged), mapOf(merged)];
  const settings: Table = {};
  // Taking out a key would let an inherited value show through, whereas empty text means none.
  const none = valueAt(written, ["extends"]) === undefined ? null : "";
  if (to === "file") settings.file = content;
  else if (map.file) settings.file = none;
  if (to === "tiles" && !map.tiles) settings.tiles = content;
  if (to === "island" || to === "flat") {
    if (map.tiles) settings.tiles = none;
    if (to !== (map.shape ?? "island")) settings.shape = to;
  }
  // A file counts the sea's level in its own heights.
  const isSameFile = to === "file" && String(map.file).endsWith(content);
  if (map.sea_level && "file" in settings && !isSameFile) settings.sea_level = 0;
  if (to === "island" || to === "file") {
    // Edges join only where nothing is in the way, and animals that step need their cells to stay the same.
    if (map.edges === "wrap") settings.edges = "walls";
    if (map.cell === undefined && (from === "flat" || from === "tiles")) settings.cell = 1;
  }
  if (map.size === undefined && from === "tiles" && to !== "tiles") {
    const rows = String(map.tiles).trim().split("\n");
    settings.size = [[...rows[0].trim()].length, rows.length];
  }
  return mapEdits(settings);
}

/** A size with another longer side, and the same proportions. */
export function resized(size: Json, longer: number): Json {
  const sides = asPair(size).map(amountOf);
  if (sides[0] === sides[1] || sides.some(Number.isNaN)) return longer;
  return sides.map((side) => Math.round((side * longer) / Math.max(...sides)));
}

/** Kinds of island, for a map whose shorter side is given. */
export function presets(side: number): [name: string, settings: Table][] {
  const island = (land: string, landforms: number, relief: number, trees: string, rocks: string): Table => ({
    land,
    feature_size: rounded(side * landforms, 2),
    relief: rounded(side * relief, 2),
    sea_level: 0,
    trees,
    rocks,
  });
  return [
    ["Lowland", island("60%", 0.6, 0.02, "3%", "0.1%")],
    ["Highlands", island("45%", 0.4, 0.065, "1%", "2%")],
    ["Archipelago", island("30%", 0.16, 0.02, "1%", "0.3%")],
  ];
}
