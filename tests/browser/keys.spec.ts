// Who has the keys.

import { expect } from "@playwright/test";
import { linkTo, test, yard } from "./visitor";

test("the keyboard can leave the game, which then lets go of its keys", async ({ visitor, page }) => {
  await visitor.open();
  await visitor.tap("Tab");
  await expect(page.locator("canvas")).not.toBeFocused();
  await page.locator("canvas").click();
  await visitor.tap("KeyL");
  await visitor.sees({ id: "lab", isOnTitle: false });
  await visitor.tap("Shift+Tab");
  await visitor.sees({ controller: "naive" });
  await visitor.tap("Digit3");
  await page.keyboard.down("s");
  await page.getByRole("button", { name: "Edit level" }).focus();
  await expect.poll(async () => (await visitor.feet()).z - (await visitor.feet()).z).toBe(0);
  const feet = await visitor.feet();
  await visitor.tap("KeyA Digit1");
  expect(await visitor.feet()).toEqual(feet);
  await visitor.sees({ controller: "corrected" });
  await visitor.tap("Escape");
  await visitor.sees({ wantsTab: true });
  await visitor.tap("Escape Shift+Tab");
  await expect(page.getByRole("button", { name: "Edit level" })).toBeFocused();
});

test("no key of the game opens Firefox's Quick Find", async ({ visitor, page }) => {
  await visitor.open("#play=lab");
  await visitor.sees({ id: "lab" });
  await page.evaluate(() => {
    window.addEventListener("keydown", (event) => {
      document.body.dataset.cancelled = `${event.code} ${event.defaultPrevented}`;
    });
  });
  for (const key of ["NumpadDivide", "Slash", "Quote"]) {
    await visitor.tap(key);
    await expect(page.locator("body")).toHaveAttribute("data-cancelled", `${key} true`);
  }
});

