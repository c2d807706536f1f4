// Between the part of an address after # and a link. That part is never sent to a server.

import type { Link } from "../../protocol";

export const NO_LINK: Link = { scenario: null, seed: null, until: null, code: null };

const PARTS = ["scenario", "seed", "until", "code"] as const;

/** Far past any code that can be read, so that the rest need not be carried about. */
const MAX_HASH = 200_000;

/** Mail may have escaped the ampersands of a link, and the end of a sentence may have stuck to it. */
function partsOf(hash: string): URLSearchParams {
  return new URLSearchParams(
    hash
      .slice(1, MAX_HASH)
      .replaceAll("&amp;", "&")
      .replace(/[.,;:!?)\]]{1,5}$/, ""),
  );
}

export function partOf(hash: string, name: string): string | null {
  return partsOf(hash).get(name);
}

/** Null if the address names no run. One that is cut short in its first word gets an empty code, which is refused. */
export function readLink(hash: string): Link | null {
  const parts = partsOf(hash);
  const [scenario, seed, until, code] = PARTS.map((name) => parts.get(name));
  if (PARTS.some((name) => parts.has(name))) return { scenario, seed, until, code };
  return [...parts.keys()].some((name) => name !== "entry" && name !== "still")
    ? { ...NO_LINK, code: "" }
    : null;
}

export function hashOf(parts: Record<string, string | null>): string {
  const given = Object.entries(parts).filter((part): part is [string, string] => part[1] !== null);
  return given.length > 0 ? `#${new URLSearchParams(given)}` : "";
}

export function addressOf(parts: Link | { entry: string }): string {
  return location.origin + location.pathname + hashOf(parts);
}
