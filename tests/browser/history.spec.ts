// Going between links, drafts and the title loses nothing.

import fs from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { linkTo, REPOSITORY, test, yard } from "./visitor";

test("a link, a draft and a broken draft are all there by the list, the title, Back and a reload", async ({
  visitor,
  page,
}) => {
  const list = page.getByLabel("Level", { exact: true });
  const broken = `${yard("Broken")}oops`;
  await visitor.open("#edit");
  await visitor.click("New");
  await visitor.write(yard("Mine"));
  await visitor.sees({ id: "draft-1", name: "Mine" });
  await visitor.click("New");
  await visitor.write(broken);
  await expect(page.locator("#problems")).toContainText("Line 5");
  await visitor.open(`${linkTo(yard("Theirs"))}&edit`);
  await visitor.sees({ id: "link-1", name: "Theirs" });

  await list.selectOption("draft-1");
  await visitor.sees({ name: "Mine" });
  await visitor.reload();
  await expect(list).toContainText("Theirs (from a link)");
  await expect(list).toContainText("Broken (draft 2)");
  await expect(visitor.notice).toBeHidden();
  await page.goBack();
  await visitor.sees({ id: "link-1", name: "Theirs" });
  await page.goBack();
  await visitor.sees({ id: "draft-2" });
  await expect(visitor.editor).toContainText("oops");
  await page.goForward();
  await visitor.sees({ id: "link-1" });

  // The pause menu's last row leads to the title, where the drafts are over the link.
  await page.locator("canvas").focus();
  await visitor.tap("Escape ArrowUp Enter");
  await visitor.sees({ id: "link-1", isOnTitle: true });
  await visitor.tap("ArrowUp ArrowUp");
  await visitor.sees({ id: "draft-1", isOnTitle: true });
  await visitor.tap("ArrowDown ArrowDown Enter");
  await visitor.sees({ name: "Theirs", isOnTitle: false });
  await page.goBack();
  await visitor.sees({ isOnTitle: true });
  expect(await visitor.stored()).toEqual({ "surefoot/draft-1": yard("Mine"), "surefoot/draft-2": broken });
});

test("a broken draft stays the one being edited, with its controller, and its link says so", async ({
  visitor,
  page,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.open("#play=lab&controller=naive&edit");
  await visitor.sees({ id: "lab" });
  await visitor.click("Copy link");
  await expect(visitor.notice).toContainText("Copied a link to this level");
  await visitor.editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("# more");
  await visitor.click("Copy link");
  await expect(visitor.notice).toContainText("some chats cut off");

  await visitor.write("oops");
  await visitor.click("Copy link");
  await expect(visitor.notice).toContainText("will not play");
  await visitor.reload();
  await visitor.tap("Escape Escape");
  await expect(visitor.editor).toHaveText("oops");
  expect(new URL(page.url()).hash).toBe("#draft=draft-1&controller=naive&edit");
  await visitor.write(yard("Mended"));
  await visitor.sees({ id: "draft-1", name: "Mended", controller: "naive" });
});

test("an address as people type it opens its level, or says what is wrong", async ({ visitor }) => {
  await visitor.open("#controller=minimal");
  await visitor.tap("Enter");
  await visitor.sees({ id: "terraces", isOnTitle: false, controller: "minimal" });
  await visitor.open("#play=lab&controller=naive.");
  await visitor.sees({ id: "lab", controller: "naive" });
  await visitor.open("#Quarry");
  await visitor.sees({ id: "quarry" });
  await visitor.open("#nowhere");
  await expect(visitor.notice).toContainText("names no level");
});

test("a draft's address is not taken for a link, and its number is not used again", async ({ visitor, page }) => {
  await visitor.open("#edit");
  await visitor.click("New");
  await visitor.sees({ id: "draft-1" });
  await visitor.open("#draft=draft-1");
  await expect(visitor.notice).toContainText("your own draft");
  page.once("dialog", (dialog) => dialog.accept());
  await visitor.click("Delete");
  await visitor.sees({ id: "lab" });
  await visitor.click("New");
  await visitor.sees({ id: "draft-2" });
});

test("what release 2's page stored, and a link that it made, open whole", async ({ visitor, page }) => {
  const kept = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "tests/release-2/page.json"), "utf8"));
  await visitor.open();
  await page.evaluate((stored) => Object.assign(localStorage, stored), kept.storage);
  await visitor.reload();
  const text = kept.storage["surefoot/draft-1"];
  for (const fragment of ["#draft=draft-1&edit", `${kept.link}&edit`]) {
    await visitor.open(fragment);
    await visitor.sees({ name: "Старый двор", isOnTitle: false });
    expect((await page.locator(".cm-line").allTextContents()).join("\n")).toBe(text);
  }
  await visitor.sees({ id: "link-1", controller: "raycast" });

  // The game has read the rest if the volume goes on from 60, and a slower run leaves the record alone.
  await visitor.open("#draft=draft-1");
  await visitor.sees({ id: "draft-1", controller: "corrected" });
  await page.locator("canvas").focus();
  await visitor.tap("Escape ArrowDown ArrowDown ArrowDown Enter ArrowLeft Escape Escape");
  await visitor.walk("s", (feet) => feet.z > 9);
  await visitor.tap("KeyR");
  await page.keyboard.down("w");
  await visitor.sees({ wantsTab: false });
  const settings = kept.storage["surefoot/settings"].replace("volume = 60", "volume = 50");
  const stored = await visitor.stored();
  expect(stored).toMatchObject({ ...kept.storage, "surefoot/settings": settings });
  // The record is now also stored under the key of its course.
  const added = Object.keys(stored).filter((key) => !(key in kept.storage));
  expect(added.map((key) => stored[key])).toEqual([kept.storage["surefoot/record-8e2fda3e5d8f9bcd"]]);
});

test("Back to a deleted draft says that it was deleted", async ({ visitor, page }) => {
  await visitor.open("#edit");
  await visitor.click("New");
  await visitor.sees({ id: "draft-1" });
  page.once("dialog", (dialog) => dialog.accept());
  await visitor.click("Delete");
  await visitor.sees({ id: "lab" });
  await page.goBack();
  await expect(page.locator("#notice-text")).toHaveText("That draft has been deleted.");
  await visitor.sees({ id: "lab" });
});
