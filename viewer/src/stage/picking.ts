// What is where on the screen.

import type { Subject, WorldInfo } from "../protocol";
import type { Moment, Pixel, WorldView } from "../scene/view";

/** How far outside a body a click may fall, in pixels. */
const SLACK = 7;

/** The most that a box catches. */
const MAX_BOXED = 200;

export type Body = { x: number; y: number; length: number; row: number | null };

export type Box = { left: number; top: number; right: number; bottom: number };

/** Where a subject is drawn. An animal that has died is found as its carcass. */
export function locate(world: WorldInfo, { frame, herd }: Moment, subject: Subject | null): Body | null {
  if (subject?.type !== "thing") return null;
  const row = herd.rowOf(subject.id);
  if (row !== undefined && frame.animals.kind[row] === subject.kind) {
    return { x: herd.x[row], y: herd.y[row], length: herd.length[row], row };
  }
  const { id, kind, x, y } = frame.items;
  const isIt = (own: number): boolean => own === subject.kind || world.kinds[own].bodyOf === subject.kind;
  const at = id.findIndex((own, at) => own === subject.id && isIt(kind[at]));
  return at < 0 ? null : { x: x[at], y: y[at], length: world.kinds[kind[at]].length, row: null };
}

/** Calls `visit` with each animal and item that is drawn: the middle of its body, and its radius in pixels. */
function forEachBody(
  view: WorldView,
  world: WorldInfo,
  { frame, herd, showsPlants }: Moment,
  visit: (kind: number, id: number, pixel: Pixel, radius: number) => void,
): void {
  const one = (kind: number, id: number, x: number, y: number, length: number): void => {
    const { role } = world.kinds[kind];
    if (!showsPlants && (role === "plant" || role === "flora")) return;
    const drawn = length * view.magnification(x, y);
    const pixel = view.project(x, y, drawn * 0.3);
    if (pixel) visit(kind, id, pixel, (drawn * pixel.scale) / 2);
  };
  const { animals, items } = frame;
  for (let row = 0; row < herd.count; row++) {
    one(animals.kind[row], animals.id[row], herd.x[row], herd.y[row], herd.length[row]);
  }
  items.kind.forEach((kind, row) => {
    one(kind, items.id[row], items.x[row], items.y[row], world.kinds[kind].length);
  });
}

/** The thing under a pixel, an animal before a plant, or else the tile. */
export function pick(
  view: WorldView,
  world: WorldInfo,
  moment: Moment,
  x: number,
  y: number,
): Subject | null {
  let best: Subject | null = null;
  let least = Number.POSITIVE_INFINITY;
  forEachBody(view, world, moment, (kind, id, pixel, radius) => {
    const isAnimal = world.kinds[kind].role === "animal";
    const miss = Math.hypot(pixel.x - x, pixel.y - y) / (radius + (isAnimal ? SLACK : 2));
    const rank = miss + (isAnimal ? 0 : 0.5);
    if (miss <= 1 && rank < least) [best, least] = [{ type: "thing", kind, id }, rank];
  });
  const at = view.pointAt(x, y);
  return best ?? (at && { type: "tile", at });
}

/** The animals within a box or, if there are none, whatever else is. */
export function pickAll(view: WorldView, world: WorldInfo, moment: Moment, box: Box): Subject[] {
  const animals: Subject[] = [];
  const others: Subject[] = [];
  forEachBody(view, world, moment, (kind, id, { x, y }) => {
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) return;
    (world.kinds[kind].role === "animal" ? animals : others).push({ type: "thing", kind, id });
  });
  return (animals.length > 0 ? animals : others).slice(0, MAX_BOXED);
}
