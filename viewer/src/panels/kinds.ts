// Questions that several panels ask about the kinds.

import type { Kind } from "../protocol";

/** A kind, with its position in the world's list. */
export type Listed = Kind & { index: number };

/** Every kind but the carcasses. */
export function listKinds(kinds: Kind[]): Listed[] {
  return kinds.map((kind, index) => ({ ...kind, index })).filter(({ role }) => role !== "carcass");
}

/** Whether its members are born, have genes and die. */
export function isSpecies({ role }: Kind): boolean {
  return role === "animal" || role === "flora";
}

/** The measures that are amounts, rather than names or colours. */
export function quantitiesOf({ measures, groups }: Kind): string[] {
  return measures.filter((measure) => !groups.includes(measure) && measure !== "dna");
}

/** A setting's name as words: "breeding.litter_size" gives "breeding litter size". */
export function inWords(name: string): string {
  return name.replace(/[_.]/g, " ");
}
