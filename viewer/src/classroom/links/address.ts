// Between the part of an address after # and a link. That part is never sent to a server.

import type { Link } from "../../protocol";

export const NO_LINK: Link = { scenario: null, seed: null, until: null, code: null };

const PARTS = ["scenario", "seed", "until", "code"] as const;

/** Far past any code that can be read, so that the rest need not be carried about. */
const MAX_PART = 200_000;

export function partOf(hash: string, name: string): string | null {
  return new URLSearchParams(hash.slice(1)).get(name)?.slice(0, MAX_PART) ?? null;
}

/** Null if the address names no run. */
export function readLink(hash: string): Link | null {
  const [scenario, seed, until, code] = PARTS.map((name) => partOf(hash, name));
  return [scenario, seed, until, code].every((part) => part === null)
    ? null
    : { scenario, seed, until, code };
}

export function addressOf(parts: Partial<Link> | { entry: string }): string {
  const given = Object.entries(parts).filter((part): part is [string, string] => part[1] !== null);
  return `${location.origin}${location.pathname}#${new URLSearchParams(given)}`;
}
