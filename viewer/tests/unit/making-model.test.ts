import { describe, expect, test } from "vitest";
import { mapEdits, resized, sourceOf, switchSource } from "../../src/making/map/sources";
import { overlay, valueAt, withValue } from "../../src/making/model/json";
import { forgetName, impliedList, namesFor, objectionTo } from "../../src/making/model/names";
import { copyOf, freshLook, freshPart, modelsIn } from "../../src/making/model/recipes";
import { placeOf, readSchema, type Schema, settingIn } from "../../src/making/model/schema";
import { placeholderOf, readQuantity } from "../../src/making/model/values";
import type { Json } from "../../src/protocol";

const MEADOW: Json = {
  plants: { clover: { founders: 200 } },
  biomes: { meadow: { natives: { rabbit: 2 } } },
  animals: {
    fox: { founders: 300, eats: ["rabbit", "clover"] },
    rabbit: { founders: 60, eats: ["clover"], speed: 3, founder_area: { radius: 1 } },
    lion: false,
  },
};

describe("tables", () => {
  test.each(["__proto__", "constructor", "a.b"])("take %s as an ordinary name", (name) => {
    expect(valueAt({}, [name])).toBeUndefined();
    const changed = withValue({}, [name, "speed"], 2);
    expect(JSON.stringify(changed)).toBe(`{"${name}":{"speed":2}}`);
    expect(JSON.stringify(overlay(changed, changed))).toBe(JSON.stringify(changed));
    expect(withValue(changed, [name], null)).toEqual({});
  });

  test("keep their settings when switched on again", () => {
    expect(overlay({ packs: { limit: 4 }, thirst: {} }, { packs: true, thirst: false })).toEqual({
      packs: { limit: 4 },
      thirst: false,
    });
  });
});

test.each([
  ["4.5", 4.5],
  [" -1e3 ", -1000],
  ["20,000", 20000],
  ["0,500", "0,500"],
  ["160s", "160s"],
  ["0x10", "0x10"],
  ["1e999", "1e999"],
  ["", null],
])("%j is sent as %j", (typed, value) => expect(readQuantity(typed)).toBe(value));

describe("the schema", () => {
  const time: Schema = { $ref: "#/$defs/Time" };
  const root = readSchema({
    properties: {
      life: { anyOf: [time, { type: "boolean" }], default: 750 },
      age: { anyOf: [{ anyOf: [time, { type: "array", items: time, maxItems: 2 }] }, { type: "null" }] },
      tick: { anyOf: [time, { type: "null" }], description: "A tick. By default 0.2\nseconds. More." },
      gait: { oneOf: [{ const: "glide", description: "Freely." }, { enum: ["step"] }] },
      genes: {
        type: ["object", "boolean"],
        additionalProperties: { properties: { effects: { type: "object", additionalProperties: time } } },
      },
    },
    $defs: { Time: { title: "time", description: "a time", type: ["number", "string"] } },
  });
  const quantity = { type: "quantity", measure: "time", takes: "a time" };

  test("gives each setting a form", () => {
    expect(settingIn(root, "life")).toMatchObject({ form: quantity, canBeOff: true, standard: 750 });
    expect(settingIn(root, "age")?.form).toEqual({ type: "pair", of: quantity });
    expect(settingIn(root, "gait")?.form).toMatchObject({
      options: [{ help: "Freely." }, { value: "step" }],
    });
    expect(settingIn(root, "genes")?.form.type).toBe("roster");
  });

  test("tells a default that only the help gives", () => {
    expect(placeholderOf(settingIn(root, "tick") ?? root)).toBe("0.2 seconds");
  });

  test("places a fault at the nearest setting", () => {
    expect(placeOf(root, ["genes", "a.b", "effects", "speed"])).toEqual(["genes", "a.b", "effects"]);
    expect(placeOf(root, ["genes", "a", "efects"])).toEqual(["genes", "a"]);
    expect(placeOf(root, ["age", "1"])).toEqual(["age"]);
  });
});

describe("names", () => {
  test("on offer leave out what is removed", () => {
    expect(namesFor(MEADOW, ["animals", "fox", "eats"])).toEqual(["clover", "rabbit"]);
    expect(impliedList(MEADOW, ["animals", "rabbit", "flees"])).toEqual(["fox"]);
  });

  test("are shared by all kinds", () => {
    expect(objectionTo(MEADOW, ["animals"], "clover")).toContain("taken");
    expect(objectionTo(MEADOW, ["animals"], "lion")).toBeNull();
  });

  test("go from every list with their species", () => {
    expect(forgetName(MEADOW, ["animals", "rabbit"])).toEqual([
      { path: ["biomes", "meadow", "natives", "rabbit"], value: null },
      { path: ["animals", "fox", "eats"], value: ["clover"] },
    ]);
  });
});

describe("what is added", () => {
  test("copies a grazer, and starts all over the world", () => {
    expect(modelsIn(MEADOW, "animals")).toEqual(["rabbit", "fox"]);
    expect(copyOf(MEADOW, MEADOW, ["animals", "rabbit"])).toEqual({
      founders: 30,
      eats: ["clover"],
      speed: 3,
    });
  });

  test("looks as its name says", () => {
    expect(freshLook("animals", "Polar bears", []).shape).toBe("bear");
  });

  test("acts on the trait that a gene is named after, and otherwise on none", () => {
    const traits = ["speed", "breeding.gestation"];
    expect(freshPart({ speed: 3 }, "genes", "speed", traits).founder_alleles).toEqual([-0.3, 0.3]);
    expect(freshPart({}, "genes", "gestation", traits).effects).toEqual({ "breeding.gestation": 1 });
    expect(freshPart({}, "genes", "spots", traits).effects).toEqual({});
  });
});

describe("maps", () => {
  test("keep a grid's cells and lose its joined edges on becoming an island", () => {
    const flat = { map: { shape: "flat", edges: "wrap" } };
    expect(switchSource(flat, flat, "island")).toEqual(
      mapEdits({ shape: "island", edges: "walls", cell: 1 }),
    );
  });

  test("blank out tiles that may be inherited", () => {
    const merged = { map: { tiles: "~~~\n~.~\n", cell: 1 } };
    expect(sourceOf(merged)).toBe("tiles");
    expect(switchSource(merged, { extends: "sea" }, "island")).toEqual(mapEdits({ tiles: "", size: [3, 2] }));
  });

  test("keep their proportions", () => {
    expect(resized([1100, 700], 550)).toEqual([550, 350]);
    expect(resized(800, 400)).toBe(400);
  });
});
