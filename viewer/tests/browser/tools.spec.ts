import { MEADOW } from "../meadow";
import { expect, test } from "../viewer";

test("a tool refuses what it cannot do, acts once on a double click, and takes back its refusal", async ({
  page,
  viewer,
}) => {
  viewer.write("meadow.toml", MEADOW);
  await viewer.open("meadow.toml --seed 1 --paused --record none");
  const { x, y } = await viewer.approach("rabbit", 60);
  const rabbits = async () => (await viewer.status()).counts[0];
  await viewer.button("Release").click();
  for (const [at, count] of ["0", "-5", "200000"].entries()) {
    await page.getByLabel("How many").fill(count);
    await page.mouse.click(x + 10 * (at + 1), y);
    await expect(page.getByText("must be a whole number from 1")).toBeVisible();
  }
  expect(await rabbits()).toBe(20);
  await page.getByLabel("How many").fill("7");
  await page.mouse.dblclick(x, y);
  await expect(page.getByText("must be a whole number from 1")).toBeHidden();
  expect(await rabbits()).toBe(27);
  await viewer.button("Do it everywhere").dblclick();
  await expect.poll(rabbits).toBe(34);

  const atSea = { release: { species: "clover", count: 3, area: { centre: [1, 1], radius: 1 } } };
  await expect(viewer.ask({ type: "intervene", command: atSea })).rejects.toThrow("no ground for clover");
});

test("a box counts all that is in it", async ({ page, viewer }) => {
  await viewer.open("wolf-sheep --scale 0.4 --seed 1 --paused --record none");
  await viewer.draw();
  const { x, y, width, height } = await page.getByRole("application").boundingBox();
  await viewer.button("Select with a box").click();
  await page.mouse.move(x + 70, y + 1);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + height - 1);
  await page.mouse.up();
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText(
    /600 in the box\s*sheep\s400 · wolf\s200/,
  );
});

test("the order of turns leaves the tools free", async ({ page, viewer }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await viewer.open("evosim-sea --seed 1 --paused --record none");
  const turns = await page.getByRole("region", { name: "Order of turns" }).boundingBox();
  const tools = await page.getByRole("toolbar", { name: "Tools" }).boundingBox();
  expect(turns.x).toBeGreaterThanOrEqual(tools.x + tools.width);
  await viewer.button("Cull").click();
  await expect(page.getByRole("region", { name: "Order of turns" })).toBeHidden();
});

test("a branch from before a command at the start is without it", async ({ page, viewer }) => {
  viewer.write("meadow.toml", MEADOW);
  const untouched = viewer.run("meadow.toml --seed 1 --until 1 --record none");
  await viewer.open("meadow.toml --seed 1 --paused");
  await viewer.ask({ type: "intervene", command: { cull: { species: "rabbit", share: 0.5 } } });
  await viewer.ticks(5);
  const treated = (await viewer.status()).digest;
  const goBack = async () => {
    await page.getByRole("tab", { name: "Events" }).click();
    await page.getByRole("button", { name: /^Intervention/ }).click();
    await expect.poll(async () => (await viewer.status()).counts[0]).toBe(20);
  };
  await goBack();
  await viewer.ticks(5);
  expect((await viewer.status()).digest).toBe(treated);
  await goBack();
  await viewer.button("Branch").click();
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await viewer.ticks(5);
  expect((await viewer.status()).digest).toBe(untouched.digest);
});

test("the dead have their genes, and in a stored run their story", async ({ page, viewer }) => {
  viewer.write("meadow.toml", `${MEADOW}genes.speed.founder_alleles = [-1, 1]\nlifespan = 20\n`);
  viewer.run("meadow.toml --seed 1 --until 25");
  const inspector = page.getByRole("region", { name: "Inspector" });
  const inspectFirst = async () => {
    await page.evaluate(() => {
      ecotone.state.selected.value = { type: "thing", kind: 0, id: 1 };
    });
    await expect(inspector).toContainText(/It died .* at \d/);
    await expect(inspector).toContainText(/speed/i);
    return (await viewer.ask({ type: "inspect", subject: { type: "thing", kind: 0, id: 1 } })).genes;
  };
  await viewer.open("meadow.db");
  const stored = await inspectFirst();
  await viewer.ask({ type: "reset", seed: "1" });
  await viewer.ask({ type: "pause" });
  await viewer.ticks(125);
  await viewer.expectTick((await viewer.status()).tick);
  expect(await inspectFirst()).toEqual(stored);
});

test("a chart's table goes as far as the run, and its bars of deaths are equal in a branch", async ({
  page,
  viewer,
}) => {
  viewer.write("meadow.toml", `${MEADOW}founder_age = [0, 700]\n`);
  viewer.run("meadow.toml --seed 1 --until 300");
  await viewer.open("meadow.db");
  await viewer.ask({ type: "branch" });
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await viewer.ticks(2501);
  await viewer.expectTick(4001);
  const chart = page.getByRole("region", { name: "First chart" });
  const table = async () => {
    await viewer.button("Save", chart).click();
    const { bytes } = await viewer.download(() => viewer.button("CSV table", chart).click());
    return String(bytes)
      .trim()
      .split("\r\n")
      .slice(1)
      .map((line) => line.split(",").map(Number));
  };
  await expect.poll(async () => (await table()).at(-1)[0]).toBe(800.2);
  await chart.getByLabel("Chart", { exact: true }).selectOption("deaths");
  const widths = (await table()).slice(0, -1).map(([from, to]) => (to - from).toFixed(6));
  expect([widths.length > 10, new Set(widths).size]).toEqual([true, 1]);
});

test("nothing is drawn over a tool's settings, however narrow the page", async ({ page, viewer }) => {
  await viewer.open("island --seed 1 --scale 0.2 --paused --record none");
  await page.getByLabel("Colour by").selectOption({ index: 1 });
  await viewer.draw();
  await expect(page.locator(".key")).toBeVisible();
  await viewer.button("Release").click();
  for (const [width, height] of [
    [390, 780],
    [375, 667],
    [520, 780],
    [900, 700],
  ]) {
    await page.setViewportSize({ width, height });
    await viewer.draw();
    const panel = await page.getByRole("form", { name: "Release" }).boundingBox();
    for (const other of await page.locator(".lenses > :visible").all()) {
      expect((await other.boundingBox()).x, `at ${width}`).toBeGreaterThanOrEqual(panel.x + panel.width);
    }
  }
  await page.setViewportSize({ width: 390, height: 780 });
  await page.keyboard.press("Escape");
  await expect(page.getByRole("toolbar", { name: "View" })).toBeVisible();
});