test("Esc hands the keys to the game, and a button or the list to whatever had them", async ({ visitor, page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.open(`${linkTo(yard("Yard"))}&edit`);
  await expect(visitor.editor).toContainText("Yard");
  const game = page.locator("canvas");
  await visitor.write(`${yard("Yard")}# abc`);
  for (const button of ["Save…", "Copy link", "Dismiss"]) {
    await visitor.click(button);
    await expect(visitor.editor).toBeFocused();
    await page.keyboard.press("Backspace");
  }
  expect((await visitor.stored())["surefoot/draft-1"]).toBe(`${yard("Yard")}# `);

  await visitor.tap("ControlOrMeta+a Escape");
  await expect(game).toBeFocused();
  for (const button of ["Save…", "Copy link", "Dismiss"]) {
    await visitor.click(button);
    await expect(game).toBeFocused();
  }
  await page.locator("#levels").focus();
  await page.locator("#levels").selectOption("quarry");
  await expect(game).toBeFocused();
});

test("the arrow keys go through the list of levels, and Enter leaves it", async ({ visitor, page }) => {
  await visitor.open("#play=lab&edit");
  const list = page.locator("#levels");
  await expect(list).toHaveValue("lab");
  await list.focus();
  await visitor.tap("ArrowDown ArrowDown");
  await visitor.sees({ id: "switchback" });
  await expect(list).toBeFocused();
  await visitor.tap("Enter");
  await expect(page.locator("canvas")).toBeFocused();
});

test("Tab in a menu goes to a button that shows its focus, and the page names the way back", async ({
  visitor,
  page,
}) => {
  await visitor.open();
  for (const keys of ["Tab", "Escape F1 Tab"]) {
    await visitor.tap(keys);
    await expect(page.locator("#share:focus-visible")).toBeVisible();
    await expect(page.locator("#hint")).toContainText("Esc");
  }
});

test("leaving full screen pauses and keeps the setting, and resuming goes back to it", async ({ visitor, page }) => {
  const isFull = () => page.evaluate(() => document.fullscreenElement !== null);
  await visitor.open("#play=lab");
  await visitor.tap(`Escape ArrowDown ArrowDown ArrowDown Enter ${"ArrowDown ".repeat(4)}Enter`);
  await expect.poll(isFull).toBe(true);
  await visitor.tap("Tab");
  await expect(page.locator("canvas")).toBeFocused();
  await visitor.tap("Escape Escape");
  await visitor.sees({ hasMenu: false });
  await page.evaluate(() => document.exitFullscreen());
  await visitor.sees({ hasMenu: true, fullScreen: true });
  expect((await visitor.stored())["surefoot/settings"]).toContain("full_screen = true");
  await visitor.tap("Enter KeyW");
  await expect.poll(isFull).toBe(true);
});

test("the slash, the apostrophe and the backquote can be bound, and Ctrl cannot", async ({ visitor }) => {
  await visitor.open("#play=lab");
  await visitor.tap("Escape ArrowDown ArrowDown ArrowDown Enter ArrowUp ArrowUp Enter");
  await visitor.tap("Enter Slash ArrowDown Enter Quote ArrowDown Enter Backquote ArrowDown Enter Control");
  const settings = (await visitor.stored())["surefoot/settings"];
  expect(settings).toContain('forward = "Slash"\nback = "Apostrophe"\nleft = "GraveAccent"\nright = "D"');
});

test("a touch of Cmd lets go of the keys, whose release macOS would not report", async ({ visitor, page }) => {
  await visitor.open("#play=lab");
  await page.keyboard.down("s");
  await expect.poll(async () => (await visitor.feet()).z).toBeGreaterThan(0.5);
  await visitor.tap("Meta");
  expect(await visitor.feet()).toEqual(await visitor.feet());
  expect((await visitor.feet()).z).toBeLessThan(9);
});

test("F5 is the game's, and Copy as TOML copies within the key's own event", async ({ visitor, page }) => {
  await visitor.open("#play=lab");
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => {
      document.body.dataset.copied = `${window.event?.type} ${text}`;
      throw new Error("refused");
    };
  });
  await visitor.tap("F5 ArrowUp ArrowUp Enter");
  while ((await visitor.view())?.textsToCopy.length === 0) {
    await visitor.tap("ArrowDown");
  }
  await visitor.tap("Enter");
  await expect(page.locator("body")).toHaveAttribute("data-copied", /^keydown \[player\]/);
  await expect.poll(() => visitor.notice.innerText()).toContain("[player]\n");
});

test("the readout's position is copied within its key's own event", async ({ visitor, page }) => {
  await visitor.open("#play=lab");
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => {
      document.body.dataset.copied = `${window.event?.type} ${text}`;
    };
  });
  await visitor.tap("F4");
  await expect.poll(async () => (await visitor.view())?.textsToCopy.length).toBeGreaterThan(0);
  await visitor.tap("KeyG");
  await expect(page.locator("body")).toHaveAttribute("data-copied", /^keydown at = \[[-\d.]+, [-\d.]+, [-\d.]+\]$/);
});

test("Ctrl+S saves wherever the focus is, with Caps Lock and in any layout", async ({ visitor, page }) => {
  await visitor.open("#play=lab&edit");
  await visitor.sees({ id: "lab" });
  const usual = { key: "s", code: "KeyS" };
  const capsLock = { key: "S", code: "KeyS" };
  const russian = { key: "ы", code: "KeyS" };
  const dvorak = { key: "s", code: "Semicolon" };
  for (const [target, press] of [
    [page.locator("canvas"), usual],
    [page.locator("#share"), dvorak],
    [visitor.editor, capsLock],
    [visitor.editor, russian],
  ] as const) {
    await target.focus();
    const download = page.waitForEvent("download");
    await target.dispatchEvent("keydown", { ...press, ctrlKey: true });
    expect((await download).suggestedFilename()).toBe("the-lab.toml");
    await expect(target).toBeFocused();
  }
});
