// Which keys go to the game. It gets them only while the canvas has the focus, and never keeps the focus by force.

import { canvas, element } from "./dom";

/** Keys that the game uses and that would scroll the page. miniquad already cancels Space and the arrows. */
const SCROLLING = ["PageUp", "PageDown", "Home", "End"];

/** `wantsTab` says whether Tab means something to the game just now. */
export function shareKeys(wantsTab: () => boolean): void {
  const route = (event: KeyboardEvent) => {
    const isShortcut = (event.ctrlKey && event.key !== "Control") || event.metaKey || event.altKey;
    const isLeaving = event.key === "Tab" && !wantsTab();
    if (isShortcut || isLeaving) {
      event.stopPropagation();
    } else if (SCROLLING.includes(event.code)) {
      event.preventDefault();
    }
  };
  element("stage").addEventListener("keydown", route, { capture: true });

  // In the search panel, Esc closes that.
  const comeBack = (event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.key === "Escape" && target !== canvas && !target.closest(".cm-panels")) {
      canvas.focus();
    }
  };
  document.addEventListener("keydown", comeBack, { capture: true });
  // A control hands the keys back when it has done its work, unless it has sent them somewhere itself.
  const handBack = (event: Event) => {
    if (event.target === document.activeElement && (event.target as Element).closest(".cm-panels") === null) {
      canvas.focus();
    }
  };
  document.addEventListener("click", (event) => event.target instanceof HTMLButtonElement && handBack(event));
  document.addEventListener("change", handBack);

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
  hint.textContent = hasKeys ? "The game has the keyboard. Esc, then Tab, leaves it." : "Click the game, or press Esc.";
  hint.classList.toggle("calling", !hasKeys);
}
