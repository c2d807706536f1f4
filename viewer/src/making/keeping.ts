// Keeps the draft, so that it outlives the page. Each tab has a desk of its own, and a new tab gathers them all.

import { effect } from "@preact/signals";
import { askToLast, isLike, keep, recall } from "../classroom/storage";
import { link } from "../link/client";
import type { Edit } from "../protocol";
import * as draft from "./draft";

/** A fifth of what a browser stores for a tab. */
const UNDO_CHARACTERS = 1_000_000;

const SCENARIO = { name: "", text: "" };
const DESK = { ...SCENARIO, savedText: "", shelf: [SCENARIO] };

/** By tab, the latest last: those that have unsaved work. */
function desks(): [string, draft.Desk][] {
  return Object.entries(recall<Record<string, draft.Desk>>("desks", "device", {}) ?? {}).filter(([, desk]) =>
    isLike(desk, DESK),
  );
}

/** One desk with the latest draft, and with all other unsaved work set aside. */
function gathered(all: draft.Desk[]): draft.Desk | undefined {
  const latest = all.at(-1);
  const scenarios = all.flatMap(({ name, text, savedText, shelf }) =>
    text === savedText ? shelf : [...shelf, { name, text }],
  );
  const shelf = [...new Map(scenarios.map((scenario) => [scenario.text, scenario])).values()];
  return (
    latest && {
      ...latest,
      shelf: shelf.filter(({ text }) => text !== latest.text || text === latest.savedText),
    }
  );
}

/** Brings back the draft. If it `belongs` to the run that is about to be shown, that run does not displace it. */
export function keepDraft(belongs: boolean): void {
  const own = recall<{ tab: string; desk: draft.Desk }>("desk", "tab", { tab: "", desk: DESK });
  const [tab, desk] = [
    own?.tab ?? `tab ${Math.random()}`,
    own?.desk ?? gathered(desks().map(([, desk]) => desk)),
  ];
  const traces = recall<draft.Traces>("traces", "tab", { history: [""], edits: [{ path: [""] }] });
  if (desk) draft.restore(desk, own && traces, belongs);
  let edits: Edit[] = [];
  effect(() => {
    const { history, edits: waiting } = draft.traces.value;
    // Firefox closes the socket before it leaves the page, so an edit that fails then must stay stored.
    edits = link.value === "down" ? [...new Set([...edits, ...waiting])] : waiting;
    const steps = Math.max(1, Math.floor(UNDO_CHARACTERS / (draft.text.peek().length + 1)));
    keep("traces", { history: history.slice(-steps), edits }, "tab");
  });
  // A tab that is still open puts its desk back when it is left.
  if (!own) keep("desks", {}, "device");
  const put = (): void => {
    const desk = draft.desk.value;
    const others = desks().filter(([other]) => other !== tab);
    const isSaved = desk.text === desk.savedText && desk.shelf.length === 0;
    if (!isSaved) askToLast();
    keep("desk", { tab, desk }, "tab");
    keep("desks", Object.fromEntries(isSaved ? others : [...others, [tab, desk]]), "device");
  };
  effect(put);
  addEventListener("pagehide", put);
}
