// Where the user is in the editor. It is kept while the dialog is closed.

import { batch, signal } from "@preact/signals";
import { idOf, type Path } from "../model/json";
import { settingIn } from "../model/schema";
import { type Finding, rootSlot, type Slot } from "../slot";

export const tab = signal<"form" | "text">("form");
/** The table on show. The path of a roster stands for the page that adds to it. */
export const page = signal<Path>([]);
/** The folds that the user has opened or closed, by id. */
export const folds = signal<ReadonlyMap<string, boolean>>(new Map());
/** The setting that the pointer or the focus was last on. */
export const explained = signal<Slot | null>(null);
/** A setting or a line to scroll to and focus, once it is on show. */
export const sought = signal<{ path: Path; line: number | null } | null>(null);

export function setFold(id: string, isOpen: boolean): void {
  folds.value = new Map(folds.value).set(id, isOpen);
}

export function turnTo(path: Path): void {
  batch(() => {
    page.value = path;
    explained.value = null;
  });
}

/** The page on which a setting is. */
function pageOf(path: Path): Path {
  const type = rootSlot.value && settingIn(rootSlot.value, path[0] ?? "")?.form.type;
  if (type === "roster") return path.length > 1 ? path.slice(0, 2) : [];
  return type === "table" ? path.slice(0, 1) : [];
}

/** Leads to a fault: in the form if it has a place there, and otherwise in the text. */
export function leadTo({ place, path, line }: Finding): void {
  // A key that the schema does not know can be put right only in the text.
  const isInForm =
    place.length > 0 && (line === null || place.length === path.length || isWithinValue(place));
  batch(() => {
    if (!isInForm) tab.value = "text";
    turnTo(pageOf(place));
    // Folds open by themselves on a fault, unless the user has closed them.
    folds.value = new Map([...folds.value].filter(([, isOpen]) => isOpen));
    for (let depth = 1; depth <= place.length; depth++) setFold(idOf(place.slice(0, depth)), true);
    sought.value = { path: place, line };
  });
}

function isWithinValue(place: Path): boolean {
  let setting = rootSlot.value ? settingIn(rootSlot.value, place[0]) : undefined;
  for (const key of place.slice(1)) setting &&= settingIn(setting, key);
  return setting?.form.type !== "table";
}
