// Decides which keys go to the game. It gets them only while the canvas has the focus, and never
// traps the focus.

import { canvas, element, isFramed } from "./dom";
import { handFocusBack } from "./focus";

/** Keys that the game uses and that would scroll the page. miniquad already cancels Space and the arrows. */
const SCROLLING = ["PageUp", "PageDown", "Home", "End"];
/** Typing one of these opens Firefox's Quick Find, which would take the keyboard. */
const QUICK_FIND = ["/", "'"];
/** Where gl.js has the wrong code. miniquad knows no backquote, so that goes as F24. */
const KEY_CODES: Record<string, number> = { Quote: 39, Slash: 47, Backquote: 313 };
const KEY_NAMES: Record<string, string> = { Quote: "Apostrophe", Backquote: "GraveAccent", IntlBackslash: "World1" };

/** `wantsTab` says whether Tab means something to the game just now. */
export function shareKeys(wantsTab: () => boolean): void {
  const usualCode = into_sapp_keycode;
  window.into_sapp_keycode = (code) => KEY_CODES[code] ?? usualCode(code);
  // Only now, or gl.js would have taken the focus on loading.
  canvas.tabIndex = 0;

  const pressed = new Set<string>();
  const route = (event: KeyboardEvent) => {
    if (event.key === "Meta") {
      // macOS tells of no key that is let go while this one is down.
      for (const code of pressed) {
        wasm_exports.key_up(into_sapp_keycode(code), 0);
      }
    }
    pressed.add(event.code);
    if ((event.ctrlKey && event.key !== "Control") || event.metaKey || event.altKey) {
      event.stopPropagation();
    } else if (event.key === "Tab" && !wantsTab()) {
      leave(event);
    } else if (SCROLLING.includes(event.code) || QUICK_FIND.includes(event.key)) {
      event.preventDefault();
    }
  };
  element("screen").addEventListener("keydown", route, { capture: true });
  // miniquad would cancel these, and the game uses none.
  for (const type of ["wheel", "touchstart", "touchmove", "touchend"]) {
    element("screen").addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
  }

  // In the search panel, Esc closes that.
  const comeBack = (event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.key === "Escape" && target !== canvas && !target.closest(".cm-panels")) {
      canvas.focus();
    }
  };
  document.addEventListener("keydown", comeBack, { capture: true });
  handFocusBack();

  // The game will not hear of the keys that are let go from now on.
  canvas.addEventListener("blur", () => wasm_exports.focus(false));
  for (const type of ["focus", "blur"]) {
    window.addEventListener(type, () => setTimeout(showHint), { capture: true });
  }
  showHint();

  // miniquad takes these for itself when they reach the window.
  for (const type of ["copy", "cut", "paste"]) {
    document.addEventListener(type, (event) => event.stopPropagation());
  }
}

/** The game's name for the key that the browser knows by this `code`. */
export function keyName(code: string): string {
  const name = code
    .replace(/^(Key|Arrow)/, "")
    .replace(/^Digit/, "Key")
    .replace(/^Numpad/, "Kp")
    .replace(/^(Shift|Bracket)(Left|Right)$/, "$2$1");
  return KEY_NAMES[name] ?? name;
}

/** Whether `event` is Ctrl or Cmd with `letter`. In a layout without Latin letters, the key's place counts. */
export function isShortcut(event: KeyboardEvent, letter: string): boolean {
  // Windows reports AltGr, which types a character, as Ctrl and Alt.
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) {
    return false;
  }
  const isAscii = /^[ -~]$/.test(event.key);
  return isAscii ? event.key.toLowerCase() === letter : event.code === `Key${letter.toUpperCase()}`;
}

/** Lets Tab take the focus on, but only to where it can be seen. */
function leave(event: KeyboardEvent): void {
  event.stopPropagation();
  const isLast = !event.shiftKey && element("editor-panel").hidden && !isFramed;
  if (document.fullscreenElement) {
    event.preventDefault();
  } else if (isLast) {
    event.preventDefault();
    element("share").focus();
  }
}

function showHint(): void {
  const hasKeys = document.hasFocus() && document.activeElement === canvas;
  const wayBack = document.hasFocus() ? "Esc or a click goes back to the game." : "Click the game to play.";
  const hint = element("hint");
  hint.textContent = hasKeys ? "The game has the keys. Esc, then Tab, leaves it." : wayBack;
  hint.classList.toggle("calling", !hasKeys);
}
