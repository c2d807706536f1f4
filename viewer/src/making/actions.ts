// What the dialogs' buttons do with the draft: run it, apply it, save it, and take files into it.

import { signal } from "@preact/signals";
import { follow } from "../classroom/links/following";
import { ask, upload } from "../link/client";
import type { Uploaded } from "../protocol";
import { download } from "../saving";
import { closeDialog, dialog } from "../state";
import * as draft from "./draft";
import { switchSource } from "./map/sources";
import { valueAt } from "./model/json";

/** What is being waited for, in words for the user. */
export const task = signal<string | null>(null);
/** The last elevation file that was read. It is a new object whenever a sidecar file joins it. */
export const uploadedMap = signal<Extract<Uploaded, { type: "map" }> | null>(null);

async function perform(what: string, job: () => Promise<void>): Promise<void> {
  if (task.value) return;
  task.value = what;
  draft.message.value = null;
  try {
    await job();
  } catch (error) {
    draft.report(error);
  } finally {
    task.value = null;
  }
}

/** Whether the draft can run. A change that was refused or lost also stands in the way. */
async function isSound(): Promise<boolean> {
  await draft.settle();
  return !draft.message.value?.isFault && !draft.checked.value?.error;
}

export function runScenario(scenario: draft.ScenarioText): Promise<void> {
  return perform("Starting…", async () => {
    await ask({ type: "start", name: scenario.name, text: scenario.text, seed: null });
    closeDialog();
    await draft.open(scenario);
  });
}

export function runDraft(seed: string | null): Promise<void> {
  return perform("Starting…", async () => {
    if (!(await isSound())) return;
    await ask({ type: "start", name: draft.name.value, text: draft.text.value, seed });
    closeDialog();
  });
}

export function applyDraft(): Promise<void> {
  return perform("Applying…", async () => {
    if (!(await isSound())) return;
    await ask({ type: "apply", text: draft.text.value });
    draft.message.value = { text: "The running world now follows these settings.", isFault: false };
  });
}

export async function saveDraft(): Promise<void> {
  await draft.settle();
  const file = `${draft.name.value || "scenario"}.toml`;
  download(file, new Blob([draft.text.value], { type: "application/toml" }));
  draft.savedText.value = draft.text.value;
  // Of a map that was dropped, or came with a link or a stored run, only the name is known.
  const map = valueAt(draft.merged.value, ["map", "file"]);
  const advice = typeof map === "string" && /^[^/\\]+$/.test(map) ? ` Keep ${map} beside it.` : "";
  draft.message.value = { text: `Saved as ${file}.${advice}`, isFault: false };
}

/** Takes files that were picked or dropped, and opens the dialog that suits them. */
export function receive(files: File[]): Promise<void> {
  // A scenario comes first since a map goes into it, and a sidecar must be there when its map is read.
  const isSidecar = (file: File): boolean => /\.(prj|wld|msk|xml|[a-z]{2,4}w)$/i.test(file.name);
  const rank = (file: File): number => (/\.toml$/i.test(file.name) ? 0 : isSidecar(file) ? 1 : 2);
  const ordered = files.toSorted((a, b) => rank(a) - rank(b));
  if (ordered.length === 0) return Promise.resolve();
  if (!["gallery", "editor", "map"].includes(dialog.value ?? "")) {
    dialog.value = rank(ordered[0]) === 0 ? "editor" : "map";
  }
  return perform(`Reading ${ordered.at(-1)?.name}…`, async () => {
    for (const file of ordered) await take(file, await upload(file));
  });
}

async function take(file: File, uploaded: Uploaded): Promise<void> {
  if (uploaded.type === "replay") return follow(uploaded.link);
  if (uploaded.type === "scenario") {
    await draft.open({ name: file.name.replace(/\.[^.]*$/, ""), text: uploaded.text });
  } else if (uploaded.type === "map") {
    await draft.settle();
    uploadedMap.value = uploaded;
    draft.change(...switchSource(draft.merged.value, draft.written.value, "file", uploaded.name));
  } else {
    uploadedMap.value &&= { ...uploadedMap.value };
    draft.message.value = { text: `${file.name} will be used with the map of that name.`, isFault: false };
  }
  dialog.value = uploaded.type === "scenario" ? "editor" : "map";
}
