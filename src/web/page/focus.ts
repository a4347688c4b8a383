// Returns the focus to the game or the editor, whichever had it last, after a button or the list is
// used.

import { canvas, element } from "./dom";

export function handFocusBack(): void {
  let last: HTMLElement = canvas;
  document.addEventListener("focusin", (event) => {
    const target = event.target as HTMLElement;
    if (target === canvas || element("text").contains(target)) {
      last = target;
    }
  });
  const handBack = (control: Element) => {
    // Safari gives a clicked button no focus. Any other holder is one that the control has chosen itself.
    if (document.activeElement === control || document.activeElement === document.body) {
      const isShown = last.offsetParent !== null;
      (isShown ? last : canvas).focus({ preventScroll: true });
    }
  };
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && !target.closest(".cm-panels")) {
      handBack(target);
    }
  });

  // An arrow key changes a closed list at once, and the next one must still reach it.
  const list = element("levels");
  let isKeyDown = false;
  list.addEventListener("keydown", (event) => {
    isKeyDown = true;
    if (event.key === "Enter") {
      // Not at once: in Firefox, Enter also picks from the open list.
      setTimeout(() => handBack(list));
    }
  });
  for (const type of ["keyup", "pointerdown", "blur"]) {
    list.addEventListener(type, () => {
      isKeyDown = false;
    });
  }
  list.addEventListener("change", () => {
    if (!isKeyDown) {
      handBack(list);
    }
  });
}
