// What the browser keeps of a user's work. Nothing leaves the device.

import { effect, type Signal, signal } from "@preact/signals";

/** Several copies of the site may share an origin, and so its storage. */
export const STORAGE_PREFIX = `ecotone 1 ${new URL(".", location.href).pathname}`;

/** A tab's own storage outlives a reload. The device's also outlives the tab, but its tabs share it. */
export type Place = "tab" | "device";

/** The names under which something could not be kept, because storage is full or switched off. */
export const unkept = new Set<string>();

function storageOf(place: Place): Storage {
  return place === "tab" ? sessionStorage : localStorage;
}

export function recall<T>(name: string, place: Place): T | null {
  try {
    return JSON.parse(storageOf(place).getItem(`${STORAGE_PREFIX} ${name}`) ?? "null") as T | null;
  } catch {
    return null;
  }
}

export function keep(name: string, value: unknown, places: Place[] = ["tab", "device"]): void {
  try {
    for (const place of places) storageOf(place).setItem(`${STORAGE_PREFIX} ${name}`, JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.add(name);
  }
}

/** A signal that starts as it was left, and follows the device's other tabs. */
export function keptSignal<T>(name: string, fresh: T): Signal<T> {
  const kept = signal(recall<T>(name, "device") ?? fresh);
  effect(() => {
    if (kept.value !== fresh) keep(name, kept.value, ["device"]);
  });
  addEventListener("storage", ({ key }) => {
    if (key === `${STORAGE_PREFIX} ${name}`) kept.value = recall<T>(name, "device") ?? kept.value;
  });
  return kept;
}
