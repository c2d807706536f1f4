// A scenario's tables as JSON. Their keys are users' names, so only own properties count.

import type { Json } from "../../protocol";

export type Table = { [key: string]: Json };
export type Path = string[];

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const key of path) value = isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

export function entriesOf(value: Json | undefined): [string, Json][] {
  return isTable(value) ? Object.entries(value) : [];
}

/** The names in a roster, less those that `false` removes. */
export function namesIn(roster: Json | undefined): string[] {
  return entriesOf(roster)
    .filter(([, entry]) => entry !== false)
    .map(([name]) => name);
}

export function wordsIn(list: Json | undefined): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
}

/** A copy with one value changed, or taken out if it is null. */
export function withValue(root: Json | undefined, path: Path, value: Json): Json {
  if (path.length === 0) return value;
  if (value === null && valueAt(root, path) === undefined) return root ?? null;
  const [key, ...rest] = path;
  const inner = withValue(valueAt(root, [key]), rest, value);
  if (inner === null) return Object.fromEntries(entriesOf(root).filter(([other]) => other !== key));
  return { ...(isTable(root) ? root : {}), [key]: inner };
}

/** Lays one value over another as `like` does: tables merge, and anything else replaces. */
export function overlay(lower: Json | undefined, upper: Json): Json {
  if (!isTable(lower) || (upper !== true && !isTable(upper))) return upper;
  const above = entriesOf(upper).map(([key, value]) => [key, overlay(valueAt(lower, [key]), value)]);
  return { ...lower, ...Object.fromEntries(above) };
}

/** Every value in nested tables, with the keys that lead to it. */
export function leavesOf(root: Json | undefined): [Path, Json][] {
  return entriesOf(root).flatMap(([key, value]): [Path, Json][] =>
    isTable(value) ? leavesOf(value).map(([path, leaf]) => [[key, ...path], leaf]) : [[[key], value]],
  );
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((key, depth) => path[depth] === key);
}

/** Tells paths apart even where names hold dots. */
export function idOf(path: Path): string {
  return JSON.stringify(path);
}
