// Full screen. Esc leaves it and pauses the game, but keeps the setting, so resuming enters it
// again.

import { canvas, mention } from "./dom";
import * as game from "./game";
import type { View } from "./protocol";

/** The Keyboard Lock API, which only some browsers have. */
type Locking = Navigator & { keyboard?: { lock(codes: string[]): Promise<void> } };

let isWanted = false;
let hadMenu = false;

export function followFullScreen(view: View): void {
  const isDue = !isWanted || (hadMenu && !view.hasMenu);
  isWanted = view.fullScreen;
  hadMenu = view.hasMenu;
  if (!isWanted && document.fullscreenElement) {
    void document.exitFullscreen();
  } else if (isWanted && isDue && navigator.userActivation?.isActive) {
    enter();
  } else if (isWanted && isDue) {
    // A browser allows it only just after a key, and Esc is none.
    canvas.addEventListener("keydown", enterOnKey);
  }
}

function enterOnKey(event: KeyboardEvent): void {
  if (event.key !== "Escape") {
    enter();
  }
}

function enter(): void {
  canvas.removeEventListener("keydown", enterOnKey);
  if (isWanted && !document.fullscreenElement) {
    // With the lock a tap of Esc comes to the game, and holding it leaves full screen.
    (navigator as Locking).keyboard?.lock(["Escape"]).catch(() => {});
    canvas.requestFullscreen().catch(() => mention("The browser does not allow full screen here."));
  }
}

document.addEventListener("fullscreenchange", () => {
  if (isWanted && !document.fullscreenElement) {
    void game.run({ type: "pause" });
  }
});
