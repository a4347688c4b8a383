// The main path, in the system's Firefox or in the one that FIREFOX names. Playwright drives only its own build of that,
// so Puppeteer does it. Firefox needs a display for WebGL.

import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { linkTo, test, yard } from "./visitor";

const firefox = () => process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();

test("play, Tab, an edit, a link and a reload, in Firefox", async ({ site }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox(), headless: false });
  const page = await browser.newPage();
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const view = () => page.evaluate(() => (typeof surefoot === "undefined" ? {} : (surefoot.view() ?? {})));
  const walkBack = async () => {
    await page.keyboard.down("s");
    await page.waitForFunction(async () => ((await surefoot.run({ type: "feet" })) as [number, number, number])[2] > 1);
    await page.keyboard.up("s");
  };

  try {
    await page.goto(`${site}#play=lab&edit`);
    await expect.poll(view).toMatchObject({ id: "lab", isOnTitle: false });
    await walkBack();
    await page.keyboard.press("/");
    await page.keyboard.press("Tab");
    await expect.poll(view).toMatchObject({ controller: "naive" });

    await page.click(".cm-line");
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type(yard("Typed", 0.5));
    await expect.poll(view).toMatchObject({ id: "draft-1", name: "Typed" });
    await page.click("#share");
    await page.waitForSelector("#notice ::-p-text(Copied a link that holds this whole level)");

    await page.reload();
    await expect.poll(view).toMatchObject({ id: "draft-1", name: "Typed", controller: "naive" });
    await page.evaluate((fragment) => location.assign(fragment), linkTo(yard("Linked")));
    await expect.poll(view).toMatchObject({ name: "Linked" });
    await walkBack();
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
