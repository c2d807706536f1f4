import { expect, test } from "vitest";
import { Quality } from "../../src/stage/Quality";

function falls(gaps: number[]) {
  const quality = new Quality();
  return gaps.filter((gap) => quality.note(gap)).length;
}

test("quality falls to its last level on a slow machine, and no further", () => {
  expect(falls(Array(20).fill(0.125))).toBe(1);
  expect(falls(Array(1000).fill(0.125))).toBe(3);
});

test("thirty frames a second, stalls and a hidden tab leave it alone", () => {
  expect(falls(Array(1000).fill(1 / 30))).toBe(0);
  expect(falls(Array.from({ length: 1000 }, (_, frame) => (frame % 5 === 0 ? 60 : 1 / 60)))).toBe(0);
});
