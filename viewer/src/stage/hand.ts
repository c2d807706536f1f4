// The tools that change the world, and their settings.

import { signal } from "@preact/signals";
import type { Intervention, Kind, WorldInfo } from "../protocol";
import type { Point } from "../scene/view";
import { order, refuse, tool, world } from "../state";
import { formatNumber } from "../wording";

export const MAX_RELEASED = 100_000;

/** `reach` is the radius as a share of the world's longer side, and `species` is null until one is chosen. */
export const hand = signal({ species: null as string | null, count: 10, share: 0.5, reach: 0.04, rise: 1 });

/** The kinds that the tool in hand can be aimed at. */
export function targets({ kinds }: WorldInfo): Kind[] {
  const roles = tool.value === "release" ? ["animal", "flora", "plant", "material"] : ["animal", "flora"];
  return kinds.filter(({ role }) => roles.includes(role));
}

export function target(info: WorldInfo): string {
  const kinds = targets(info);
  return (kinds.find(({ name }) => name === hand.value.species) ?? kinds[0])?.name ?? "";
}

/** The radius within which a click acts, or null if the tool in hand has none. */
export function brushRadius(): number | null {
  const hasBrush = ["release", "cull", "catastrophe"].includes(tool.value);
  return world.value && hasBrush
    ? Number((Math.max(...world.value.ground.size) * hand.value.reach).toPrecision(2))
    : null;
}

/** Uses the tool in hand round a point, or everywhere. */
export async function applyToolAt(at: Point | null): Promise<void> {
  if (!world.value) return;
  const { count, share, rise } = hand.value;
  if (tool.value === "release" && !(Number.isInteger(count) && count >= 1 && count <= MAX_RELEASED))
    return refuse(`“How many” must be a whole number from 1 to ${formatNumber(MAX_RELEASED)}.`);
  const [species, radius] = [target(world.value), brushRadius()];
  const centre = at?.map((along) => Math.round(along * 100) / 100) as Point;
  const area = at && radius !== null ? { centre, radius } : null;
  const commands: Partial<Record<string, Intervention>> = {
    release: { release: { species, count, area } },
    cull: { cull: { species, share, area } },
    catastrophe: { catastrophe: { animals: share, plants: share, area } },
    sea: { raise_sea: rise },
  };
  const command = commands[tool.value];
  if (command) await order({ type: "intervene", command });
}
