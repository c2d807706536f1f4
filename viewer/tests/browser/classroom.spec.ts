import { codeOf, experimentOnWolves, visit } from "../classroom";
import { expect, test } from "../site";

const SAME_EXPERIMENT =
  "experiment wolf-sheep --vary animals.wolf.founders=500,20 --until 40 --replicates 5 --seed 3";

/** The rows of the command's table, with its arms named as the page names them. */
function commandLineRows(viewer) {
  const lines = viewer.command(SAME_EXPERIMENT).split("Animals\n")[1].trimEnd().split("\n");
  return lines.map((line) => line.replace("animals.wolf.founders=500", "control").trim().split(/ {2,}/));
}

const filled = (rows) => rows.map((row) => row.filter(Boolean));

test("an experiment in workers gives the command line's figures, offline too @firefox", async ({
  page,
  viewer,
  site,
  browserName,
}) => {
  await visit(page, `${site.address}#scenario=wolf-sheep&still`);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  site.stop();
  await page.reload();
  expect(filled(await experimentOnWolves(viewer))).toEqual(commandLineRows(viewer));
  await expect(viewer.dialog.getByRole("img", { name: "wolf: fewer than in the control" })).toBeVisible();
  if (browserName === "firefox") return; // Playwright sees no downloads there.
  const csv = await viewer.download(() => viewer.button("CSV of the bands").click());
  expect(csv.bytes.toString()).toContain("\r\nwolf,,control,0,500,500,500\r\n");

  await viewer.dialog.getByLabel("Change it to").fill("plenty");
  await viewer.button("Run", viewer.dialog).click();
  await expect(viewer.dialog.getByRole("alert")).toContainText("animals.wolf.founders: ");

  await viewer.dialog.getByLabel("Change it to").fill("30");
  await viewer.dialog.getByLabel("Length").fill("1000000");
  await viewer.button("Run", viewer.dialog).click();
  await expect.poll(() => page.workers().length).toBeGreaterThan(1);
  await viewer.button("Stop", viewer.dialog).click();
  await expect.poll(() => page.workers().length).toBe(1);

  await page.reload();
  await viewer.openDialog("Experiment");
  await expect(viewer.dialog).toContainText("animals.wolf.founders at 20 against 500, over 5 seeds");
});

test("a served experiment gives them too, with no worker", async ({ page, viewer }) => {
  await viewer.open("wolf-sheep --paused --record none");
  page.on("worker", () => expect.soft("a worker").toBeNull());
  expect(filled(await experimentOnWolves(viewer))).toEqual(commandLineRows(viewer));
});

