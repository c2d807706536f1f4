// What is where on the screen.

import { magnified, shareLeft } from "../figures/fixtures";
import type { Subject, WorldInfo } from "../protocol";
import type { Moment, Pixel, WorldView } from "../scene/view";

/** How far outside a body a click may fall, in pixels. */
const SLACK = 7;

/** `length` is as it is drawn, and `row` is its place in the herd if it has one. */
type Body = { x: number; y: number; length: number; row: number | null };

export type Box = { left: number; top: number; right: number; bottom: number };

function animalAt(view: WorldView, world: WorldInfo, { frame, herd }: Moment, row: number): Body {
  const [x, y, { role }] = [herd.x[row], herd.y[row], world.kinds[frame.animals.kind[row]]];
  return { x, y, length: herd.length[row] * magnified(role, view.magnification(x, y)), row };
}

function itemAt(view: WorldView, world: WorldInfo, { frame: { items } }: Moment, row: number): Body {
  const [x, y, { role, length }] = [items.x[row], items.y[row], world.kinds[items.kind[row]]];
  const drawn = length * shareLeft(role, items.fill[row]) * magnified(role, view.magnification(x, y));
  return { x, y, length: drawn, row: null };
}

/** Where a subject is drawn. An animal that has died is found as its carcass. */
export function locate(
  view: WorldView,
  world: WorldInfo,
  moment: Moment,
  subject: Subject | null,
): Body | null {
  if (subject?.type !== "thing") return null;
  const { animals, items } = moment.frame;
  const row = moment.herd.rowOf(subject.id);
  if (row !== undefined && animals.kind[row] === subject.kind) return animalAt(view, world, moment, row);
  const isIt = (own: number): boolean => own === subject.kind || world.kinds[own].bodyOf === subject.kind;
  const at = items.id.findIndex((own, at) => own === subject.id && isIt(items.kind[at]));
  return at < 0 ? null : itemAt(view, world, moment, at);
}

/** Calls `visit` with each animal and item that is drawn: the middle of its body, and its radius in pixels. */
function forEachBody(
  view: WorldView,
  world: WorldInfo,
  moment: Moment,
  visit: (kind: number, id: number, pixel: Pixel, radius: number) => void,
): void {
  for (const [columns, bodyAt] of [
    [moment.frame.animals, animalAt],
    [moment.frame.items, itemAt],
  ] as const) {
    columns.kind.forEach((kind, row) => {
      if (!moment.showsPlants && ["plant", "flora"].includes(world.kinds[kind].role)) return;
      const { x, y, length } = bodyAt(view, world, moment, row);
      const pixel = view.project(x, y, length * 0.3);
      if (pixel) visit(kind, columns.id[row], pixel, (length * pixel.scale) / 2);
    });
  }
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
  return animals.length > 0 ? animals : others;
}
