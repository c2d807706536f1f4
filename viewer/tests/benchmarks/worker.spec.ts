import { expect, test } from "../site";

test("how fast the island runs in the worker", async ({ page, viewer, site }) => {
  // Drawing in software would take the worker's core. Frames are still asked for and sent.
  await page.goto(`${site.address}#scenario=island&seed=1&until=0&still`);
  await expect(page.locator("[data-digest]")).toBeVisible();
  await viewer.ask({ type: "speed", speed: null });
  const began = performance.now();
  await viewer.ask({ type: "extend" });
  await expect(page.getByText("planned end")).toBeHidden();
  await page.getByText("planned end").waitFor({ state: "attached", timeout: 280_000 });
  const [seconds, { time }] = [(performance.now() - began) / 1000, await viewer.status()];
  const native = viewer.run("island --seed 1 --threads 1 --record none");
  console.log("| `island`, whole | seconds | times real time |\n|---|--:|--:|");
  for (const [name, own] of [
    ["in the worker", seconds],
    ["natively, in ticks alone", native.step_seconds],
  ]) {
    console.log(`| ${name} | ${own.toFixed(1)} | ${(time / own).toFixed(0)} |`);
  }
});
