// The game in the page.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect } from "@playwright/test";
import { linkTo, REPOSITORY, test, yard } from "./visitor";

test("naive is stopped by the lab's stairs, and Tab gets it up them", async ({ visitor, page }) => {
  // With this the camera does not come round, so the keys keep their directions.
  await page.addInitScript(() => localStorage.setItem("surefoot/settings", "reduced_motion = true"));
  await visitor.open("#play=lab&controller=naive");
  await visitor.sees({ id: "lab", controller: "naive", isOnTitle: false });
  // Walking, so that one slow frame cannot carry it past the flight.
  await page.keyboard.down("Shift");
  await visitor.walk("d", (feet) => feet.x > 5.6);
  await page.keyboard.up("Shift");
  await page.keyboard.down("w");
  await expect.poll(async () => (await visitor.feet()).z).toBeLessThan(-5);
  for (let frame = 0; frame < 30; frame += 1) {
    expect((await visitor.feet()).y).toBeLessThan(0.2);
  }
  await page.keyboard.press("Tab");
  await visitor.walk("w", (feet) => feet.y > 1);
  await visitor.sees({ controller: "corrected" });
});

test("the bundled scripts give the trace that they give natively, camera and all", async ({ visitor }) => {
  await visitor.open();
  const ids = ["terraces", "switchback", "quarry", "lighthouse", "rooftops", "clockwork", "summit", "foundry"];
  for (const id of ids) {
    const file = `levels/${id}.script`;
    const options = { cwd: REPOSITORY, encoding: "utf8", maxBuffer: 1 << 26 } as const;
    const native = execFileSync("target/debug/surefoot", ["simulate", id, "--script", file, "--camera"], options);
    await visitor.run({ type: "open", id });
    const trace = await visitor.run({ type: "simulate", script: fs.readFileSync(`${REPOSITORY}/${file}`, "utf8") });
    const rows = trace.split("\n");
    const nativeRows = native.split("\n");
    expect(rows.length).toBe(nativeRows.length);
    expect(nativeRows.find((row, index) => row !== rows[index])).toBeUndefined();
    const finished = rows[0]?.split(",").indexOf("finished") ?? -1;
    expect(rows.at(-2)?.split(",")[finished]).toBe("1");
  }
});

test("a record and a setting survive a reload", async ({ visitor, page }) => {
  await visitor.open(linkTo(yard("Short")));
  await visitor.sees({ name: "Short" });
  await visitor.tap("Escape ArrowDown ArrowDown ArrowDown Enter ArrowLeft Escape Escape");
  await page.keyboard.down("w");
  await visitor.sees({ wantsTab: false });
  await page.keyboard.up("w");
  const before = await visitor.stored();
  expect(before["surefoot/settings"]).toContain("volume = 60");
  const record = Object.keys(before).find((key) => key.includes("record")) ?? "";
  expect(before[record]).toContain('level = "Short"');

  // The game has read both back if the volume goes on from 60, and a slower run leaves the record alone.
  await visitor.reload();
  await visitor.sees({ name: "Short" });
  await visitor.tap("Escape ArrowDown ArrowDown ArrowDown Enter ArrowLeft Escape Escape");
  await visitor.walk("s", (feet) => feet.z > 9);
  await visitor.tap("KeyR");
  await page.keyboard.down("w");
  await visitor.sees({ wantsTab: false });
  const after = await visitor.stored();
  expect(after["surefoot/settings"]).toContain("volume = 50");
  expect(after[record]).toBe(before[record]);
});

test("an error in the page's script does not stop the game", async ({ visitor, page }) => {
  await visitor.open("#play=lab");
  await visitor.sees({ id: "lab" });
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new Error("too often");
    };
  });
  await visitor.tap("Tab");
  await visitor.walk("s", (feet) => feet.z > 3);
  expect(visitor.complaints.splice(0)).toContain("too often");
});

test("it fills the window at any size, makes sound, and draws at every quality", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      const peak = this.buffer?.getChannelData(0).reduce((most, sample) => Math.max(most, sample));
      document.body.dataset.peak = String(peak);
      start.call(this);
    };
  });
  await visitor.open("#play=lab");
  await visitor.sees({ id: "lab" });
  await page.setViewportSize({ width: 500, height: 440 });
  await expect(page.locator("canvas")).toHaveJSProperty("width", 500);
  await expect(page.locator("canvas")).toHaveJSProperty("height", 400);
  await visitor.tap(`Escape ArrowDown ArrowDown ArrowDown Enter ${"ArrowDown ".repeat(5)}Enter Enter Enter`);
  expect((await visitor.stored())["surefoot/settings"]).toMatch(/quality = .low/i);
  expect(Number(await page.locator("body").getAttribute("data-peak"))).toBeGreaterThan(0.01);
});

test("without WebGL it says so", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(visitor.site);
  await expect(page.locator("#curtain")).toContainText("needs WebGL");
});

for (const state of ["forbidden", "full"]) {
  test(`with storage ${state} there is a notice, and play and editing go on`, async ({ visitor, page }) => {
    await page.addInitScript((isFull) => {
      const refuse = () => {
        throw new DOMException("no");
      };
      if (isFull) {
        Storage.prototype.setItem = refuse;
      } else {
        Object.defineProperty(window, "localStorage", { get: refuse });
      }
    }, state === "full");
    await visitor.open(`${linkTo(yard("Before"))}&edit`);
    await visitor.sees({ name: "Before" });
    await visitor.write(yard("After"));
    await visitor.sees({ name: "After" });
    await expect(visitor.notice).toContainText("storage");
    await page.keyboard.press("Escape");
    await visitor.walk("s", (feet) => feet.z > 1);
    const question = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    const dialog = await question;
    expect(dialog.type()).toBe("beforeunload");
    await dialog.dismiss();
    await visitor.sees({ name: "After" });
  });
}
