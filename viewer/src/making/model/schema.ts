// Reads the scenario's JSON Schema into the few forms that the editor has controls for.

import type { Json } from "../../protocol";
import type { Path } from "./json";

export type Option = { value: string; help: string };

export type Form =
  | { type: "flag" | "text" | "name" | "anything" }
  /** `measure` is such as "time" or "share", and `takes` says how one is written. */
  | { type: "quantity"; measure: string; takes: string }
  | { type: "choice"; options: Option[] }
  | { type: "pair" | "list" | "roster" | "map"; of: Form }
  | { type: "rules"; behaviours: Option[]; of: Form }
  | { type: "table"; settings: Setting[] };

export type Setting = {
  key: string;
  help: string;
  form: Form;
  /** The schema's default, or null if it has none or works one out. */
  standard: Json;
  /** Whether `false` switches it off. */
  canBeOff: boolean;
};

export type Schema = {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string | string[];
  title?: string;
  description?: string;
  default?: Json;
  const?: string;
  enum?: (string | null)[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  maxItems?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
};

export function readSchema(root: Schema): Setting {
  const resolve = (node: Schema): Schema => root.$defs?.[node.$ref?.split("/").pop() ?? ""] ?? node;

  function settingOf(key: string, node: Schema): Setting {
    const canBeOff = node.anyOf?.some((branch) => branch.type === "boolean") ?? false;
    return { key, help: helpOf(node), form: formOf(node), standard: node.default ?? null, canBeOff };
  }

  function formOf(reference: Schema): Form {
    const node = resolve(reference);
    const types = [node.type ?? []].flat();
    const options = optionsOf(node);
    if (options.length > 0) return { type: "choice", options };
    if (types.includes("number") || types.includes("integer") || (node.anyOf && node.title)) {
      return { type: "quantity", measure: node.title ?? "number", takes: node.title ? helpOf(node) : "" };
    }
    if (node.anyOf) return formOfEither(node.anyOf);
    if (node.properties) {
      const settings = Object.entries(node.properties).map(([key, inner]) => settingOf(key, inner));
      return { type: "table", settings };
    }
    if (types.includes("object")) {
      const entry = typeof node.additionalProperties === "object" ? node.additionalProperties : {};
      return { type: types.includes("boolean") ? "roster" : "map", of: formOf(entry) };
    }
    if (node.items) {
      const [word, table] = (node.items.anyOf ?? []).map(formOf);
      if (word?.type === "choice" && table?.type === "table") {
        return { type: "rules", behaviours: word.options, of: table };
      }
      return { type: "list", of: formOf(node.items) };
    }
    if (types.includes("string")) return { type: node.title === "name" ? "name" : "text" };
    return { type: types.includes("boolean") ? "flag" : "anything" };
  }

  function formOfEither(branches: Schema[]): Form {
    const [first, second] = branches.filter(({ type }) => type !== "null" && type !== "boolean");
    return second?.maxItems === 2 ? { type: "pair", of: formOf(first) } : formOf(first ?? {});
  }

  return settingOf("", root);
}

function helpOf(node: Schema): string {
  return (node.description ?? "").replaceAll("\n", " ");
}

function optionsOf(node: Schema): Option[] {
  const values = node.const === undefined ? (node.enum ?? []) : [node.const];
  const own = values.filter((value) => value !== null).map((value) => ({ value, help: "" }));
  const described = (node.oneOf ?? []).flatMap((branch) =>
    optionsOf(branch).map(({ value }) => ({ value, help: helpOf(branch) })),
  );
  return [...own, ...described];
}

/** The setting under a key of a table, or under a name in a roster or a map. */
export function settingIn({ form, help }: Setting, key: string): Setting | undefined {
  if (form.type === "table") return form.settings.find((setting) => setting.key === key);
  if (form.type !== "roster" && form.type !== "map") return undefined;
  return { key, help, form: form.of, standard: null, canBeOff: false };
}

/** As much of a path as has a place of its own in the form. */
export function placeOf(root: Setting, path: Path): Path {
  let setting: Setting | undefined = root;
  for (const [depth, key] of path.entries()) {
    setting = setting.form.type === "map" ? undefined : settingIn(setting, key);
    if (!setting) return path.slice(0, depth);
  }
  return path;
}
