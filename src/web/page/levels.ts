// The texts of the levels: the bundled ones, those that came in links, and the player's drafts.
// Only a draft is ever written to. An edit of anything else becomes a new draft.

import { warn, withdraw } from "./dom";
import * as game from "./game";
import * as links from "./links";
import * as storage from "./storage";

const DRAFT = /^draft-(\d+)$/;
/** The key of the highest number that a deleted draft had. Another tab or a bookmark may still mean that draft by it. */
const LAST_DELETED = "last-deleted-draft";

const bundled = new Map<string, string>();
/** The name in each level's text, as the game last read it. */
const names = new Map<string, { text: string; name: Promise<string | null> }>();
let lossWarning: string | null = null;

export function setBundled(levels: { id: string; text: string }[]): void {
  for (const { id, text } of levels) {
    bundled.set(id, text);
  }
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

export function ownIds(): string[] {
  return [...draftIds(), ...links.ids()];
}

export function textOf(id: string): string | null {
  if (isDraft(id)) {
    return storage.read(id);
  }
  return links.find(id)?.text ?? bundled.get(id) ?? null;
}

export function fileNameOf(id: string): string {
  return storage.read(fileKey(id)) ?? id;
}

/** The name that the game shows: the one in the text, or else the file's. */
export async function nameOf(id: string): Promise<string> {
  const text = textOf(id) ?? "";
  if (names.get(id)?.text !== text) {
    names.set(id, { text, name: game.run({ type: "name", text }) });
  }
  return (await names.get(id)?.name) ?? fileNameOf(id).replace(/\.[^.]*$/, "");
}

/** What to call a level in a list. */
export async function titleOf(id: string): Promise<string> {
  const name = await nameOf(id);
  if (isDraft(id)) {
    return `${name} (draft ${numberOf(id)})`;
  }
  return links.find(id) ? `${name} (from a link)` : name;
}

/** Returns the id of a new draft that holds `text`. */
export function addDraft(text: string, fileName?: string): string {
  const id = `draft-${highestNumber() + 1}`;
  keep(id, text);
  if (fileName !== undefined) {
    storage.write(fileKey(id), fileName);
  }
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
  const highest = highestNumber();
  storage.write(id, null);
  storage.write(fileKey(id), null);
  storage.write(LAST_DELETED, String(highest));
  withdrawLossWarning();
}

export function hasUnsavedDrafts(): boolean {
  return !draftIds().every(storage.isSaved);
}

/** Takes down the warning that a draft will be lost, once none will be. */
export function withdrawLossWarning(): void {
  if (lossWarning !== null && !hasUnsavedDrafts()) {
    withdraw(lossWarning);
    lossWarning = null;
  }
}

function keep(id: string, text: string): void {
  const wasSaved = storage.isSaved(id);
  const failure = storage.write(id, text);
  if (failure && wasSaved) {
    lossWarning = `This draft will be lost with the page, since ${failure}. Save it as a file.`;
    warn(lossWarning);
  }
  withdrawLossWarning();
}

function fileKey(id: string): string {
  return `file-of-${id}`;
}

function highestNumber(): number {
  return Math.max(Number(storage.read(LAST_DELETED)) || 0, ...draftIds().map(numberOf));
}

function numberOf(id: string): number {
  return Number(DRAFT.exec(id)?.[1]);
}
