import { setFounders, visit } from "../classroom";
import { file, hill, MEADOW } from "../meadow";
import { expect, test } from "../site";

const WITH_FOX = `${MEADOW}genes = { size = {}, sight = {}, view = {} }
hunger.drain = 0.07
[animals.fox]
founders = 4
eats = ["rabbit"]
[biomes.low]
heights = [0, 5]
`;

async function edit(viewer, text = WITH_FOX) {
  viewer.write("meadow.toml", text);
  await viewer.open("meadow.toml --seed 1 --paused --record none");
  await viewer.openDialog("Edit");
  await viewer.button("rabbit", viewer.dialog).click();
}

async function saved(viewer) {
  return String((await viewer.download(() => viewer.button("Save", viewer.dialog).click())).bytes);
}

test("a gene's name counts in any case, a double click removes one, and a removal says what else it changed", async ({
  viewer,
}) => {
  const { dialog } = viewer;
  await edit(viewer);
  await viewer.button("Genes", dialog).click();
  await viewer.button("Remove sight", dialog).dblclick({ delay: 150 });
  await dialog.getByLabel("Name of the new gene").fill("Speed");
  await viewer.button("Add gene", dialog).click();
  const { written } = await viewer.ask({ type: "draft", text: await saved(viewer), edits: [] });
  const { genes } = written.animals.rabbit;
  expect([Object.keys(genes).sort(), genes.Speed.effects]).toEqual([["Speed", "size", "view"], { speed: 1 }]);
  await viewer.button("Remove rabbit", dialog).click();
  await expect(dialog).toContainText("was also taken out of fox.eats (now empty)");
});

test("what counts only at the start is refused by Apply, and warned of in an event", async ({ viewer }) => {
  await edit(viewer);
  for (const text of [
    WITH_FOX.replace("[0, 5]", "[0, 9]"),
    WITH_FOX.replace("founders = 4", "founders = 4\nfounder_age = 9"),
  ]) {
    await expect(viewer.ask({ type: "apply", text })).rejects.toThrow("counts only when a world is made");
  }
  expect((await viewer.status()).commands).toBe(0);
  await viewer.button("Text", viewer.dialog).click();
  await viewer.dialog
    .locator("textarea")
    .fill(`${WITH_FOX}[events.rise]\nat = 5\nset.biomes.low.heights = [0, 9]\n`);
  await expect(viewer.dialog.getByRole("status", { name: "Check" })).toContainText(/Warning/);
  const { warnings } = await viewer.ask({ type: "draft", text: await saved(viewer), edits: [] });
  expect(JSON.stringify(warnings)).toContain("only when the world is made");
});

test("founders that all start on one spot are announced", async ({ viewer }) => {
  const onTheTop = `${MEADOW.replace("founders = 20", 'habitat = ["top"]\nfounders = 200')}[biomes.top]\nheights = [29, 99]\n`;
  viewer.write("hill.asc", hill());
  await edit(viewer, onTheTop.replace("lakes = 2", 'file = "hill.asc"'));
  await viewer.page.keyboard.press("Escape");
  await viewer.openDialog("Map");
  await expect(viewer.dialog).toContainText("since the map has hardly any of their habitat");
});

test("a reload keeps Undo, a value just typed and a section that is off", async ({ page, viewer }) => {
  const { dialog } = viewer;
  await edit(viewer);
  await dialog.getByLabel("Hunger on").click();
  await expect(viewer.button("Undo", dialog)).toBeEnabled();
  await dialog.getByLabel("Founders", { exact: true }).fill("77");
  await page.reload();
  await viewer.openDialog("Edit");
  await viewer.button("rabbit", dialog).click();
  await expect(dialog.getByLabel("Founders", { exact: true })).toHaveValue("77");
  await dialog.getByLabel("Hunger on").click();
  expect(await saved(viewer)).toContain("0.07");
  for (let step = 0; step < 3; step++) await viewer.button("Undo", dialog).click();
  expect(await saved(viewer)).toBe(WITH_FOX);
});

test("a value just typed outlives a socket that closes before the page does @firefox", async ({
  page,
  viewer,
}) => {
  const founders = viewer.dialog.getByLabel("Founders", { exact: true });
  await edit(viewer);
  await founders.fill("77");
  await page.reload();
  await viewer.openDialog("Edit");
  await viewer.button("rabbit", viewer.dialog).click();
  await expect(founders).toHaveValue("77");
});

test("every draft that was set aside can be reached, and the map's Undo keeps to the map", async ({
  page,
  viewer,
}) => {
  await viewer.open("wolf-sheep --scale 0.1 --paused --record none");
  await setFounders(viewer, "wolf", "11");
  await page.keyboard.press("Escape");
  await viewer.openDialog("Map");
  await expect(viewer.button("Undo", viewer.dialog)).toBeDisabled();
  await page.keyboard.press("Escape");
  await viewer.openDialog("Edit");
  for (const name of ["second", "third", "fourth"]) {
    await viewer.dialog.getByLabel("Scenario file").setInputFiles(file(`${name}.toml`, MEADOW));
    await expect(viewer.dialog).toContainText(`Edit “${name}”`);
    await viewer.button("Text", viewer.dialog).click();
    await viewer.dialog.locator("textarea").fill(`${MEADOW}# ${name}`);
  }
  await viewer.button("Bring them back").nth(2).click();
  await expect(viewer.dialog).toContainText("Edit “wolf-sheep”");
});

test("a map that the browser cannot keep is said to be so", async ({ page, viewer, site }) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      const request = put.apply(this, given);
      request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
    if (navigator.storage) navigator.storage.persist = async () => (window.askedToLast = true);
  });
  await visit(page, `${site.address}#scenario=gene&still`);
  await viewer.openDialog("Map");
  await viewer.dialog.getByLabel("Elevation file", { exact: true }).setInputFiles(file("hill.asc", hill()));
  await expect(page.getByText("could not keep hill.asc").first()).toBeAttached();
  expect(await page.evaluate(() => window.askedToLast)).toBe(true);
});

test("every mistake is marked, and not only the first", async ({ viewer }) => {
  await edit(viewer);
  await viewer.button("Text", viewer.dialog).click();
  await viewer.dialog.locator(".toml textarea").fill(`${MEADOW}sihgt = 3\nspeed = "fast"\n`);
  await expect(viewer.dialog.locator(".marked.is-error")).toHaveCount(2);
});

test("the same mistake in two species is marked in both", async ({ viewer }) => {
  await viewer.open("gene --paused --record none");
  await viewer.openDialog("Edit");
  await viewer.button("Text", viewer.dialog).click();
  const fox = '[animals.fox]\nfounders = 3\neats = ["rabit"]\n';
  await viewer.dialog.locator(".toml textarea").fill(MEADOW.replace('"clover"', '"clovr"') + fox);
  await expect(viewer.dialog.locator(".marked.is-error")).toHaveCount(2);
});
