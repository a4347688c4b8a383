// Which keys go to the game. It gets them only while the canvas has the focus, and never keeps the focus by force.

import { canvas, element } from "./dom";

/** Keys that the game uses and that would scroll the page. miniquad already cancels Space and the arrows. */
const SCROLLING = ["PageUp", "PageDown", "Home", "End"];

/** `wantsTab` says whether Tab means something to the game just now. */
export function shareKeys(wantsTab: () => boolean): void {
  const route = (event: KeyboardEvent) => {
    const isShortcut = (event.ctrlKey && event.key !== "Control") || event.metaKey || event.altKey;
    const isLeaving = event.key === "Tab" && (event.shiftKey || !wantsTab());
    if (isShortcut || isLeaving) {
      event.stopPropagation();
    } else if (SCROLLING.includes(event.code)) {
      event.preventDefault();
    }
  };
  element("stage").addEventListener("keydown", route, { capture: true });

  canvas.addEventListener("focus", showHint);
  canvas.addEventListener("blur", () => {
    // The game will not hear of the keys that are let go from now on.
    wasm_exports.focus(false);
    showHint();
  });
  showHint();

  // miniquad takes these for itself when they reach the window.
  for (const type of ["copy", "cut", "paste"]) {
    document.addEventListener(type, (event) => event.stopPropagation());
  }
}

function showHint(): void {
  const hasKeys = document.activeElement === canvas;
  const hint = element("hint");
  hint.textContent = hasKeys ? "The game has the keyboard. Shift+Tab leaves it." : "Click the game to play.";
  hint.classList.toggle("calling", !hasKeys);
}
