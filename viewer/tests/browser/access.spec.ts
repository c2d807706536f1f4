import AxeBuilder from "@axe-core/playwright";
import { codeOf, experimentOnWolves } from "../classroom";
import { expect, test } from "../site";

test("axe-core finds nothing serious in any panel or dialog", async ({ page, viewer, site }) => {
  const found = [];
  const audit = async (view: string) => {
    const { violations, passes } = await new AxeBuilder({ page }).analyze();
    expect(passes.length, view).toBeGreaterThan(10);
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    found.push(
      ...serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${view}: ${id}: ${html.slice(0, 120)}`)),
    );
  };
  await page.goto(`${site.address}#scenario=island&seed=1&until=50&still`);
  await expect(page.locator("[data-digest]")).toBeVisible();
  await audit("details");
  await viewer.button("Close", viewer.dialog).click();
  await viewer.button("2D").click();
  await viewer.draw();
  await page.keyboard.press("n");
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText("Generation");
  for (const name of ["Inspect", "Species", "Food web", "Events"]) {
    await page.getByRole("tab", { name }).click();
    await audit(name);
  }
  for (const [name, sign] of [
    ["Scenarios", "Wolf-sheep"],
    ["Edit", "rabbit"],
    ["Map", "Generated"],
    ["Lessons", "Overpopulation"],
    ["Contest", "Thrift"],
    ["Share", "Lock it"],
    ["Help", "Controls"],
  ]) {
    await viewer.openDialog(name);
    await expect(viewer.dialog).toContainText(sign);
    await audit(name);
    await page.keyboard.press("Escape");
  }

  await page.goto(`${site.address}#scenario=lesson-drift&still`);
  await page.getByRole("radio").first().check();
  await viewer.button("Start").click();
  await expect(viewer.button("Save my answers")).toBeVisible();
  await audit("lesson");

  const locks = { settings: [["animals", "sheep"]], allBut: false, seed: true, tools: true };
  await page.goto(`${site.address}#scenario=wolf-sheep&code=${codeOf({ results_version: 1, locks })}&still`);
  await viewer.openDialog("Edit");
  await viewer.button("sheep", viewer.dialog).click();
  await expect(viewer.dialog).toContainText("locked");
  await audit("locked form");
  await page.keyboard.press("Escape");
  await experimentOnWolves(viewer);
  await audit("experiment");
  await page.keyboard.press("Escape");

  await viewer.openDialog("Contest");
  await viewer.button("Hold a contest").click();
  const { sparring } = await viewer.ask({ type: "contestRules" });
  await viewer.dialog.getByLabel("Paste the codes").fill([...sparring, "eco1-abc"].join("\n"));
  await viewer.dialog.getByLabel("Seeds").fill("2");
  await viewer.button("Run the contest").click();
  await expect(viewer.dialog.getByRole("table")).toBeVisible();
  await audit("ranking");
  expect(found).toEqual([]);
});

test("the world has a summary in words, and waits for those who ask for less motion", async ({
  page,
  viewer,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.address}#scenario=animal-farm&seed=1&still`);
  const world = page.getByRole("application");
  await expect(world).toHaveAccessibleDescription(/1,024 by 1,024 units\. Paused at 0 s\..* lion: 15\./);
  await viewer.ask({ type: "intervene", command: { cull: { species: "lion", share: 1 } } });
  await viewer.ticks(5);
  await expect(world).toHaveAccessibleDescription(
    /Paused at 1 s\..* lion: died out, from a high of 15 at 0 s\./,
  );
});

test("slow frames lower the drawing's quality, and leave the run alone", async ({ page, viewer, site }) => {
  await page.goto(`${site.address}#scenario=island&seed=1&until=20&still`);
  await expect(page.locator("[data-digest]")).toBeVisible();
  const width = () => page.evaluate(() => ecotone.stage.view.canvas.width);
  const [{ drawCalls }, fullWidth, { digest }] = [await viewer.draw(), await width(), await viewer.status()];
  await page.evaluate(() => {
    for (let frame = 0; frame < 100; frame++) ecotone.stage.noteFrame(0.2);
  });
  expect((await viewer.draw()).drawCalls).toBeLessThan(drawCalls);
  expect(await width()).toBe(Math.floor(fullWidth / 2));
  expect(await viewer.colours()).toBeGreaterThan(100);
  expect((await viewer.status()).digest).toBe(digest);
});
