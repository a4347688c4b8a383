// The game's menus, as they are drawn in the page.

import { expect } from "@playwright/test";
import { test, yard } from "./visitor";

test.use({ viewport: { width: 1000, height: 450 } });

test("a low title still shows a level's par", async ({ visitor, page }) => {
  await visitor.open();
  const pictures = [];
  for (const par of [11, 11, 22]) {
    await page.evaluate((text) => localStorage.setItem("surefoot/draft-1", text), `${yard("Yard")}par = ${par}`);
    await visitor.reload();
    await visitor.tap("ArrowUp ArrowUp");
    await visitor.sees({ id: "draft-1", isOnTitle: true });
    pictures.push(await page.screenshot({ clip: { x: 0, y: 40, width: 340, height: 410 } }));
  }
  expect(pictures[0].equals(pictures[1])).toBe(true);
  expect(pictures[0].equals(pictures[2])).toBe(false);
});

test("a click picks a row, unless it is the one that gives the game the focus", async ({ visitor, page }) => {
  await visitor.open();
  await visitor.sees({ id: "terraces", isOnTitle: true });
  await page.locator("#share").focus();
  await visitor.feet();
  await page.mouse.click(150, 224);
  await visitor.sees({ id: "quarry", isOnTitle: true });
  await page.mouse.click(150, 198);
  await visitor.sees({ id: "switchback", isOnTitle: false });
});
