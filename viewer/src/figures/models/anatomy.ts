// Parts that many animals share.

import { ball, hinged, type Part, paired, tube } from "../kit";
import { BLACK, type Paint, type Pattern, WHITE } from "../paint";
import { plus, type Vector } from "../vector";

/** `at` is the right one's place. */
export function eyes(at: Vector, radius = 0.024): Part[] {
  return paired(ball(at, [radius, radius * 1.2, radius], BLACK, 4));
}

/** Large white eyes whose pupils look along `gaze`. */
export function roundEyes(at: Vector, radius: number, gaze: Vector): Part[] {
  return paired([
    ...ball(at, radius, WHITE),
    ...ball(plus(at, gaze, radius * 0.62), radius * 0.58, BLACK, 5),
  ]);
}

/** A pointed ear on each side, thin from front to back. */
export function ears(root: Vector, tip: Vector, radius: number, pattern: Pattern): Part[] {
  return paired(
    tube(
      [
        [...root, radius * 0.75],
        [...tip, 0],
      ],
      pattern,
      4,
      1.5,
    ),
  );
}

/** Four legs at a trot. `hip` is the top of the right foreleg, and `hind` the x of the other pair. */
export function legs(hip: Vector, hind: number, radius: number, upper: Paint, lower: Paint): Part[] {
  const [fore, top, side] = hip;
  const leg = (x: number, thigh: number, hock: number, swing: number): Part[] => {
    const shape = tube(
      [
        [x, top, side, radius * thigh],
        [x + hock, top * 0.38, side, radius * 0.85],
        [x + 0.012, 0, side, radius],
      ],
      ([, y]) => (y < top * 0.38 ? lower : upper),
      4,
    );
    return paired(hinged("leg", [x, top], swing, shape));
  };
  return [...leg(fore, 1.45, 0, 0.6), ...leg(hind, 1.9, -0.035, -0.6)];
}
