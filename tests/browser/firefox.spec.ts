// The main path, in Firefox.

import { expect } from "@playwright/test";
import { linkTo, test, yard } from "./visitor";

test("play, Tab, an edit, a link and a reload", async ({ visitor, page }) => {
  await visitor.open("#play=lab&edit");
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  await visitor.walk("s", (feet) => feet.z > 1);
  await visitor.tap("Slash Tab");
  await visitor.sees({ controller: "naive" });

  await visitor.editor.click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(yard("Typed", 0.5));
  await visitor.sees({ id: "draft-1", name: "Typed" });
  await visitor.click("Copy link");
  await expect(visitor.notice).toContainText("Copied a link that holds this whole level");

  await visitor.reload();
  await visitor.sees({ id: "draft-1", name: "Typed", controller: "naive" });
  await page.evaluate((fragment) => location.assign(fragment), linkTo(yard("Linked")));
  await visitor.sees({ name: "Linked" });
  await visitor.walk("s", (feet) => feet.z > 1);
});
