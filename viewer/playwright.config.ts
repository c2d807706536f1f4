import { defineConfig } from "@playwright/test";

// `cargo xtask test` builds the binary, finds a browser, and gives their paths in ECOTONE and CHROMIUM.
export default defineConfig({
  // Without a graphics card WebGL is drawn in software, which takes every core there is.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    viewport: { width: 1366, height: 768 },
    actionTimeout: 90_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"],
    },
  },
  projects: [
    { name: "tests", testDir: "tests/browser" },
    { name: "benchmarks", testDir: "tests/benchmarks" },
    { name: "pictures", testDir: "tests/pictures", timeout: 1_800_000 },
  ],
});
