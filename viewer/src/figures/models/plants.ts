// Plants, and what grows like them. Each is about one unit across.

import { around, ball, type Knot, type Part, placed, sheet, tube } from "../kit";
import { type Habits, type Model, model } from "../model";
import { bellied, COAT, darker, fixed, lighter, type Paint, tinged, WHITE } from "../paint";
import { scatter } from "../vector";

/** Low plants are many, and their shadows would hardly show. */
const HERB: Partial<Habits> = { gait: "sway", castsShadow: false, hugsGround: false };

const BARK = fixed("#74513a");

/** A blade that rises from near the origin and bends outwards. */
function blade(reach: number, height: number, halfWidth: number, paint: Paint): Part[] {
  const [x, y] = [0.05 + reach * 0.4, height * 0.6];
  return [
    ...sheet(
      [
        [0.05, 0, -halfWidth * 0.6],
        [x, y, -halfWidth],
        [x, y, halfWidth],
        [0.05, 0, halfWidth * 0.6],
      ],
      paint,
    ),
    ...sheet(
      [
        [x, y, -halfWidth],
        [reach, height, 0],
        [x, y, halfWidth],
      ],
      paint,
    ),
  ];
}

export function grass(): Model {
  return model(
    HERB,
    around(10, (index) => [
      index % 2
        ? blade(0.52, 0.38 + 0.2 * scatter(index), 0.075, darker(0.2))
        : blade(0.27, 0.6 + 0.25 * scatter(index), 0.07, COAT),
    ]),
  );
}

export function flower(): Model {
  const trefoil = (paint: Paint): Part[] =>
    around(3, () => [
      sheet(
        [
          [0, 0, 0],
          [0.13, 0.04, -0.105],
          [0.23, 0.03, -0.05],
          [0.23, 0.03, 0.05],
          [0.13, 0.04, 0.105],
        ],
        paint,
      ),
    ]);
  const bloom = (x: number, height: number, z: number, paint: Paint): Part[] => [
    ...tube(
      [
        [x * 0.6, 0, z * 0.6, 0.025],
        [x, height, z, 0],
      ],
      darker(0.2),
      3,
    ),
    ...ball([x, height, z], 0.085, paint, 5),
  ];
  return model(
    { ...HERB, hugsGround: true },
    around(5, (index) => [
      placed(
        [0.29, 0.07 + 0.09 * scatter(index), 0],
        index,
        1,
        trefoil(index % 2 ? darker(0.1) : darker(0.25)),
      ),
    ]),
    placed([0, 0.2, 0], 0, 1, trefoil(COAT)),
    bloom(0.14, 0.36, 0.13, WHITE),
    bloom(-0.17, 0.31, -0.08, fixed("#f3b4d2")),
  );
}

export function grain(): Model {
  const stalk = (reach: number, height: number): Part[] => [
    ...tube(
      [
        [reach * 0.25, 0, 0, 0.032],
        [reach * 0.8, height * 0.8, 0, 0],
      ],
      darker(0.15),
      3,
    ),
    ...tube(
      [
        [reach * 0.66, height * 0.6, 0, 0],
        [reach * 0.8, height * 0.76, 0, 0.075],
        [reach * 1.15, height * 1.08, 0, 0],
      ],
      lighter(0.15),
      4,
    ),
  ];
  return model(
    HERB,
    stalk(0.04, 1.1),
    around(6, (index) => [stalk(0.26 + 0.12 * (index % 2), 0.78 + 0.24 * scatter(index))]),
    placed(
      [0, 0, 0],
      0.5,
      1,
      around(3, () => [blade(0.48, 0.42, 0.045, tinged("#7c9c3c", 0.45))]),
    ),
  );
}

export function bush(): Model {
  const leaves = tinged("#55843f", 0.85);
  const clump = (x: number, y: number, radius: number, bloom: Paint): Part[] =>
    ball([x, y, 0], [radius, radius * 0.9, radius], (_, [, up]) =>
      up > 0.55 ? bloom : up > -0.1 ? tinged("#55843f", 0.3) : leaves,
    );
  const sprig = (x: number, top: number): Part[] =>
    ball([x, top - 0.13, 0], [0.055, 0.14, 0.055], lighter(0.35), 4);
  return model(
    { gait: "sway" },
    clump(0, 0.27, 0.29, lighter(0.15)),
    around(4, (index) => [
      clump(0.27, 0.12 + 0.04 * (index % 2), 0.21 + 0.05 * scatter(index), index % 2 ? COAT : lighter(0.08)),
    ]),
    around(5, (index) => [sprig(0.12 + 0.2 * (index % 2), 0.66 - 0.17 * (index % 2))]),
  );
}

