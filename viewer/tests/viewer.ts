// The real binary, in a folder of its own, and its page in a browser. Any error in the console fails the test.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

const BINARY = process.env.ECOTONE ?? "ecotone";

export class Viewer {
  address = "";
  private process: ChildProcess | null = null;

  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  write(name: string, contents: string | Buffer) {
    writeFileSync(join(this.folder, name), contents);
    return join(this.folder, name);
  }

  /** The summary of `ecotone run`. Arguments are split at spaces. */
  run(options: string) {
    return JSON.parse(this.command(`run ${options} --json`));
  }

  command(words: string) {
    return execFileSync(BINARY, words.split(" "), { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  async serve(options: string, port = "0") {
    const words = ["view", ...options.split(" ").filter(Boolean), "--no-open", "--port", port];
    // A server that is started again keeps the token, so that its page can rejoin it.
    const token = port === "0" ? "" : new URL(this.address).searchParams.get("token");
    const env = { ...process.env, ECOTONE_TOKEN: token };
    const server = spawn(BINARY, words, { cwd: this.folder, stdio: "pipe", env });
    this.process = server;
    let said = "";
    server.stderr.on("data", (text) => {
      said += text;
    });
    this.address = await new Promise((resolve, reject) => {
      server.stdout.once("data", (line) => resolve(String(line).trim()));
      server.once("error", reject).once("close", () => reject(new Error(said)));
    });
  }

  /** The page draws only when `draw` says. */
  async open(options: string) {
    await this.serve(options);
    await this.page.goto(`${this.address}#still`);
    await expect(this.page.getByRole("timer")).toBeVisible();
  }

  async stop() {
    if (this.process?.exitCode === null && this.process.kill("SIGINT")) await once(this.process, "exit");
  }

  ask(request: object) {
    return this.page.evaluate((request) => ecotone.ask(request), request);
  }

  draw() {
    return this.page.evaluate(() => ecotone.drawFrame());
  }

  /** The run's own word, whatever the page has heard so far. */
  async status() {
    const look = { type: "look", focus: [0, 0], labels: false };
    return this.page.evaluate(async (look) => (await ecotone.ask(look)).status, look);
  }

  async ticks(count: number) {
    await this.page.evaluate(
      (length) => Promise.all(Array.from({ length }, () => ecotone.ask({ type: "tick" }))),
      count,
    );
  }

  button(name: string, within: Page | Locator = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  get dialog() {
    return this.page.getByRole("dialog");
  }

  async openDialog(name: string) {
    await this.button(name, this.page.getByRole("navigation", { name: "Main" })).click();
  }

  async expectTick(tick: number) {
    await expect(this.page.getByRole("timer")).toHaveAttribute("data-tick", String(tick));
  }

  /** The digest as a user finds it, in the run's details. */
  async digest() {
    await this.page.getByTitle("The run's details").click();
    const digest = await this.dialog.locator("[data-digest]").textContent();
    await this.button("Close", this.dialog).click();
    return digest;
  }

  /** Brings the first animal of a species to the middle, and gives its id and its place on the page. */
  async approach(species: string, span: number) {
    await this.draw();
    return this.page.evaluate(
      ([species, span]) => {
        const { moment, view, overlay } = ecotone.stage;
        const kind = ecotone.state.world.value.kinds.findIndex(({ name }) => name === species);
        const row = moment.frame.animals.kind.indexOf(kind);
        const [x, y] = [moment.herd.x[row], moment.herd.y[row]];
        view.centreOn(x, y, span);
        ecotone.stage.draw();
        const [pixel, { left, top }] = [
          view.project(x, y, moment.herd.length[row] * 0.3),
          overlay.getBoundingClientRect(),
        ];
        return { id: moment.frame.animals.id[row], x: left + pixel.x, y: top + pixel.y };
      },
      [species, span],
    );
  }

  /** How many different colours the world is drawn in, at 5 bits to a channel. */
  colours() {
    return this.page.evaluate(() => {
      const canvas = ecotone.photograph();
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer).map((pixel) => pixel & 0xf8f8f8)).size;
    });
  }

  async download(start: () => Promise<unknown>) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), start()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }
}

export const test = base.extend<{ viewer: Viewer; allowedErrors: RegExp | null }>({
  allowedErrors: [null, { option: true }],
  viewer: async ({ page, allowedErrors }, use, info) => {
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error.stack)));
    mkdirSync(info.outputDir, { recursive: true });
    const viewer = new Viewer(page, info.outputDir);
    await use(viewer);
    await page.close();
    await viewer.stop();
    expect(errors.filter((error) => !allowedErrors?.test(error))).toEqual([]);
  },
});

export { expect };
