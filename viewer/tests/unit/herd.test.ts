import { expect, test } from "vitest";
import { decode, encode } from "../../src/link/packet";
import { Herd } from "../../src/scene/herd";

const worldOf = (wraps) => ({ kinds: [{ length: 2 }], ground: { size: [100, 100], wraps } });

/** Each animal is [id, x, heading in 256ths]. */
function frameOf(...animals) {
  const column = (Type, pick) => Type.from(animals, pick);
  const [id, x] = [column(Uint32Array, ([id]) => id), column(Float32Array, ([, x]) => x)];
  const heading = column(Uint8Array, ([, , heading]) => heading ?? 0);
  const [kind, y, size] = [column(Uint16Array, () => 0), x.map(() => 5), x.map(() => 1)];
  return { animals: { id, kind, x, y, heading, size } };
}

function halfWay(wraps, before, after) {
  const world = worldOf(wraps);
  const herd = new Herd(world, after, new Herd(world, before, null, 0, 1), 10, 2);
  herd.advance(11);
  return herd;
}

test("animals are matched by id and glide, and a newborn stands where it is", () => {
  const herd = halfWay(false, frameOf([1, 10], [2, 50]), frameOf([3, 70], [2, 50], [1, 14]));
  expect([...herd.x]).toEqual([70, 50, 12]);
  expect([...herd.effort]).toEqual([0, 0, 1]);
  herd.advance(99);
  expect([...herd.x]).toEqual([70, 50, 14]);
});

test("they take the short way over a wrapped edge and round a turn", () => {
  expect(halfWay(true, frameOf([1, 98]), frameOf([1, 4])).x[0]).toBe(1);
  expect(Math.abs(halfWay(false, frameOf([1, 0, 250]), frameOf([1, 0, 0])).heading[0])).toBeLessThan(0.15);
});

test("a table of a scenario is not taken for a column", () => {
  const message = { merged: { $column: "u8", at: 0, length: 4 } };
  expect(decode(encode(message).buffer)).toEqual(message);
});
