// The student's species and the teacher's list, which both outlive the page.

import { ask } from "../../link/client";
import type { Entry } from "../../protocol";
import { closeDialog, dialog, notice } from "../../state";
import { reasonOf } from "../parts";
import { keptSignal } from "../storage";

export const NO_ENTRY: Entry = { name: "", shape: "rabbit", colour: "#56b4e9", points: {} };

export const design = keptSignal("species", NO_ENTRY);
export const pasted = keptSignal("entries", "");
export const tab = keptSignal<"design" | "hold">("contest tab", "design");

/** Adds the entry of a link to the list. */
export async function receiveEntry(code: string): Promise<void> {
  let reason: string;
  try {
    const { entries, refusals } = await ask({ type: "lineUp", pasted: code });
    if (entries.length > 0) {
      if (!pasted.value.includes(code)) pasted.value = `${pasted.value.trimEnd()}\n${code}`.trimStart();
      tab.value = "hold";
      dialog.value = "contest";
      return;
    }
    reason = /^Line \d+: (.*)/.exec(refusals.at(0) ?? "")?.[1] ?? "It holds no code.";
  } catch (error) {
    reason = reasonOf(error);
  }
  notice.value = { text: `This entry cannot be taken. ${reason}`, isFault: true };
}

/** Shows some entries together, in the page's own world. */
export async function watch(arena: string): Promise<void> {
  await ask({ type: "start", name: "contest", text: arena, seed: null });
  closeDialog();
}
