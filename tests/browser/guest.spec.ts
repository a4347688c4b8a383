// The page on other screens, in another page, and behind a poor network.

import { expect } from "@playwright/test";
import { test, Visitor } from "./visitor";

test("without depth textures it plays at Low, whatever the setting", async ({ visitor, page }) => {
  page.on("dialog", (dialog) => visitor.complaints.push(dialog.message()));
  await page.addInitScript(() => {
    localStorage.setItem("surefoot/settings", "quality = 'lowest'");
    const get: (name: string) => unknown = WebGLRenderingContext.prototype.getExtension;
    Object.assign(WebGLRenderingContext.prototype, {
      getExtension(this: WebGLRenderingContext, name: string) {
        return name === "WEBGL_depth_texture" ? null : get.call(this, name);
      },
    });
  });
  await visitor.open("#play=lab");
  await expect(visitor.notice).toContainText("Low");
  await visitor.walk("s", (feet) => feet.z > 1);
});

test("in an article it waits for a click, and lets the article scroll", async ({ visitor, page }) => {
  const article = `<p style="height: 100px"></p><iframe src="./#play=lab" width="700" height="280"></iframe>
    <p style="height: 3000px"></p>`;
  await page.route("**/article", (route) => route.fulfill({ contentType: "text/html", body: article }));
  await page.goto(`${visitor.site}article`);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("#curtain")).toBeHidden();
  await expect(frame.locator("#hint")).toHaveText("Click the game to play.");
  await expect(page.locator("iframe")).not.toBeFocused();
  await frame.locator("canvas").click();
  await expect(frame.locator("#hint")).toContainText("The game has the keys");
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("a phone is told that it needs a keyboard, and plays if it has one", async ({ visitor, browser }) => {
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });
  const phone = new Visitor(page, visitor.site);
  await page.goto(phone.site);
  await expect(page.locator("#curtain")).toContainText("needs a keyboard");
  expect(await page.locator("header").evaluate((bar) => bar.scrollHeight)).toBe(40);
  await page.keyboard.press("a");
  await phone.sees({ isOnTitle: true });
  await page.close();
});

test("a download that fails or hangs is advised to reload", async ({ visitor, page }) => {
  for (const file of ["main.js", "game.wasm"]) {
    await page.route(`**/${file}`, (route) => route.abort());
    await page.goto(visitor.site);
    await expect(page.getByText(/reload the page/i).filter({ visible: true })).toHaveCount(1);
    await page.unrouteAll();
  }
  await page.route("**/game.wasm", () => {});
  await page.goto(visitor.site);
  await expect(page.getByText(/reload the page/i)).toBeVisible();
  expect(visitor.complaints.splice(0).filter((text) => !text.includes("ERR_FAILED"))).toEqual([]);
});

test("all that the page loads is in one folder, named for the build", async ({ visitor, page }) => {
  const folders = new Set<string>();
  page.on("request", (request) => folders.add(new URL(".", request.url()).pathname));
  await visitor.open("#edit");
  expect([...folders]).toEqual(["/game/", expect.stringMatching(/^\/game\/[0-9a-f]{12}\/$/)]);
});

test("a notice covers none of the game, and the editor's buttons keep to one row", async ({ visitor, page }) => {
  await page.setViewportSize({ width: 1100, height: 500 });
  await visitor.open("#play=nowhere&edit");
  await expect(visitor.notice).toBeVisible();
  const edges = (selector: string) => page.locator(selector).evaluate((it) => it.getBoundingClientRect().toJSON());
  expect((await edges("#notice")).top).toBeGreaterThanOrEqual((await edges("canvas")).bottom);
  expect((await edges("#delete")).top).toBe((await edges("#new")).top);
  expect((await edges("#delete")).right).toBeLessThan(1100);
  await visitor.editor.click();
  await page.keyboard.press("ControlOrMeta+f");
  await expect(page.locator(".cm-search label").first()).toHaveCSS("font-size", "13px");
});

test("in Safari a draft comes with a word about its seven days", async ({ visitor, page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
  await visitor.open("#edit");
  await visitor.click("New");
  await expect(page.locator("#standing")).toContainText("seven days");
});
