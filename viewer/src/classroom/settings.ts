// The settings of the running scenario, as a list to pick from.

import { useEffect, useState } from "preact/hooks";
import { ask } from "../link/client";
import { firstKeysOf, ROSTER_ORDER } from "../making/editor/sections";
import { isTable, namesIn, type Path, valueAt } from "../making/model/json";
import { type Form, readSchema, type Schema, type Setting, settingIn } from "../making/model/schema";
import { labelOf } from "../making/model/values";
import type { Json } from "../protocol";
import { complain } from "../state";

export type Leaf = Setting & { path: Path; label: string; given: Json | undefined };

/** The world as a whole, the clock, the map, or one of the things that have names. */
export type Part = { path: Path; label: string; leaves: Leaf[] };

/** They change no run, or are not for changing. */
const LEFT_OUT = ["format", "extends", "title", "description", "colour", "like", "interventions"];

const PLAIN_NUMBER: Form = { type: "quantity", measure: "number", takes: "" };

function leavesIn(setting: Setting, given: Json | undefined, path: Path): Leaf[] {
  const { form, canBeOff, standard } = setting;
  // An expression is offered where it is a plain number or a time, which another can replace.
  if (form.type === "expression")
    return /^[\d.]+\s*[a-z]*$/.test(String(given))
      ? [{ ...setting, path, label: "", given, form: PLAIN_NUMBER }]
      : [];
  if (form.type === "quantity" || form.type === "choice" || form.type === "flag" || form.type === "pair") {
    const isLook = path.at(-1) === "shape" && path[0] !== "map";
    return isLook ? [] : [{ ...setting, path, label: "", given }];
  }
  if (canBeOff && (given ?? standard) === false) return [];
  if (form.type === "rules" || form.type === "list") return [];
  const keys = form.type === "table" ? form.settings.map(({ key }) => key) : namesIn(given);
  // A table's defaults hold for what it does not give.
  const inner = (key: string): Leaf[] => {
    const own = settingIn(setting, key);
    const value = valueAt(given, [key]);
    const usual = valueAt(standard, [key]) ?? own?.standard ?? null;
    return own && !LEFT_OUT.includes(key) ? leavesIn({ ...own, standard: usual }, value, [...path, key]) : [];
  };
  return keys.flatMap(inner);
}

function partOf(label: string, path: Path, leaves: Leaf[]): Part {
  const first = firstKeysOf(path[0]);
  const rank = (leaf: Leaf): number => first.indexOf(leaf.path[path.length]) + 1 || first.length + 1;
  const named = leaves.map((leaf) => ({
    ...leaf,
    label: leaf.path.slice(path.length).map(labelOf).join(": "),
  }));
  return { path, label, leaves: named.toSorted((a, b) => rank(a) - rank(b)) };
}

/** `scenario` has what it extends and its templates filled in. */
function partsOf(schema: Setting, scenario: Json): Part[] {
  const leaves = leavesIn(schema, scenario, []);
  const under = (...path: Path): Leaf[] =>
    leaves.filter((leaf) => path.every((key, at) => leaf.path[at] === key));
  const named = ROSTER_ORDER.flatMap((roster) =>
    namesIn(valueAt(scenario, [roster])).map((name) => partOf(name, [roster, name], under(roster, name))),
  );
  const tables = ["map", "time"].map((key) => partOf(labelOf(key), [key], under(key)));
  const parameters = under("parameters");
  return [
    ...(parameters.length > 0 ? [partOf("Parameters", ["parameters"], parameters)] : []),
    partOf(
      "World",
      [],
      leaves.filter(({ path }) => path.length === 1),
    ),
    ...named,
    ...tables,
  ];
}

/** Empty until they have come. */
export function useParts(text: string): Part[] {
  const [parts, setParts] = useState<Part[]>([]);
  useEffect(() => {
    Promise.all([ask({ type: "schema" }), ask({ type: "draft", text, edits: [] })]).then(
      ([schema, { merged }]) => isTable(merged) && setParts(partsOf(readSchema(schema as Schema), merged)),
      complain,
    );
  }, [text]);
  return parts;
}

/** A path as `--set` takes it. */
export function dotted(path: Path): string {
  const quoted = (key: string): string => (key.includes('"') ? `'${key}'` : `"${key}"`);
  return path.map((key) => (/^[\p{L}\p{N}_-]+$/u.test(key) ? key : quoted(key))).join(".");
}
