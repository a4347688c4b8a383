// What a full storage refuses is stored once there is room.

import { expect, type Page } from "@playwright/test";
import { linkTo, test, type Visitor, yard } from "./visitor";

/** Uses up the browser's real quota. */
function fill(page: Page): Promise<void> {
  return page.evaluate(() => {
    let filler = "";
    for (let step = 2 ** 23; step >= 1; step /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(step));
        filler += "x".repeat(step);
      } catch {
        // A smaller step may still fit.
      }
    }
  });
}

async function record(visitor: Visitor): Promise<string | undefined> {
  const entries = Object.entries(await visitor.stored());
  return entries.find(([key]) => key.startsWith("surefoot/record-"))?.[1];
}

test("a record and a setting are stored as the page closes, if there is room by then", async ({ visitor, page }) => {
  await visitor.open(linkTo(yard("Yard")));
  await visitor.sees({ name: "Yard" });
  await fill(page);
  await visitor.tap("Escape ArrowDown ArrowDown ArrowDown Enter ArrowLeft Escape Escape");
  await page.keyboard.down("w");
  await visitor.sees({ hasMenu: true });
  await page.keyboard.up("w");
  expect(await record(visitor)).toBeUndefined();

  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    localStorage.removeItem("filler");
    location.reload();
  });
  await reloaded;
  expect(await record(visitor)).toContain('level = "Yard"');
  expect((await visitor.stored())["surefoot/settings"]).toContain("volume = 60");
});

test("a draft is stored once there is room, and the warning goes", async ({ visitor, page }) => {
  await visitor.open(`${linkTo(yard("Before"))}&edit`);
  await expect(visitor.editor).toContainText("Before");
  await fill(page);
  await visitor.write(yard("After"));
  await expect(visitor.notice).toContainText("will be lost");
  await expect(page.locator("#standing")).toContainText("Not kept");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await expect(visitor.notice).toBeHidden();
  await expect(page.locator("#standing")).toContainText("Kept");
  expect(await visitor.stored()).toEqual({ "surefoot/draft-1": yard("After") });
});
