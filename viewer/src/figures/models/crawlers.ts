// Animals that keep low to the ground.

import { ball, hinged, type Knot, type Part, paired, sheet, tube } from "../kit";
import { type Model, model } from "../model";
import { bellied, COAT, darker, fixed, lighter, tinged } from "../paint";
import { eyes, roundEyes } from "./anatomy";

export function snake(): Model {
  const radii = [0, 0.025, 0.04, 0.05, 0.056, 0.06, 0.06, 0.06, 0.058, 0.055, 0.052];
  const spine = radii.map(
    (radius, at): Knot => [-0.6 + at * 0.085, 0.055, 0.12 * Math.sin(at * 0.94), radius],
  );
  return model(
    { gait: "slither", draught: 0.05 },
    tube(
      [...spine, [0.32, 0.13, -0.02, 0.048], [0.34, 0.24, 0, 0.045]],
      ([x], [, up]) => (up < -0.35 ? lighter(0.6) : Math.floor((x + 0.6) / 0.085) % 2 ? darker(0.4) : COAT),
      5,
    ),
    hinged(
      "head",
      [0.32, 0.18],
      0.6,
      ball([0.39, 0.27, 0], [0.125, 0.06, 0.09], bellied(lighter(0.6))),
      sheet(
        [
          [0.49, 0.26, 0],
          [0.62, 0.25, 0.03],
          [0.58, 0.25, 0],
          [0.62, 0.25, -0.03],
        ],
        fixed("#e2312b"),
      ),
      eyes([0.43, 0.31, 0.048], 0.022),
    ),
  );
}

export function turtle(): Model {
  const skin = tinged("#d5d98a", 0.6);
  return model(
    { draught: 0.14 },
    tube(
      [
        [-0.05, 0.06, 0, 0.26],
        [-0.05, 0.11, 0, 0.37],
        [-0.05, 0.15, 0, 0.33],
        [-0.05, 0.28, 0, 0.26],
        [-0.05, 0.36, 0, 0.13],
      ],
      ([x, y, z]) =>
        y < 0.15
          ? lighter(0.4)
          : y < 0.35 && Math.sin(4 * Math.atan2(z / 0.85, x + 0.05) + Math.PI / 2) * (y - 0.27) > 0
            ? darker(0.3)
            : COAT,
      8,
      0.85,
    ),
    paired(
      hinged(
        "leg",
        [0.15, 0.3],
        0.35,
        tube(
          [
            [0.13, 0.1, 0.18, 0.06],
            [0.21, 0.06, 0.35, 0.075],
            [0.11, 0.02, 0.5, 0],
          ],
          skin,
          4,
        ),
      ),
    ),
    paired(
      hinged(
        "leg",
        [-0.25, 0.3],
        -0.3,
        tube(
          [
            [-0.23, 0.1, 0.15, 0.06],
            [-0.33, 0.05, 0.27, 0.06],
            [-0.44, 0.02, 0.32, 0],
          ],
          skin,
          4,
        ),
      ),
    ),
    tube(
      [
        [-0.37, 0.1, 0, 0.04],
        [-0.52, 0.07, 0, 0],
      ],
      skin,
      3,
    ),
    hinged(
      "head",
      [0.24, 0.12],
      0.5,
      tube(
        [
          [0.22, 0.12, 0, 0.07],
          [0.37, 0.19, 0, 0.06],
        ],
        skin,
        4,
      ),
      ball([0.42, 0.21, 0], [0.12, 0.09, 0.095], skin),
      eyes([0.47, 0.245, 0.06]),
    ),
  );
}

export function crab(): Model {
  const leg = (x: number, splay: number, swing: number): Part[] =>
    paired(
      hinged(
        "leg",
        [x, 0.45],
        swing,
        tube(
          [
            [x, 0.17, 0.22, 0.04],
            [x + splay / 2, 0.25, 0.42, 0.034],
            [x + splay, 0, 0.54, 0],
          ],
          darker(0.15),
          3,
        ),
      ),
    );
  return model(
    { draught: 0.2 },
    ball([-0.06, 0.2, 0], [0.26, 0.13, 0.33], bellied(lighter(0.6)), 8),
    leg(0, 0.06, 0.25),
    leg(-0.1, -0.1, -0.25),
    leg(-0.18, -0.26, 0.25),
    hinged(
      "head",
      [0.08, 0.18],
      0.45,
      paired([
        ...tube(
          [
            [0.06, 0.18, 0.22, 0.04],
            [0.2, 0.22, 0.36, 0.04],
          ],
          COAT,
          3,
        ),
        ...tube(
          [
            [0.18, 0.22, 0.36, 0.04],
            [0.33, 0.27, 0.35, 0.11],
            [0.55, 0.31, 0.25, 0],
          ],
          lighter(0.15),
          5,
        ),
        ...tube(
          [
            [0.29, 0.25, 0.29, 0.06],
            [0.45, 0.26, 0.14, 0],
          ],
          lighter(0.45),
          4,
        ),
      ]),
    ),
    paired(
      tube(
        [
          [0.1, 0.24, 0.08, 0.022],
          [0.13, 0.38, 0.1, 0.02],
        ],
        COAT,
        3,
      ),
    ),
    roundEyes([0.13, 0.4, 0.1], 0.055, [0.9, 0.4, 0.1]),
  );
}
