// What the browser keeps of a user's work. Nothing leaves the device.

import { effect, type Signal, signal } from "@preact/signals";
import { isTable } from "../making/model/json";

/** Several copies of the site may share an origin, and so its storage. */
export const STORAGE_PREFIX = `ecotone 1 ${new URL(".", location.href).pathname}`;

/** A tab's own storage outlives a reload. The device's also outlives the tab, but its tabs share it. */
type StorageArea = "tab" | "device";

/** The names under which something could not be kept, because storage is full or switched off. */
export const unkept = new Set<string>();

function storageOf(place: StorageArea): Storage {
  return place === "tab" ? sessionStorage : localStorage;
}

/** Whether a value has at least the keys of a sample, with the same types. A list's items are like the sample's first. */
export function isLike(value: unknown, sample: unknown): boolean {
  if (Array.isArray(sample)) {
    return Array.isArray(value) && (sample.length === 0 || value.every((item) => isLike(item, sample[0])));
  }
  if (!isTable(sample)) return typeof value === typeof sample;
  return isTable(value) && Object.entries(sample).every(([key, inner]) => isLike(value[key], inner));
}

/** Null if nothing has been kept, or what has is not like the sample. */
export function recall<T>(name: string, place: StorageArea, sample: unknown): T | null {
  try {
    const value: unknown = JSON.parse(storageOf(place).getItem(`${STORAGE_PREFIX} ${name}`) ?? "null");
    return isLike(value, sample) ? (value as T) : null;
  } catch {
    return null;
  }
}

export function keep(name: string, value: unknown, place: StorageArea): void {
  try {
    storageOf(place).setItem(`${STORAGE_PREFIX} ${name}`, JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.add(name);
  }
}

let hasAsked = false;

/** Asks the browser not to clear what is kept here when it is short of room. Some put that to the user. */
export function askToLast(): void {
  if (!hasAsked) void navigator.storage?.persist?.();
  hasAsked = true;
}

/** Has the browser ask before it leaves work that could not be kept. */
export function guardUnkept(): void {
  addEventListener("beforeunload", (event) => {
    if (unkept.size > 0) event.preventDefault();
  });
}

/** A signal that starts as it was left, and follows the device's other tabs. */
export function keptSignal<T>(name: string, fresh: T, sample: unknown = fresh): Signal<T> {
  let stored = recall<T>(name, "device", sample) ?? fresh;
  const kept = signal(stored);
  // What came from another tab is not written back, since the echo would undo what has been typed there since.
  effect(() => {
    if (kept.value === stored) return;
    stored = kept.value;
    keep(name, stored, "device");
  });
  addEventListener("storage", ({ key }) => {
    if (key !== `${STORAGE_PREFIX} ${name}`) return;
    stored = recall<T>(name, "device", sample) ?? stored;
    kept.value = stored;
  });
  return kept;
}
