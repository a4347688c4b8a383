// The page's tests run in the system's Chromium, or in the one that CHROMIUM names. They need `src/web/build` and
// `cargo build` to have run.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  outputDir: "../../target/browser-tests",
  workers: 1,
  reporter: "list",
  // These are how long a test may wait before it gives up. They are no measure of speed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 860, height: 400 },
    launchOptions: {
      executablePath: chromium,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    },
  },
});
