// The page's address says what is open, so that a reload or a link comes back to it. All of that is in the fragment,
// which no server sees. `docs/browser.md` has its forms.

import { causeOf, mention, warn } from "./dom";
import * as game from "./game";
import * as levels from "./levels";
import { pack, unpack } from "./packing";
import type { View } from "./protocol";

const CONTROLLERS = ["corrected", "naive", "raycast", "minimal"];
const USUAL_CONTROLLER = CONTROLLERS[0];

/** The level that came in a link, as it came. */
let packedLink = "";
/** While a link is being opened, the address is left alone. */
let isFollowing = false;

function asked(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function asksForEditor(): boolean {
  return asked().has("edit");
}

/** Opens what the address names, and returns the id of that level if there is one. */
export async function follow(levelBytes: number): Promise<string | null> {
  const fields = asked();
  isFollowing = true;
  try {
    const controller = fields.get("controller")?.toLowerCase() ?? USUAL_CONTROLLER;
    if (!CONTROLLERS.includes(controller)) {
      throw new Error(`names a controller that is not one of ${CONTROLLERS.join(", ")}`);
    }
    const id = await levelNamed(fields, levelBytes);
    if (id !== null) {
      await game.run({ type: "open", id, controller });
    }
    return id;
  } catch (error) {
    warn(`This link ${causeOf(error)}.`);
    return null;
  } finally {
    isFollowing = false;
  }
}

async function levelNamed(fields: URLSearchParams, levelBytes: number): Promise<string | null> {
  const packed = fields.get("level");
  if (packed !== null) {
    levels.setLinked(await unpack(packed, levelBytes));
    packedLink = packed;
    return levels.LINK;
  }
  const draft = fields.get("draft");
  if (draft !== null && !levels.draftIds().includes(draft)) {
    throw new Error("names a draft that this browser does not have. To share a level, use Copy link");
  }
  const name = fields.get("play")?.toLowerCase();
  if (name !== undefined && !levels.bundledIds().includes(name)) {
    throw new Error(`names a level that is not one of ${levels.bundledIds().join(", ")}`);
  }
  return draft ?? name ?? null;
}

/** Makes the address say what is open. */
export function show(view: View, hasEditor: boolean): void {
  const fields = [];
  if (!view.isOnTitle) {
    fields.push(levelField(view.id), ...controllerField(view));
  }
  if (hasEditor) {
    fields.push("edit");
  }
  if (!isFollowing) {
    history.replaceState(null, "", withFragment(fields));
  }
}

/** Copies an address that opens this level, which has this `text`, in any browser. */
export async function copy(view: View, text: string): Promise<void> {
  const isBundled = levels.bundledIds().includes(view.id);
  const level = isBundled ? levelField(view.id) : `level=${await pack(text)}`;
  const link = withFragment([level, ...controllerField(view)]);
  try {
    await navigator.clipboard.writeText(link);
    mention(isBundled ? "Copied a link to this level." : "Copied a link that holds this whole level.");
  } catch {
    history.replaceState(null, "", link);
    warn("The browser would not copy the link. It is in the address bar.");
  }
}

function levelField(id: string): string {
  if (id === levels.LINK) {
    return `level=${packedLink}`;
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
