import { describe, expect, test } from "vitest";
import { ExtinctionWatch } from "../../src/panels/extinctions";
import { curveOf, layOut, linksOf, trophicLevels } from "../../src/panels/web/layout";
import type { Kind, News } from "../../src/protocol";

/** One that eats nothing is a plant. */
function kind(eats: number[], scavenges: number[] = []): Kind {
  const role = eats.length + scavenges.length > 0 ? "animal" : "plant";
  const looks = { shape: "blob", colour: "#808080", length: 1 } as const;
  return { name: "", role, ...looks, bodyOf: null, eats, scavenges, measures: [], groups: [], tapes: [] };
}

function levelsOf(...kinds: Kind[]): number[] {
  return trophicLevels(kinds, linksOf(kinds));
}

describe("the food web", () => {
  test("an eater stands above its highest food", () => {
    expect(levelsOf(kind([]), kind([0]), kind([1]), kind([0, 1, 2]))).toEqual([0, 1, 2, 3]);
  });

  test("cannibals and cycles lift nobody", () => {
    expect(levelsOf(kind([]), kind([0, 1]))).toEqual([0, 1]);
    expect(levelsOf(kind([]), kind([0]), kind([1, 3]), kind([2]), kind([3]))).toEqual([0, 1, 2, 2, 3]);
  });

  test("carrion counts only for those that eat nothing else", () => {
    expect(levelsOf(kind([]), kind([0], [2]), kind([1]), kind([], [2]))).toEqual([0, 1, 2, 3]);
  });

  test("many kinds keep apart, and every link has a curve", () => {
    const layout = layOut(Array.from({ length: 26 }, (_, at) => kind(at < 6 ? [] : [at % 6, at, 31 - at])));
    for (const one of layout.nodes) {
      const near = layout.nodes.filter(({ x, y }) => Math.hypot(x - one.x, y - one.y) < 55);
      expect(near).toEqual([one]);
      for (const other of layout.nodes) expect(curveOf(one, other, layout)).not.toContain("NaN");
    }
  });
});

describe("extinctions", () => {
  const loss = (kind: number, tick: number): News => ({
    tick,
    time: tick,
    topic: "extinction",
    kind,
    text: "",
  });

  test("each is news once", () => {
    const watch = new ExtinctionWatch();
    expect(watch.hear([loss(0, 5)], [0, 9])).toEqual([loss(0, 5)]);
    expect(watch.hear([loss(0, 5), loss(1, 8)], [0, 0])).toEqual([loss(1, 8)]);
    expect(watch.hasComebacks).toBe(false);
  });

  test("a species that comes and goes is not news again", () => {
    const watch = new ExtinctionWatch();
    watch.hear([loss(0, 5)], [3]);
    expect(watch.hasComebacks).toBe(true);
    expect(watch.hear([loss(0, 5), loss(0, 9)], [0])).toEqual([]);
  });
});
