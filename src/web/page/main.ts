// Starts the game, and handles its messages to the page.

import * as address from "./address";
import { canvas, causeOf, dismiss, element, halt, isFramed, mention, warn } from "./dom";
import { EditorPanel } from "./editor-panel";
import { followFullScreen } from "./fullscreen";
import * as game from "./game";
import { adaptImports, hasWebGl, prepareCanvas, rendererName } from "./graphics";
import { keyName, shareKeys } from "./keys";
import * as levels from "./levels";
import type { Hello, View } from "./protocol";
import { Speaker } from "./sound";
import * as storage from "./storage";

const speaker = new Speaker();
let hello: Hello | undefined;
let editorPanel: EditorPanel | undefined;
let view: View | undefined;

function answer(message: game.PageMessage): unknown {
  switch (message.type) {
    case "renderer":
      return rendererName();
    case "hello":
      hello = message;
      levels.setBundled(message.bundled);
      return prepareCanvas(message.smoothEdges);
    case "read":
      // The game keeps what it could not save, and merges it with what is stored when it tries again.
      return storage.readStored(message.key);
    case "write":
      return storage.write(message.key, message.text);
    case "ownLevels":
      return levels.ownIds();
    case "level": {
      const text = levels.textOf(message.id);
      return text === null ? null : [levels.fileNameOf(message.id), text];
    }
    case "view":
      return showView(message.view);
    case "sounds":
      return speaker.load(message.rate, message.sounds);
    case "play":
      return speaker.play(message.sound, message.pitch, message.loudness);
    case "volume":
      return speaker.setVolume(message.volume);
    case "failed":
      return halt(`The game cannot be drawn: ${message.cause}`);
  }
}

function showView(next: View): void {
  followFullScreen(next);
  if (!view) {
    element("curtain").hidden = true;
  }
  view = next;
  document.title = next.isOnTitle ? "Surefoot" : `${next.name} · Surefoot`;
  editorPanel?.follow(next.id);
  showAddress();
}

function showAddress(): void {
  if (view && editorPanel) {
    address.show({ ...view, id: editorPanel.id }, editorPanel.isOpen);
  }
}

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    mention(`Copied ${text.split("\n")[0]} to the clipboard.`);
  } catch {
    warn(`The browser would not copy this:\n${text}`);
  }
}

async function followAddress(panel: EditorPanel, levelBytes: number): Promise<void> {
  panel.setOpen(panel.isOpen || address.asksForEditor());
  const id = await address.follow(levelBytes);
  if (id !== null) {
    panel.load(id);
  }
  showAddress();
}

/** Brings the page around a game that has started to life. */
function furnish(greeting: Hello): void {
  const panel = new EditorPanel(greeting, () => {
    // An edit leaves the title, which the game has yet to say.
    view &&= { ...view, isOnTitle: false };
    showAddress();
  });
  editorPanel = panel;
  shareKeys(() => view?.wantsTab ?? false);
  element("dismiss").addEventListener("click", dismiss);
  element("edit").addEventListener("click", () => {
    panel.toggle();
    showAddress();
  });
  element("share").addEventListener("click", () => {
    if (view) {
      void address.copy({ ...view, id: panel.id }, panel.text, () => panel.hasErrors());
    }
  });
  window.addEventListener("beforeunload", (event) => {
    if (levels.hasUnsavedDrafts()) {
      event.preventDefault();
    }
  });
  element("bar").inert = false;
  window.addEventListener("hashchange", () => {
    dismiss();
    void followAddress(panel, greeting.levelBytes);
  });
  canvas.addEventListener("keydown", (event) => {
    const wanted = view?.textsToCopy.find(([key]) => key === keyName(event.code));
    if (wanted) {
      void copy(wanted[1]);
    }
  });
  if (storage.isForbidden()) {
    warn("This browser forbids storage here, so settings, records and drafts last only until the page is closed.");
  }
  void followAddress(panel, greeting.levelBytes);
  if (!isFramed) {
    canvas.focus();
  }
}

/** Holds the download back on a phone or a tablet, until a key shows that it has a keyboard after all. */
async function waitForKeyboard(): Promise<void> {
  if (matchMedia("(any-pointer: coarse) and (any-hover: none)").matches) {
    halt("This game needs a keyboard. If you have one, press any key.");
    await new Promise((resolve) => window.addEventListener("keydown", resolve, { once: true }));
    element("curtain-text").textContent = "";
    element("loading").hidden = false;
  }
}

async function main(): Promise<void> {
  if (location.protocol === "file:") {
    return halt("A browser will not load the game from a folder. Serve it, as with: src/web/build --serve");
  }
  if (!hasWebGl()) {
    return halt("The game needs WebGL, which this browser lacks or has switched off.");
  }
  window.addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) {
      halt("The game has stopped on a fault. Reload the page to go on; your drafts are kept.");
    }
  });
  await waitForKeyboard();
  adaptImports();
  await game.start(answer, (share) => {
    element<HTMLProgressElement>("progress").value = share;
  });
  if (hello) {
    furnish(hello);
  }
}

// The tests give the game requests of their own.
Object.assign(window, { surefoot: { run: game.run, view: () => view } });
main().catch((error) => halt(`The game did not load: ${causeOf(error)}. Reload the page to try again.`));
