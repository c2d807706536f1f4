// What the camera needs to know of the ground: where a ray meets it, and what must fit in the window.

import { Box3, Ray, Vector3 } from "three";
import type { Relief } from "./Relief";

const OUTLINE_SAMPLES = 72;

/** The first point of ground or water along a ray of unit length, or null if it misses the map. */
export function meetGround(relief: Relief, from: Vector3, direction: Vector3): Vector3 | null {
  const step = Math.min(relief.stepX, relief.stepZ) / 2;
  const bounds = new Box3(
    new Vector3(0, relief.lowest - step, 0),
    new Vector3(relief.width, relief.highest + step, relief.depth),
  );
  const entry = bounds.containsPoint(from)
    ? from
    : new Ray(from, direction).intersectBox(bounds, new Vector3());
  if (!entry) return null;
  const [ray, point] = [new Ray(entry, direction), new Vector3()];
  const isUnder = (reach: number): boolean => ray.at(reach, point).y <= relief.surfaceAt(point.x, point.z);
  if (isUnder(0)) return null;

  let far = step;
  for (; !isUnder(far); far += step) if (!bounds.containsPoint(point)) return null;
  let near = far - step;
  for (let round = 0; round < 16; round++) {
    const middle = (near + far) / 2;
    if (isUnder(middle)) far = middle;
    else near = middle;
  }
  return relief.contains(point.x, point.z) ? point : null;
}

/** Points that span what is worth seeing: an island's land, or else the whole map with its sides. */
export function outline(relief: Relief): Vector3[] {
  const all: Vector3[] = [];
  for (let row = 0; row <= OUTLINE_SAMPLES; row++) {
    for (let column = 0; column <= OUTLINE_SAMPLES; column++) {
      const [x, z] = [(relief.width * column) / OUTLINE_SAMPLES, (relief.depth * row) / OUTLINE_SAMPLES];
      all.push(new Vector3(x, relief.surfaceAt(x, z), z));
    }
  }
  if (relief.setting !== "island")
    return [
      ...all,
      ...[0, 1, 2, 3].map(
        (bits) => new Vector3((bits & 1) * relief.width, relief.base, (bits >> 1) * relief.depth),
      ),
    ];
  const land = all.filter(({ x, z }) => relief.waterAt(x, z) === null);
  return land.length > OUTLINE_SAMPLES ? land : all;
}
