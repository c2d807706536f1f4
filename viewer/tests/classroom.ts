// What the classroom's tests share.

import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, type Viewer } from "./viewer";

/** A code as anyone could make it, whatever it holds. */
export function codeOf(contents: unknown) {
  const bits = [...deflateSync(JSON.stringify(contents))].map((byte) => byte.toString(2).padStart(8, "0"));
  const letters = bits.join("").match(/.{1,5}/g);
  return `eco1-${letters.map((five) => "abcdefghijklmnopqrstuvwxyz234567"[Number.parseInt(five.padEnd(5, "0"), 2)]).join("")}`;
}

/** Loads an address afresh, and waits for its run. */
export async function visit(page: Page, address: string) {
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByRole("timer")).toBeVisible();
}

export async function setFounders(viewer: Viewer, species: string, count: string) {
  await viewer.openDialog("Edit");
  await viewer.button(species, viewer.dialog).click();
  await viewer.dialog.getByLabel("Founders", { exact: true }).fill(count);
  await viewer.page.keyboard.press("Tab");
}

/** Runs the experiment of changing the wolves' founders to 20, and gives the cells of its first table. */
export async function experimentOnWolves(viewer: Viewer) {
  const { dialog } = viewer;
  await viewer.openDialog("Experiment");
  await dialog.getByLabel("Part").selectOption({ label: "wolf" });
  await dialog.getByRole("combobox", { name: "Setting" }).selectOption({ label: "Founders" });
  await dialog.getByLabel("Change it to").fill("20");
  await dialog.getByLabel("Length").fill("40");
  // In Firefox, `fill` adds to what a box for numbers holds.
  for (const [label, digit] of Object.entries({ Seeds: "5", "Drawn from seed": "3" })) {
    await dialog.getByLabel(label).press("ControlOrMeta+a");
    await viewer.page.keyboard.type(digit);
  }
  await viewer.button("Run", dialog).click();
  const table = dialog.getByRole("table", { name: "Animals" });
  await expect(table).toBeVisible();
  return table.evaluate(({ rows }) =>
    [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent)),
  );
}

/** Waits until the browser has stored the run as it is now. */
export async function runIsKept(viewer: Viewer) {
  const { link } = await viewer.ask({ type: "share", isWhole: true });
  await expect.poll(() => viewer.page.evaluate(() => history.state?.run)).toEqual(link);
}
