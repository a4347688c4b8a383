// Keeps the open level in the URL fragment, so that a reload, a link, Back and Forward return to
// it. No server sees the fragment. `docs/browser.md` lists its forms.

import { causeOf, isFramed, mention, warn, withdraw } from "./dom";
import * as game from "./game";
import * as levels from "./levels";
import * as links from "./links";
import { pack, unpack } from "./packing";
import type { View } from "./protocol";

const CONTROLLERS = ["corrected", "naive", "raycast", "minimal"];
const USUAL_CONTROLLER = CONTROLLERS[0];
const FIELDS = ["play", "level", "draft", "controller", "edit"];
/** Some chats cut off a message that has more characters. */
const SAFE_LENGTH = 2000;
/** The state of each entry in the history that the page has written. One that was typed or clicked has none. */
const OURS = "surefoot";
const IN_ADDRESS_BAR = "The browser would not copy the link. It is in the address bar.";

/** While a link is being opened, the address is left alone. */
let isFollowing = false;
/** The level that the current entry in the history stands for, "" for the title, or null if the player wrote it. */
let shownId: string | null = null;

function asked(): URLSearchParams {
  // A link at the end of a sentence may have taken its punctuation along.
  const fields = new URLSearchParams(location.hash.slice(1).replace(/[.,;:!?)\]]+$/, ""));
  const bare = [...fields.keys()].find((key) => levels.bundledIds().includes(key.toLowerCase()));
  if (bare !== undefined && !fields.has("play")) {
    fields.set("play", bare);
  }
  return fields;
}

export function asksForEditor(): boolean {
  return asked().has("edit");
}

/** Opens what the address names, and returns the id of that level if there is one. */
export async function follow(levelBytes: number): Promise<string | null> {
  const fields = asked();
  isFollowing = true;
  try {
    if (fields.size > 0 && !FIELDS.some((field) => fields.has(field))) {
      throw new Error("names no level. One that does ends like #play=lab");
    }
    const controller = fields.get("controller")?.toLowerCase() ?? USUAL_CONTROLLER;
    if (!CONTROLLERS.includes(controller)) {
      throw new Error(`names a controller that is not one of ${CONTROLLERS.join(", ")}`);
    }
    if (isDeletedDraft(fields)) {
      mention("That draft has been deleted.");
      return null;
    }
    const id = await levelNamed(fields, levelBytes);
    await (id === null ? game.run({ type: "title", controller }) : game.run({ type: "open", id, controller }));
    return id;
  } catch (error) {
    warn(`This link ${causeOf(error)}.`);
    return null;
  } finally {
    isFollowing = false;
    shownId = null;
  }
}

/** Whether Back, Forward or a reload has come to a draft that was open here, and is gone. */
function isDeletedDraft(fields: URLSearchParams): boolean {
  const draft = fields.get("draft");
  return draft !== null && history.state === OURS && !levels.draftIds().includes(draft);
}

async function levelNamed(fields: URLSearchParams, levelBytes: number): Promise<string | null> {
  const packed = fields.get("level");
  if (packed !== null) {
    return links.add({ packed, text: await unpack(packed, levelBytes) });
  }
  const draft = fields.get("draft");
  if (draft !== null && !levels.draftIds().includes(draft)) {
    throw new Error("names a draft that this browser does not have. To share a level, use Copy link");
  }
  if (draft !== null && history.state !== OURS) {
    warn("This address holds no level, so it opens your own draft of that number. To share a level, use Copy link.");
  }
  const name = fields.get("play")?.toLowerCase();
  if (name !== undefined && !levels.bundledIds().includes(name)) {
    throw new Error(`names a level that is not one of ${levels.bundledIds().join(", ")}`);
  }
  return draft ?? name ?? null;
}

/** Makes the address say what is open. Each other level, and the title, gets an entry of its own in the history. */
export function show(view: View, hasEditor: boolean): void {
  const fields = [];
  if (!view.isOnTitle) {
    fields.push(levelField(view.id), ...controllerField(view));
  }
  if (hasEditor) {
    fields.push("edit");
  }
  const address = withFragment(fields);
  const id = view.isOnTitle ? "" : view.id;
  if (isFollowing || (id === shownId && address === location.href)) {
    return;
  }
  withdraw(IN_ADDRESS_BAR);
  // A frame shares its history with the article, whose Back must leave the article.
  if (shownId === null || id === shownId || isFramed) {
    history.replaceState(OURS, "", address);
  } else {
    history.pushState(OURS, "", address);
  }
  shownId = id;
}

/** Copies an address that opens this level, which has this `text`, in any browser. */
export async function copy(view: View, text: string, hasErrors: () => Promise<boolean>): Promise<void> {
  const isBundled = levels.bundledIds().includes(view.id);
  const level = isBundled ? Promise.resolve(levelField(view.id)) : pack(text).then((packed) => `level=${packed}`);
  const pending = level.then((field) => withFragment([field, ...controllerField(view)]));
  try {
    // WebKit takes a copy only while the click is handled, which is before the level is packed.
    const blob = pending.then((link) => new Blob([link], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    history.replaceState(OURS, "", await pending);
    return warn(IN_ADDRESS_BAR);
  }
  const link = await pending;
  if (await hasErrors()) {
    warn("Copied a link, but it will not play, since the level has an error.");
  } else if (link.length > SAFE_LENGTH) {
    warn(`Copied a link of ${link.length} characters, which some chats cut off. Save… makes a file to send instead.`);
  } else {
    mention(isBundled ? "Copied a link to this level." : "Copied a link that holds this whole level.");
  }
}

function levelField(id: string): string {
  const link = links.find(id);
  if (link) {
    return `level=${link.packed}`;
  }
  return levels.isDraft(id) ? `draft=${id}` : `play=${id}`;
}

function controllerField(view: View): string[] {
  return view.controller === USUAL_CONTROLLER ? [] : [`controller=${view.controller}`];
}

function withFragment(fields: string[]): string {
  const url = new URL(location.href);
  url.hash = fields.join("&");
  return url.href;
}
