import { defineConfig } from "@playwright/test";
import which from "which";

export default defineConfig({
  testDir: "test",
  outputDir: "target/test-results",
  reporter: "list",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 40_000 },
  use: {
    viewport: { width: 1200, height: 560 },
    actionTimeout: 40_000,
    launchOptions: { executablePath: which.sync("chromium"), args: ["--disable-quic"] },
  },
});
