import { beforeEach, expect, test, vi } from "vitest";
import * as draft from "../../src/making/draft";
import { overlay, valueAt, withValue } from "../../src/making/model/json";
import type { Draft, Edit, Json } from "../../src/protocol";

/** Stands in for the run, with JSON for TOML. Every scenario inherits a lion. */
async function answer({ text, edits }: { text: string; edits: Edit[] }): Promise<Draft> {
  await new Promise((resolve) => setTimeout(resolve, 2));
  const written = edits.reduce(
    (root: Json, { path, value }) => withValue(root, path, value),
    JSON.parse(text),
  );
  const merged = overlay({ animals: { lion: {} } }, written);
  return { text: JSON.stringify(written), written, merged, error: null, warnings: [], kinds: [], traits: [] };
}

vi.mock("../../src/link/client", () => ({ ask: answer, Refusal: class extends Error {} }));

beforeEach(async () => {
  await draft.open({ name: "first", text: "{}" });
  draft.setAside.value = [];
});

test("quick edits show at once, and reach the text in order", async () => {
  for (let speed = 1; speed <= 9; speed++) {
    draft.change({ path: ["speed"], value: speed }, { path: [`key${speed}`], value: true });
    expect(valueAt(draft.merged.value, ["speed"])).toBe(speed);
    await new Promise((resolve) => setTimeout(resolve, speed % 3));
  }
  await draft.settle();
  expect(Object.keys(JSON.parse(draft.text.value))).toHaveLength(10);
  expect(JSON.parse(draft.text.value).speed).toBe(9);
  expect(draft.isChecking.value).toBe(false);
});

test("an edit that typing overtakes goes into the typed text", async () => {
  draft.change({ path: ["speed"], value: 1 });
  await Promise.resolve();
  draft.retype('{"sight":2}');
  await draft.settle();
  expect(JSON.parse(draft.text.value)).toEqual({ sight: 2, speed: 1 });
});

test("what is inherited is removed with false, in one step that can be undone", async () => {
  draft.change({ path: ["animals"], value: { lion: { speed: 1 }, fox: {} } });
  await draft.remove(["animals", "fox"]);
  await draft.remove(["animals", "lion"]);
  expect(JSON.parse(draft.text.value)).toEqual({ animals: { lion: false } });
  await draft.undo();
  expect(JSON.parse(draft.text.value)).toEqual({ animals: { lion: { speed: 1 } } });
});

test("unsaved edits are set aside for another scenario, and can be brought back", async () => {
  draft.change({ path: ["speed"], value: 1 });
  await draft.open({ name: "second", text: "{}" });
  expect(draft.setAside.value).toEqual([{ name: "first", text: '{"speed":1}' }]);
  await draft.open(draft.setAside.value[0]);
  expect([draft.name.value, draft.text.value, draft.setAside.value]).toEqual(["first", '{"speed":1}', []]);
});
