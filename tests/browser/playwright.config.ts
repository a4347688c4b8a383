// The page's tests run in the system's Chromium and Firefox, or in those that CHROMIUM and FIREFOX name. They need
// `src/web/build` and `cargo build` to have run, and Firefox needs a display for WebGL.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

function find(program: string): string {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export default defineConfig({
  outputDir: "../../target/browser-tests",
  workers: 1,
  reporter: "list",
  // These are how long a test may wait before it gives up. They are no measure of speed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { viewport: { width: 860, height: 400 } },
  projects: [
    {
      name: "chromium",
      testIgnore: "firefox.spec.ts",
      use: {
        launchOptions: {
          executablePath: process.env.CHROMIUM ?? find("chromium"),
          args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
        },
      },
    },
    {
      name: "firefox",
      testMatch: "firefox.spec.ts",
      use: {
        browserName: "firefox",
        // A Firefox as it is shipped, over WebDriver BiDi.
        channel: "moz-firefox",
        headless: false,
        launchOptions: { executablePath: process.env.FIREFOX ?? find("firefox-esr") },
      },
    },
  ],
});
