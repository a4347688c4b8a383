// Looks up the page's elements, and shows notices. All text is set as text, never as markup.

/** Milliseconds for which a passing notice shows. */
const NOTICE_TIME = 6000;

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export const canvas = element<HTMLCanvasElement>("glcanvas");

/** Whether the page is a guest in another, such as an article. */
export const isFramed = window.parent !== window;

let noticeTimer = 0;

/** Shows `text` until it is dismissed, or another notice takes its place. */
export function warn(text: string): void {
  clearTimeout(noticeTimer);
  element("notice").hidden = false;
  element("notice-text").textContent = text;
}

/** Shows `text` for a moment. */
export function mention(text: string): void {
  warn(text);
  noticeTimer = window.setTimeout(dismiss, NOTICE_TIME);
}

export function dismiss(): void {
  element("notice").hidden = true;
}

/** Dismisses the notice if it still says `text`. */
export function withdraw(text: string): void {
  if (element("notice-text").textContent === text) {
    dismiss();
  }
}

/** Covers the game with the reason why it cannot go on. */
export function halt(text: string): void {
  element("curtain").hidden = false;
  element("loading").hidden = true;
  element("curtain-text").textContent = text;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
