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
    {
      name: "firefox",
      testDir: "tests/browser",
      grep: /@firefox/,
      use: {
        browserName: "firefox",
        // An ordinary Firefox, over WebDriver BiDi. Playwright is held at 1.64, since 1.65.2 and 1.66.1 send
        // `emulation.setMediaFeaturesOverride`, which Firefox 157 does not know.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: process.env.FIREFOX,
          // Playwright turns off updates and telemetry, and these the rest of the background traffic.
          env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
          firefoxUserPrefs: {
            "services.settings.server": "data:,#remote-settings-dummy/v1",
            "network.captive-portal-service.enabled": false,
            "dom.push.connection.enabled": false,
            "browser.region.network.url": "",
            "extensions.systemAddon.update.enabled": false,
            // In place of `emulateMedia`, which does nothing here.
            "ui.prefersReducedMotion": 1,
          },
        },
      },
    },
    { name: "benchmarks", testDir: "tests/benchmarks" },
    { name: "pictures", testDir: "tests/pictures", timeout: 1_800_000 },
  ],
});