test("three designs are ranked alike in any order, and one over budget is refused", async ({
  page,
  viewer,
  site,
}) => {
  await visit(page, `${site.address}#scenario=gene&still`);
  const { dialog } = viewer;
  await viewer.openDialog("Contest");
  const design = async (name, points, field) => {
    const before = await dialog.getByRole("textbox", { name: field }).inputValue();
    for (const [at, slider] of (await dialog.getByRole("slider").all()).entries())
      await slider.fill(`${points[at]}`);
    await dialog.getByLabel("Name").fill(name);
    const entry = async () => (await viewer.ask({ type: "lineUp", pasted: await text() })).entries[0]?.name;
    const text = () => dialog.getByRole("textbox", { name: field }).inputValue();
    await expect.poll(entry).toBe(name);
    expect(await text()).not.toBe(before);
    return text();
  };
  await expect(dialog.getByRole("slider")).toHaveCount(6);
  const link = await design("=Even <b>", [4, 4, 4, 4, 4, 4], "Link");
  await dialog.getByRole("slider", { name: "Speed" }).fill("6");
  await expect(dialog.getByRole("alert")).toContainText("26 points, which is 2 over the budget of 24");
  await expect(dialog.getByRole("textbox", { name: "Code" })).toHaveValue("");
  const codes = [
    await design("Sprinter", [10, 6, 2, 2, 2, 2], "Code"),
    await design("Idler", [0, 0, 0, 0, 0, 0], "Code"),
  ];
  const cheat = codeOf({
    name: "Cheat",
    shape: "lion",
    colour: "#ff0000",
    points: { speed: 10, sight: 10, care: 10 },
  });

  const ranking = async () => {
    await dialog.getByLabel("Seeds").fill("6");
    await dialog.getByLabel("Drawn from seed").fill("1");
    await viewer.button("Run the contest").click();
    await expect(viewer.button("Stop")).toBeVisible();
    await expect(viewer.button("Stop")).toBeHidden();
    return (await viewer.download(() => viewer.button("CSV of the ranking").click())).bytes.toString();
  };
  await viewer.button("Hold a contest").click();
  await dialog.getByLabel("Paste the codes").fill(`Ada\t${link}\n${cheat}\n${codes.join("\n")}`);
  await expect(dialog.getByRole("list", { name: "Entries" })).toContainText("3 entries");
  await expect(dialog.getByRole("alert")).toHaveText(
    "Line 2: “Cheat” spends 30 points, which is 6 over the budget of 24.",
  );
  const first = await ranking();
  await expect(dialog.getByRole("row").last()).toContainText(/^33 Idler\d.* \(.* to .*\)0/);
  expect(first).toContain(",'=Even <b>,");

  // The link, opened by the teacher, joins the list.
  await dialog.getByLabel("Paste the codes").fill(codes.toReversed().join(" "));
  await visit(page, `${link}&still`);
  await expect(dialog.getByRole("list", { name: "Entries" })).toContainText("3 entries");
  expect(await ranking()).toBe(first);
  await viewer.button("Watch one run").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The species contest");
});

test("a lesson can be done by keyboard alone, and its answers are kept", async ({ page, viewer, site }) => {
  await visit(page, `${site.address}#scenario=gene&still`);
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    for (let presses = 0; !(await target.evaluate((own) => own === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press("Tab");
    }
  };
  const press = async (target, key = "Enter") => {
    await tabTo(target);
    await page.keyboard.press(key);
  };
  await press(viewer.button("Lessons"));
  await press(viewer.dialog.getByRole("button", { name: "Drift against selection" }));
  await expect(viewer.button("Predict first")).toBeDisabled();
  expect((await viewer.status()).tick).toBe(0);
  await press(page.getByRole("radio", { name: "Everywhere" }), "Space");
  await press(viewer.button("Start"));
  await tabTo(page.getByLabel("How does the mainland's line differ"));
  await page.keyboard.type("It is smooth, and rises. Wasd?");
  await expect(page.getByRole("img", { name: "The good allele gene in each species" })).toBeVisible();

  await page.reload();
  await expect(page.getByRole("radio", { name: "Everywhere" })).toBeChecked();
  if ((await viewer.status()).tick === 0) await viewer.ticks(1);
  const saved = await viewer.download(() => press(viewer.button("Save my answers")));
  expect(saved.bytes.toString()).toMatch(/Everywhere\n\n1\. .*\nIt is smooth, and rises\. Wasd\?/);
});

test.describe("on a small touch screen", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true });

  test("every dialog can be opened, fits, and can be closed", async ({ page, viewer, site }) => {
    await visit(page, `${site.address}#scenario=lesson-cycles&still`);
    for (const name of ["Lessons", "Experiment", "Contest", "Share"]) {
      await viewer.button(name).tap();
      await expect(viewer.dialog.getByRole("button").nth(1)).toBeVisible();
      const excess = (element) => element.scrollWidth - element.clientWidth;
      expect(
        [await viewer.dialog.locator("> div").evaluate(excess), await page.locator("html").evaluate(excess)],
        name,
      ).toEqual([0, 0]);
      await viewer.button("Close", viewer.dialog).tap();
    }
    await page.getByRole("radio").first().tap();
    await viewer.button("Start").tap();
    await expect(viewer.button("Pause")).toBeVisible();
  });
});
