import { spawnSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// With none on the path, Playwright uses the one from `npx playwright install chromium`.
const chromium = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout?.trim() || undefined;

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/build-program.ts",
  // The page's estimate uses every core by itself.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions: { executablePath: chromium },
    viewport: { width: 1366, height: 768 },
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 30_000,
  },
});