export function tree(): Model {
  return model(
    { gait: "sway", hugsGround: false },
    tube(
      [
        [0, -0.05, 0, 0.1],
        [0.01, 0.2, 0, 0.06],
        [0, 0.6, 0, 0.05],
      ],
      BARK,
      5,
    ),
    ball([0, 0.9, 0], [0.36, 0.34, 0.36], lighter(0.08), 7),
    around(3, (index) => [ball([0.23, 0.63 + 0.05 * index, 0], [0.28, 0.23, 0.28], darker(0.06 * index))]),
  );
}

export function cactus(): Model {
  const arm = (height: number): Part[] =>
    tube(
      [
        [0.05, height, 0, 0.08],
        [0.28, height + 0.03, 0, 0.09],
        [0.34, height + 0.16, 0, 0.09],
        [0.34, height + 0.36, 0, 0.085],
        [0.34, height + 0.42, 0, 0],
      ],
      lighter(0.08),
      5,
    );
  return model(
    { gait: "still", hugsGround: false },
    tube(
      [
        [0, -0.03, 0, 0.13],
        [0, 0.5, 0, 0.155],
        [0, 0.98, 0, 0.135],
        [0, 1.08, 0, 0.06],
      ],
      COAT,
      7,
    ),
    around(2, (index) => [arm(0.34 + 0.16 * index)]),
    ball([0, 1.11, 0], [0.09, 0.06, 0.09], fixed("#f46f9c"), 5),
  );
}

export function mushroom(): Model {
  const one = [
    tube(
      [
        [0, 0, 0, 0.13],
        [0, 0.42, 0, 0.09],
      ],
      fixed("#f3e8d2"),
      5,
    ),
    tube(
      [
        [0, 0.38, 0, 0.38],
        [0, 0.56, 0, 0.3],
        [0, 0.68, 0, 0.12],
      ],
      bellied(lighter(0.7)),
      8,
    ),
  ];
  const spots = around(5, (index) => [
    ball(index % 2 ? [0.31, 0.49, 0] : [0.19, 0.62, 0], [0.055, 0.04, 0.06], WHITE, 4),
  ]);
  return model(
    { ...HERB, gait: "still" },
    placed([-0.1, 0, -0.05], 0, 1, ...one, spots),
    placed([0.3, 0, 0.22], 1, 0.52, ...one),
  );
}

export function coral(): Model {
  const branch = (height: number): Part[][] => {
    const tipped = ([, y]: number[]): Paint => (y > height * 0.62 ? lighter(0.3) : COAT);
    return [
      tube(
        [
          [0.02, 0, 0, 0.08],
          [0.24, height * 0.42, 0, 0.065],
          [0.27, height, 0, 0.04],
        ],
        tipped,
        4,
      ),
      tube(
        [
          [0.22, height * 0.38, 0, 0.055],
          [0.42, height * 0.52, 0.08, 0.05],
          [0.47, height * 0.8, 0.1, 0.035],
        ],
        tipped,
        3,
      ),
    ];
  };
  return model(
    { ...HERB, gait: "still" },
    around(4, (index) => branch(0.55 + 0.1 * index)),
  );
}

export function seaweed(): Model {
  const frond = (height: number, paint: Paint): Part[] =>
    tube(
      [0.03, 0.085, 0.1, 0.08, 0].map(
        (radius, at): Knot => [
          0.06 + 0.065 * at + (at % 2) * 0.09,
          (height * at) / 4,
          (at % 2) * 0.05,
          radius * 0.35,
        ],
      ),
      paint,
      3,
      3.2,
    );
  return model(
    HERB,
    around(5, (index) => [frond(0.65 + 0.45 * scatter(index), index % 2 ? lighter(0.15) : COAT)]),
  );
}
