// A modelling kit: a few solids, and ways to repeat and hinge them. All that comes out is plain triangles.

import type { Paint, Pattern } from "./paint";
import { areaNormal, cross, dot, plus, unit, type Vector } from "./vector";

/** A leg swings and a head bows, both about an axis across the body. A tail wags from side to side. */
export const MOTIONS = ["none", "leg", "head", "tail"] as const;

/** `angle` is the widest turn, in radians. Legs whose angles differ in sign alternate. */
type Joint = { motion: (typeof MOTIONS)[number]; pivot: [x: number, y: number]; angle: number };

/** Its corners run anticlockwise, seen from outside. */
export type Face = { corners: Vector[]; paint: Paint; joint: Joint };

/** One solid, as it is drawn close up and in a distant crowd. */
export type Part = { fine: Face[]; rough: Face[] };

/** A point on the axis of a tube, with the radius there. */
export type Knot = [x: number, y: number, z: number, radius: number];

const RIGID: Joint = { motion: "none", pivot: [0, 0], angle: 0 };
const TURN = 2 * Math.PI;

/** Cuts convex polygons into triangles. All those of one polygon get the same paint. */
function facesOf(polygons: Vector[][], pattern: Pattern): Face[] {
  return polygons.flatMap((polygon) => {
    const middle = polygon.reduce<Vector>((sum, corner) => plus(sum, corner, 1 / polygon.length), [0, 0, 0]);
    return polygon.slice(2).flatMap((corner, at) => {
      const corners = [polygon[0], polygon[at + 1], corner];
      const normal = areaNormal(corners);
      if (Math.hypot(...normal) < 1e-9) return [];
      const paint = typeof pattern === "function" ? pattern(middle, unit(normal)) : pattern;
      return [{ corners, paint, joint: RIGID }];
    });
  });
}

/** The skin over a row of rings, closed at both ends. */
function skin(rings: Vector[][]): Vector[][] {
  const walls = rings.slice(1).flatMap((ring, before) =>
    ring.map((corner, at) => {
      const next = (at + 1) % ring.length;
      return [rings[before][at], rings[before][next], ring[next], corner];
    }),
  );
  return [rings[0].toReversed(), ...walls, rings[rings.length - 1]];
}

/** A body, limb, horn or stem through knots. `breadth` widens or flattens it across the model. */
export function tube(knots: Knot[], pattern: Pattern, sides = 6, breadth = 1): Part[] {
  const build = (knots: Knot[], sides: number): Face[] => {
    const centres = knots.map(([x, y, z]): Vector => [x, y, z]);
    let across: Vector = [0.001, 0, 1];
    const rings = centres.map((centre, at) => {
      const along = unit(plus(centres[at + 1] ?? centre, centres[at - 1] ?? centre, -1));
      across = unit(plus(across, along, -dot(across, along)));
      const [over, radius] = [cross(across, along), knots[at][3]];
      return Array.from({ length: sides }, (_, side) => {
        const angle = ((side + 0.5) / sides) * TURN;
        return plus(plus(centre, over, radius * Math.cos(angle)), across, radius * breadth * Math.sin(angle));
      });
    });
    return facesOf(skin(rings), pattern);
  };
  const sparse = knots.filter((_, at) => knots.length < 4 || at % 2 === 1 || at % (knots.length - 1) === 0);
  return [{ fine: build(knots, sides), rough: build(sparse, Math.min(sides, 4)) }];
}

/** An ellipsoid whose poles are up and down. With four sides it is an octahedron. */
export function ball(centre: Vector, size: number | Vector, pattern: Pattern, sides = 6): Part[] {
  const radii = typeof size === "number" ? [size, size, size] : size;
  const build = (sides: number, bands: number): Face[] => {
    const rings = Array.from({ length: bands + 1 }, (_, band) => {
      const [girth, height] = [Math.sin((band / bands) * Math.PI), -Math.cos((band / bands) * Math.PI)];
      return Array.from({ length: sides }, (_, side) => {
        const [east, south] = [Math.cos((side / sides) * TURN), -Math.sin((side / sides) * TURN)];
        return plus(centre, [radii[0] * girth * east, radii[1] * height, radii[2] * girth * south]);
      });
    });
    return facesOf(skin(rings), pattern);
  };
  const bands = sides <= 4 ? 2 : Math.floor(sides / 2) + 1;
  return [{ fine: build(sides, bands), rough: build(Math.min(sides, 6), sides > 6 ? 3 : 2) }];
}

/** A fin, leaf or blade with no thickness, seen from both sides. It fans out from its first corner. */
export function sheet(corners: Vector[], pattern: Pattern): Part[] {
  const front = facesOf([corners], pattern);
  const faces = [...front, ...front.map((face) => ({ ...face, corners: face.corners.toReversed() }))];
  return [{ fine: faces, rough: faces }];
}

function changed(parts: Part[], change: (face: Face) => Face): Part[] {
  return parts.map(({ fine, rough }) => ({ fine: fine.map(change), rough: rough.map(change) }));
}

/** The parts and their mirror images on the other flank. Mirrored legs swing in turn unless `isInStep`. */
export function paired(parts: Part[], isInStep = false): Part[] {
  const mirrored = changed(parts, ({ corners, paint, joint }) => ({
    corners: corners.map(([x, y, z]): Vector => [x, y, -z]).reverse(),
    paint,
    joint: joint.motion === "leg" && !isInStep ? { ...joint, angle: -joint.angle } : joint,
  }));
  return [...parts, ...mirrored];
}

export function hinged(
  motion: Joint["motion"],
  pivot: Joint["pivot"],
  angle: number,
  ...parts: Part[][]
): Part[] {
  return changed(parts.flat(), (face) => ({ ...face, joint: { motion, pivot, angle } }));
}

/** Scales about the origin, turns about the upright by radians, and then moves. */
export function placed(offset: Vector, turn: number, scale: number, ...parts: Part[][]): Part[] {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const move = ([x, y, z]: Vector): Vector => plus(offset, [x * cos - z * sin, y, x * sin + z * cos], scale);
  return changed(parts.flat(), (face) => ({ ...face, corners: face.corners.map(move) }));
}

/** Copies at even angles round the upright. */
export function around(count: number, make: (index: number) => Part[][]): Part[] {
  return Array.from({ length: count }, (_, index) =>
    placed([0, 0, 0], (index / count) * TURN, 1, ...make(index)),
  ).flat();
}
