import { describe, expect, test } from "vitest";
import { Camera } from "../../src/flat/Camera";
import { Lens } from "../../src/flat/Lens";
import { boardPixels, reliefPixels } from "../../src/flat/patch";
import { Recent } from "../../src/flat/Recent";
import { survey } from "../../src/flat/survey";
import type { Frame, Ground, WorldInfo } from "../../src/protocol";
import { COVER } from "../../src/scene/cover";

/** 16 cells square, and sea wherever the height is negative. */
function groundOf(heightAt: (column: number, row: number) => number, rest: Partial<Ground> = {}): Ground {
  const heights = Float32Array.from({ length: 256 }, (_, cell) => heightAt(cell % 16, Math.floor(cell / 16)));
  const cover = Uint8Array.from(heights, (height) => (height < 0 ? COVER.sea : COVER.land));
  const shape = {
    columns: 16,
    rows: 16,
    size: [160, 160] as [number, number],
    cell: 10,
    wraps: false,
    isLattice: false,
  };
  return { ...shape, heights, cover, biome: new Uint8Array(), biomes: [], seaLevel: 0, ...rest };
}

const cone = (column: number, row: number): number => 5.2 - Math.hypot(column - 8, row - 8);

const WHOLE = { left: 0, top: 0, width: 64, height: 64, across: 4, down: 4 };

describe("the ground", () => {
  test("a level world without biomes is dark", () => {
    const plain = survey(groundOf(() => 1));
    expect(plain.style).toBe("plain");
    expect(Math.max(...boardPixels(plain, WHOLE).subarray(0, 3))).toBeLessThan(50);
  });

  test("the shore agrees with the cover of every cell", () => {
    const { wetness, ground, ocean } = survey(groundOf(cone));
    expect(Array.from(wetness, (own) => own > 0)).toEqual(
      Array.from(ground.cover, (own) => own === COVER.sea),
    );
    expect(ocean).not.toBeNull();
  });

  test("patches meet without a seam", () => {
    const island = survey(groundOf(cone));
    const row = reliefPixels(island, { ...WHOLE, left: 20, top: 30, width: 44, height: 1 });
    expect(row).toEqual(reliefPixels(island, WHOLE).slice(4 * (30 * 64 + 20), 4 * 31 * 64));
  });

  test("a tile takes its biome's colour", () => {
    const biomes: Ground["biomes"] = [{ name: "lava", colour: "#ff0000", current: [0, 0] }];
    const board = survey(groundOf(() => 1, { isLattice: true, biome: new Uint8Array(256), biomes }));
    const [red, green] = boardPixels(board, WHOLE);
    expect(red).toBeGreaterThan(235);
    expect(green).toBeLessThan(10);
  });
});

describe("the camera", () => {
  const cameraOn = (): Camera => {
    const camera = new Camera();
    camera.setGround({ size: [200, 100], cell: 1 });
    camera.resize(800, 600);
    return camera;
  };

  test("shows the whole world until it is moved", () => {
    const camera = cameraOn();
    camera.resize(400, 600);
    expect(camera.pixelX(0)).toBeGreaterThan(0);
    expect(camera.pixelX(200)).toBeLessThan(400);
  });

  test("zooms towards the pointer, even at its limit", () => {
    const camera = cameraOn();
    const [east, south] = camera.pointAt(600, 250);
    camera.zoom(1e9, { x: 600, y: 250 });
    expect(camera.pixelX(east)).toBeCloseTo(600);
    expect(camera.pixelY(south)).toBeCloseTo(250);
  });

  test("magnifies only animals that would be too small to see", () => {
    const magnification = (size: number): number => {
      const lens = new Lens({
        kinds: [{ role: "animal", length: 0.5 }],
        ground: groundOf(cone),
      } as WorldInfo);
      lens.allowFor({ animals: { kind: Uint16Array.of(0), size: Float32Array.of(size) } } as Frame, true);
      return lens.magnification(cameraOn());
    };
    expect(magnification(1)).toBeGreaterThan(3);
    expect(magnification(8)).toBe(1);
  });

  test("cannot lose the map", () => {
    const camera = cameraOn();
    camera.pan(1e6, -1e6);
    expect(camera.centre).toEqual([0, 100]);
  });
});

test("a cache keeps what is in use, and forgets the rest", () => {
  const cache = new Recent<number, string>(10, () => 1);
  for (let key = 0; key < 100; key++) {
    cache.add(key, "kept");
    cache.get(0);
  }
  expect([cache.get(0), cache.get(1), cache.get(99)]).toEqual(["kept", undefined, "kept"]);
});
