// The editor beside the game.

import fs from "node:fs";
import { expect } from "@playwright/test";
import { linkTo, test, yard } from "./visitor";

test("an edit shows with the body where it was, and a broken one is marked and mended", async ({ visitor, page }) => {
  await visitor.open(linkTo(yard("Yard")));
  await visitor.sees({ name: "Yard" });
  await visitor.walk("d", (feet) => feet.x > 2);
  await visitor.click("Edit level");
  await visitor.write(yard("Raised", 0.2));
  await visitor.sees({ name: "Raised" });
  expect((await visitor.feet()).y).toBeCloseTo(0.21);
  expect((await visitor.feet()).x).toBeGreaterThan(2);

  await visitor.write(`${yard("Broken", 0.4)}sign = [{ text = "🐐", ta = [0, 0, 0] }]`);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("ta");
  await expect(page.locator("#problems")).toContainText('Line 5: unknown key "ta"; did you mean "at"?');
  await visitor.sees({ name: "Raised" });

  // The floor has risen over the spawn, and over the new coin.
  await visitor.write(`${yard("Mended", 0.4)}coin = [{ at = [9, -1, 9] }]`);
  await expect(page.locator(".cm-lintRange-warning")).toHaveText(["[0, 0, 0]", "[9, -1, 9]"]);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  expect((await visitor.feet()).y).toBeCloseTo(0.41);
});

test("a draft survives a reload, even broken, and no other level or link overwrites it", async ({ visitor, page }) => {
  await visitor.open("#play=lab&edit");
  await visitor.sees({ id: "lab" });
  await visitor.write(yard("Mine"));
  await visitor.sees({ id: "draft-1" });
  await page.keyboard.type("oops");
  await visitor.reload();
  await expect(page.locator("#problems")).toContainText("Line 5");
  await visitor.write(yard("Mine again"));
  await visitor.sees({ id: "draft-1", name: "Mine again" });

  await page.getByLabel("Level", { exact: true }).selectOption("lab");
  await expect(visitor.editor).toContainText("[spawn]");
  await visitor.write(yard("Second"));
  await visitor.sees({ id: "draft-2" });
  await visitor.open(linkTo(yard("Theirs")));
  await expect(visitor.editor).toContainText("Theirs");
  await visitor.write(yard("Third"));
  await visitor.sees({ id: "draft-3" });
  expect(await visitor.stored()).toEqual({
    "surefoot/draft-1": yard("Mine again"),
    "surefoot/draft-2": yard("Second"),
    "surefoot/draft-3": yard("Third"),
  });
});

test("a draft that another tab has changed is not overwritten", async ({ visitor, page }) => {
  await visitor.open("#edit");
  await visitor.click("New");
  await visitor.sees({ id: "draft-1" });
  await page.evaluate(() => localStorage.setItem("surefoot/draft-1", "theirs"));
  await visitor.write(yard("Ours"));
  await visitor.sees({ id: "draft-2", name: "Ours" });
  expect((await visitor.stored())["surefoot/draft-1"]).toBe("theirs");
});

test("a level is opened from a file and saved as one, and a mesh needs the desktop", async ({ visitor, page }) => {
  await visitor.open("#edit");
  const choose = (name: string, buffer: Buffer) =>
    page.locator("#file").setInputFiles({ name, buffer, mimeType: "text/plain" });
  await choose("a.toml", Buffer.from(`\ufeff${yard("Été").replaceAll("\n", "\r\n")}`, "utf16le"));
  await visitor.sees({ name: "Été" });
  const download = page.waitForEvent("download");
  await visitor.click("Save…");
  expect(fs.readFileSync(await (await download).path(), "utf8")).toBe(yard("Été"));

  await visitor.write(`${yard("Mesh")}mesh = [{ file = "keep.obj" }]`);
  await expect(page.locator("#problems")).toContainText("Line 5: meshes need the desktop game");
  await choose("keep.obj", Buffer.from("v 0 0 0"));
  await expect(visitor.notice).toContainText("meshes need the desktop game");
});

test("text can be copied and pasted in the editor", async ({ visitor, page }) => {
  await visitor.open(`${linkTo(yard("Once"))}&edit`);
  await expect(visitor.editor).toContainText("Once");
  await visitor.editor.click();
  for (const key of ["a", "c", "End", "v"]) {
    await page.keyboard.press(`ControlOrMeta+${key}`);
  }
  await expect.poll(() => visitor.stored()).toEqual({ "surefoot/draft-1": yard("Once").repeat(2) });
});

