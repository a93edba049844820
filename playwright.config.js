import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, serviceWorkers: "block" },
});
