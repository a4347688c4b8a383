// A link is a level.

import { expect } from "@playwright/test";
import { linkTo, test, Visitor, yard } from "./visitor";

test("a copied link opens the same level in a fresh profile", async ({ visitor, page, browser }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.open("#play=lab&controller=raycast&edit");
  await visitor.sees({ id: "lab" });
  const text = yard("Лестница 🐐", 0.25);
  await visitor.write(text);
  await visitor.click("Copy link");
  await expect(visitor.notice).toContainText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.close();

  const friend = new Visitor(await browser.newPage(), visitor.site);
  await friend.open(new URL(link).hash);
  await friend.sees({ name: "Лестница 🐐", controller: "raycast" });
  await friend.click("Edit level");
  expect((await friend.page.locator(".cm-line").allTextContents()).join("\n")).toBe(text);
  expect(await friend.stored()).toEqual({});
  expect(friend.complaints).toEqual([]);
  await friend.page.close();
});

test("a damaged or enormous link is refused, and the game goes on", async ({ visitor }) => {
  const sound = linkTo(yard("Yard"));
  const flipped = sound.slice(0, 40) + (sound[40] === "A" ? "B" : "A") + sound.slice(41);
  for (const [fragment, cause] of [
    [sound.slice(0, -9), "is damaged"],
    [linkTo(Buffer.alloc(500_000_000, "#")), "over the limit of 16 MB"],
    [flipped, "is damaged"],
    ["#play=nowhere", "not one of lab, terraces"],
    ["#level=%%%", "is damaged"],
    ["#play=lab&controller=best", "not one of corrected"],
    [linkTo(Buffer.from([0xff, 0xfe, 0x80])), "is damaged"],
    ["#draft=settings", "does not have"],
  ]) {
    await visitor.open(fragment);
    await expect(visitor.notice).toContainText(cause);
    await visitor.sees({ isOnTitle: true });
  }
  await visitor.open(`${linkTo(`${yard("Vast")}coin = [{ at = [0, 0, 0], repeat = { count = 99999 } }]`)}&edit`);
  await expect(visitor.page.locator("#problems")).toContainText("over the limit of 10000 coins");
  await visitor.open(sound);
  await visitor.sees({ name: "Yard" });
});

test("a name full of markup stays text", async ({ visitor, page }) => {
  const markup = "</title><img src=x onerror=alert(1)><b id=evil>";
  await visitor.open(`${linkTo(yard(markup))}&edit`);
  await expect(page).toHaveTitle(`${markup} · Surefoot`);
  await visitor.write(`${yard(markup)}"${markup}" = 1`);
  await expect(page.locator("#problems")).toContainText(markup);
  await expect(page.locator("#levels")).toContainText(markup);
  await page.locator(".cm-lint-marker-error").hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText(markup);
  await page.locator("#file").setInputFiles({ name: `${markup}.obj`, buffer: Buffer.from(""), mimeType: "text/plain" });
  await expect(visitor.notice).toContainText("<b id=evil>");
  await expect(page.locator("#evil, img[src=x]")).toHaveCount(0);
});
