// The texts of the levels: the bundled ones, the one that came in a link, and the player's drafts.
// Only a draft is ever written to. An edit of anything else becomes a new draft.

import { warn } from "./dom";
import * as storage from "./storage";

/** The id of the level that came in a link. */
export const LINK = "link";
const DRAFT = /^draft-(\d+)$/;

const bundled = new Map<string, string>();
let linked: string | null = null;

export function setBundled(levels: { id: string; text: string }[]): void {
  for (const { id, text } of levels) {
    bundled.set(id, text);
  }
}

export function setLinked(text: string): void {
  linked = text;
}

export function bundledIds(): string[] {
  return [...bundled.keys()];
}

export function isDraft(id: string): boolean {
  return DRAFT.test(id);
}

/** The oldest first. */
export function draftIds(): string[] {
  const ids = storage.keys().filter(isDraft);
  return ids.sort((a, b) => numberOf(a) - numberOf(b));
}

export function textOf(id: string): string | null {
  if (isDraft(id)) {
    return storage.read(id);
  }
  return id === LINK ? linked : (bundled.get(id) ?? null);
}

/** A text may not load, so this only looks for the line that names it. */
export function nameIn(text: string): string {
  return /^[ \t]*name\s*=\s*(["'])(.{1,60}?)\1/im.exec(text.slice(0, 4000))?.[2] ?? "Unnamed";
}

/** What to call a level in a list. */
export function titleOf(id: string): string {
  const name = nameIn(textOf(id) ?? "");
  if (isDraft(id)) {
    return `${name} (draft ${numberOf(id)})`;
  }
  return id === LINK ? `${name} (from a link)` : name;
}

/** Returns the id of a new draft that holds `text`. */
export function addDraft(text: string): string {
  const id = `draft-${Math.max(0, ...draftIds().map(numberOf)) + 1}`;
  keep(id, text);
  return id;
}

/** Keeps the edit of a level from `before` to `after`, and returns the id that now holds it. */
export function saveEdit(id: string, before: string, after: string): string {
  // Another tab may have changed the draft meanwhile, and its work is kept too.
  if (!isDraft(id) || textOf(id) !== before) {
    return addDraft(after);
  }
  keep(id, after);
  return id;
}

export function deleteDraft(id: string): void {
  storage.write(id, null);
}

function keep(id: string, text: string): void {
  const wasSaved = storage.isSaved(id);
  const failure = storage.write(id, text);
  if (failure && wasSaved) {
    warn(`This draft will be lost with the page, since ${failure}. Save it as a file.`);
  }
}

function numberOf(id: string): number {
  return Number(DRAFT.exec(id)?.[1]);
}
