// Animals of the open water.

import { around, ball, hinged, paired, placed, sheet, tube } from "../kit";
import { type Model, model } from "../model";
import { BLACK, bellied, COAT, darker, fixed, lighter } from "../paint";
import { eyes, roundEyes } from "./anatomy";

export function seal(): Model {
  return model(
    { gait: "wobble", draught: 0.24 },
    tube(
      [
        [-0.42, 0.06, 0, 0.035],
        [-0.24, 0.12, 0, 0.12],
        [0, 0.17, 0, 0.18],
        [0.18, 0.22, 0, 0.16],
        [0.28, 0.37, 0, 0.105],
      ],
      bellied(lighter(0.45)),
      7,
    ),
    hinged(
      "tail",
      [-0.38, 0.06],
      0.5,
      paired(
        tube(
          [
            [-0.38, 0.06, 0.01, 0.02],
            [-0.52, 0.06, 0.09, 0.03],
            [-0.58, 0.07, 0.13, 0],
          ],
          darker(0.35),
          4,
          3,
        ),
      ),
    ),
    paired(
      hinged(
        "leg",
        [0.12, 0.2],
        0.5,
        tube(
          [
            [0.13, 0.14, 0.12, 0.05],
            [0.11, 0.04, 0.25, 0.06],
            [0.02, 0.01, 0.38, 0],
          ],
          darker(0.35),
          4,
        ),
      ),
      true,
    ),
    hinged(
      "head",
      [0.22, 0.28],
      0.7,
      ball([0.31, 0.43, 0], [0.14, 0.12, 0.125], COAT, 7),
      ball([0.43, 0.405, 0], [0.07, 0.052, 0.072], lighter(0.55), 5),
      ball([0.49, 0.43, 0], 0.026, BLACK, 4),
      eyes([0.402, 0.475, 0.06], 0.026),
    ),
  );
}

export function fish(): Model {
  const fin = darker(0.22);
  return model(
    { gait: "swim", draught: 0.3 },
    tube(
      [
        [-0.3, 0.26, 0, 0.045],
        [-0.1, 0.26, 0, 0.17],
        [0.04, 0.26, 0, 0.215],
        [0.13, 0.26, 0, 0.22],
        [0.33, 0.26, 0, 0.165],
        [0.48, 0.25, 0, 0.04],
      ],
      ([x], [, up]) => (x > 0.04 && x < 0.13 ? lighter(0.75) : up < -0.35 ? lighter(0.45) : COAT),
      8,
      0.68,
    ),
    paired(
      sheet(
        [
          [-0.25, 0.26, 0],
          [-0.54, 0.49, 0.1],
          [-0.45, 0.26, 0],
          [-0.54, 0.04, 0.04],
        ],
        fin,
      ),
    ),
    sheet(
      [
        [0.22, 0.43, 0],
        [0.06, 0.61, 0],
        [-0.15, 0.52, 0],
        [-0.17, 0.36, 0],
      ],
      fin,
    ),
    paired(
      sheet(
        [
          [0.2, 0.22, 0.12],
          [0.06, 0.19, 0.33],
          [-0.03, 0.16, 0.22],
        ],
        fin,
      ),
    ),
    roundEyes([0.32, 0.32, 0.085], 0.052, [0.45, 0.3, 0.8]),
  );
}

export function shark(): Model {
  const fin = darker(0.2);
  return model(
    { gait: "swim", draught: 0.25 },
    tube(
      [
        [-0.4, 0.18, 0, 0.025],
        [-0.18, 0.17, 0, 0.085],
        [0.08, 0.16, 0, 0.135],
        [0.3, 0.16, 0, 0.115],
        [0.44, 0.175, 0, 0.065],
        [0.54, 0.19, 0, 0],
      ],
      bellied(lighter(0.85)),
      8,
    ),
    tube(
      [
        [0.07, 0.25, 0, 0.14],
        [0.01, 0.39, 0, 0.075],
        [-0.08, 0.5, 0, 0],
      ],
      fin,
      4,
      0.25,
    ),
    paired(
      sheet(
        [
          [-0.35, 0.18, 0],
          [-0.58, 0.44, 0.03],
          [-0.48, 0.19, 0],
          [-0.54, 0.02, 0.03],
        ],
        fin,
      ),
    ),
    paired(
      sheet(
        [
          [0.23, 0.12, 0.09],
          [-0.03, 0.04, 0.37],
          [0.06, 0.11, 0.1],
        ],
        fin,
      ),
    ),
    paired(
      sheet(
        [
          [-0.14, 0.13, 0.06],
          [-0.28, 0.09, 0.16],
          [-0.24, 0.14, 0.04],
        ],
        fin,
      ),
    ),
    ball([0.37, 0.105, 0], [0.075, 0.025, 0.08], fixed("#7d2430"), 5),
    eyes([0.39, 0.205, 0.072], 0.019),
  );
}

export function microbe(): Model {
  return model(
    { gait: "swim", draught: 0.17, castsShadow: false },
    ball([0.08, 0.2, 0], [0.38, 0.19, 0.25], lighter(0.12), 8),
    ball([0.13, 0.35, 0], [0.12, 0.07, 0.11], darker(0.4)),
    ball([-0.08, 0.34, 0.07], 0.05, lighter(0.7), 4),
    ball([0.3, 0.31, -0.06], 0.045, lighter(0.7), 4),
    placed(
      [0.08, 0, 0],
      0.26,
      1,
      around(12, (index) => {
        const rim = 0.27 + 0.08 * Math.cos((index * Math.PI) / 3 + 0.52);
        return [
          tube(
            [
              [rim - 0.05, 0.2, 0, 0.028],
              [rim + 0.13, 0.21, 0, 0],
            ],
            lighter(0.45),
            3,
          ),
        ];
      }),
    ),
    tube(
      [
        [-0.26, 0.2, 0, 0.035],
        [-0.42, 0.2, 0.07, 0.028],
        [-0.55, 0.2, -0.06, 0.022],
        [-0.7, 0.2, 0.03, 0],
      ],
      darker(0.15),
      3,
    ),
  );
}
