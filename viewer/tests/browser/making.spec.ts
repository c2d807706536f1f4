import { file, hill, MEADOW } from "../meadow";
import { expect, test } from "../viewer";

test("a species is edited and another added, the run restarts, and the file keeps its comments", async ({
  page,
  viewer,
}) => {
  viewer.write("meadow.toml", MEADOW);
  await viewer.open("meadow.toml --seed 1 --paused");
  const { dialog } = viewer;
  await viewer.openDialog("Edit");
  await viewer.button("rabbit", dialog).click();
  const founders = dialog.getByLabel("Founders", { exact: true });
  await founders.hover();
  await expect(dialog).toContainText("How many there are at the start");
  await founders.fill("-3");
  await expect(founders).toHaveAttribute("aria-invalid", "true");
  await founders.fill("33");

  await viewer.button("New animal", dialog).click();
  await dialog.getByLabel("Name", { exact: true }).fill("fox");
  await viewer.button("Add animal", dialog).click();
  await dialog.getByRole("group", { name: "Eats" }).getByLabel("rabbit").check();
  await viewer.button("Genes", dialog).click();
  await dialog.getByLabel("Name of the new gene").fill("speed");
  await viewer.button("Add gene", dialog).click();

  const saved = await viewer.download(() => viewer.button("Save", dialog).click());
  expect(saved.name).toBe("meadow.toml");
  expect(String(saved.bytes)).toContain("# Counted in May.\n[animals.rabbit]\nfounders = 33 # an estimate\n");
  await viewer.button("Restart", dialog).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole("tabpanel")).toContainText("fox");
  const [fox] = (await viewer.ask({ type: "world" })).kinds;
  expect(fox.eats).toContain(1);
  expect(fox.measures).toContain("gene: speed");

  viewer.write("saved.toml", saved.bytes);
  const { species, digest } = viewer.run("saved.toml --seed 1 --until 0 --record none");
  expect(species.rabbit.founders).toBe(33);
  await viewer.ask({ type: "seek", tick: 0 });
  await viewer.expectTick(0);
  expect(await viewer.digest()).toBe(digest);
});

test("a bad map gets a plain message, and a good one is previewed and run on", async ({ viewer }) => {
  viewer.write("meadow.toml", MEADOW);
  await viewer.open("meadow.toml --seed 1 --paused");
  await viewer.openDialog("Map");
  const picker = viewer.dialog.getByLabel("Elevation file", { exact: true });
  await picker.setInputFiles(file("cut.asc", hill().slice(0, 2000)));
  await expect(viewer.dialog.getByRole("alert").filter({ hasText: "cut.asc" })).toBeVisible();

  await picker.setInputFiles(file("hill.asc", hill()));
  await expect(viewer.dialog).toContainText("40 × 30 cells of 30 m");
  await expect(viewer.dialog.getByRole("region", { name: "Preview" })).toHaveAttribute("aria-busy", "false");
  await viewer.button("Run on this map").click();
  await expect(viewer.dialog).toBeHidden();
  await viewer.ask({ type: "seek", tick: 0 });
  await viewer.expectTick(0);
  viewer.write("hill.asc", hill());
  expect(await viewer.digest()).toBe(
    viewer.run("meadow.toml --map hill.asc --seed 1 --until 0 --record none").digest,
  );
});

test("a hostile name stays text in every panel, dialog and file", async ({ page, viewer }) => {
  const name = '=<img src=x onerror="window.hacked=1">\'</script>&amp;';
  const quoted = JSON.stringify(name);
  viewer.write(
    "meadow.toml",
    `${MEADOW.replace("animals.rabbit", `animals.${quoted}`).replace('"A meadow"', quoted)}
    genes.${quoted} = { effects.speed = 1, founder_alleles = [0, 1] }
    [animals.__proto__]
    founders = 3
    eats = [${quoted}]`,
  );
  await viewer.open("meadow.toml --seed 1 --paused");
  const expectText = async (place) => {
    await expect(place).toContainText(name);
    await expect(page.locator('img[src="x"]')).toHaveCount(0);
  };
  await viewer.ticks(3);
  await expectText(page.getByRole("heading", { level: 1 }));
  await expectText(page.getByRole("tabpanel"));
  await page.evaluate(() => {
    ecotone.state.layers.value = { ...ecotone.state.layers.value, labels: true, bars: true };
  });
  const { x, y } = await viewer.approach(name, 30);
  await page.mouse.click(x, y);
  await expectText(page.getByRole("region", { name: "Inspector" }));
  await viewer.ask({ type: "intervene", command: { cull: { species: name, share: 1 } } });
  for (const tab of ["Food web", "Events"]) {
    await page.getByRole("tab", { name: tab }).click();
    await expectText(page.getByRole("tabpanel"));
  }
  for (const door of ["Edit", "Runs"]) {
    await viewer.openDialog(door);
    await expectText(viewer.dialog);
    await page.keyboard.press("Escape");
  }

  const chart = page.getByRole("region", { name: "First chart" });
  await viewer.button("Save", chart).click();
  const table = String((await viewer.download(() => viewer.button("CSV table", chart).click())).bytes);
  expect(table).toContain(`,"'${name.replaceAll('"', '""')}`);
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();
});