test("a file dropped on the text starts a draft, and leaves the open one as it was", async ({ visitor, page }) => {
  await visitor.open("#edit");
  await visitor.click("New");
  await expect(visitor.editor).toBeFocused();
  await visitor.write(yard("Open"));
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "a.toml"));
    return transfer;
  }, yard("Dropped"));
  await visitor.editor.dispatchEvent("drop", { dataTransfer });
  await visitor.sees({ name: "Dropped" });
  expect(await visitor.stored()).toEqual({
    "surefoot/draft-1": yard("Open"),
    "surefoot/draft-2": yard("Dropped"),
    "surefoot/file-of-draft-2": "a.toml",
  });
});

test("the editor follows the game away from a broken draft, and undo still works on coming back", async ({
  visitor,
  page,
}) => {
  await visitor.open(`${linkTo(yard("Precious"))}&edit`);
  await expect(visitor.editor).toContainText("Precious");
  await visitor.write("oops");
  await visitor.sees({ id: "draft-1" });
  const list = page.getByLabel("Level", { exact: true });
  await page.keyboard.press("Escape");
  for (const _ of ["from the editor", "from the list"]) {
    await visitor.tap("PageDown");
    await expect(list).toHaveValue("link-1");
    await list.focus();
    await list.selectOption("draft-1");
    await visitor.sees({ id: "draft-1" });
  }
  await visitor.editor.click();
  await page.keyboard.press("ControlOrMeta+z");
  await visitor.sees({ id: "draft-1", name: "Precious" });
});

test("typing a higher rise lifts the body on its tread", async ({ visitor, page }) => {
  const stairs = "[[stairs]]\nat = [0.7, 0, 3]\nwidth = 2\nsteps = 12\nrun = 0.4\nrise = 0.25";
  await visitor.open(`${linkTo(yard("Flight").replace("[0, 0, 0]", "[0, 2.3, -0.22]") + stairs)}&edit`);
  await expect.poll(async () => (await visitor.feet()).y).toBeCloseTo(2.26);
  await visitor.editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  for (const [key, height] of [
    ["Backspace", 1.81],
    ["Backspace", 1.81],
    ["3", 2.71],
  ] as const) {
    await page.keyboard.press(key);
    await expect.poll(() => visitor.feet()).toEqual({ x: 0, y: expect.closeTo(height), z: expect.closeTo(-0.22) });
  }
});

test("a level has the name that the game shows, or its file's, and Ctrl+S saves it", async ({ visitor, page }) => {
  await visitor.open("#edit");
  const choose = (name: string, text: string) =>
    page.locator("#file").setInputFiles({ name, buffer: Buffer.from(text), mimeType: "text/plain" });
  await choose("x.toml", "\0\0\x01\x02\0\0\0\x01");
  await expect(visitor.notice).toContainText("x.toml was not opened");
  await choose("moat.toml", yard("").replace(/^.*/, ""));
  await visitor.sees({ name: "moat" });
  await expect(visitor.notice).toBeHidden();
  await expect(page.locator("#levels")).toContainText("moat (draft 1)");

  const long = "long ".repeat(20).trim();
  for (const [written, name] of [
    ['"The \\"Keep\\""', 'The "Keep"'],
    [`"${long}"`, long],
    ['"""Triple"""', "Triple"],
  ]) {
    await visitor.write(yard("").replace('""', written));
    await expect(page.locator("#levels")).toContainText(`${name} (draft 1)`);
  }
  const download = page.waitForEvent("download");
  await page.keyboard.press("ControlOrMeta+s");
  expect((await download).suggestedFilename()).toBe("triple.toml");
});

test("the list has room for a level's name in a narrow page", async ({ visitor, page }) => {
  await visitor.open("#play=lab&edit");
  for (const width of [1400, 1000, 700]) {
    await page.setViewportSize({ width, height: 450 });
    expect((await page.locator("#levels").boundingBox())?.width).toBeGreaterThan(240);
    await expect(page.locator("#delete")).toBeInViewport({ ratio: 1 });
  }
});

test("typing leaves a paused figure where it is, until the game gets a key", async ({ visitor, page }) => {
  // It sinks slowly enough to be caught in the air at any frame rate.
  const floating = (name: string) => `${yard(name)}player = { gravity = 1, jump_height = 10 }`;
  await visitor.open(`${linkTo(floating("Paused"))}&edit`);
  await visitor.sees({ name: "Paused" });
  await page.keyboard.down("Space");
  await expect.poll(async () => (await visitor.feet()).y).toBeGreaterThan(1);
  await visitor.editor.click();
  await page.keyboard.up("Space");
  await visitor.sees({ hasMenu: true });
  const inMidJump = await visitor.feet();
  await visitor.write(floating("Typed"));
  await visitor.sees({ name: "Typed" });
  await visitor.tap("Escape");
  expect(await visitor.feet()).toEqual(inMidJump);
  await visitor.tap("KeyC");
  await expect.poll(() => visitor.feet()).not.toEqual(inMidJump);
});
