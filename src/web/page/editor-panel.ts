// The editor panel beside the game. It shows the level that was last opened. Each edit is saved to
// a draft at once, and sent to the game shortly after.

import type { EditorState } from "@codemirror/state";
import { canvas, causeOf, dismiss, element, warn } from "./dom";
import { Editor } from "./editor";
import { readLevel, saveLevel } from "./files";
import * as game from "./game";
import { isShortcut } from "./keys";
import * as levels from "./levels";
import type { Hello } from "./protocol";
import * as storage from "./storage";

/** Milliseconds after the last key at which an edit goes to the game. */
const SETTLING_TIME = 120;

export class EditorPanel {
  /** The level in the editor. */
  id = "";
  /** Its text. */
  text = "";
  /** How each other level was left, so that undo still works on coming back. */
  private readonly left = new Map<string, EditorState>();
  /** The level that the game last said it was asked for. A first edit makes `id` a draft before the game knows. */
  private gameId = "";
  private timer: number | null = null;
  private readonly editor = new Editor((text) => this.edited(text));
  private readonly list = element<HTMLSelectElement>("levels");

  /** `onEdit` is called as soon as `id` holds an edit. */
  constructor(
    private readonly hello: Hello,
    private readonly onEdit: () => void,
  ) {
    const picker = element<HTMLInputElement>("file");
    picker.addEventListener("change", () => {
      void this.openFile(picker.files?.[0]);
      picker.value = "";
    });
    // Left to themselves, miniquad would take a dropped file, and CodeMirror would paste it into the open draft.
    window.ondrop = null;
    window.addEventListener("drop", (event) => this.takeDrop(event), { capture: true });
    window.addEventListener("storage", () => this.catchUp());
    storage.keepRetrying(() => {
      levels.withdrawLossWarning();
      void this.showList();
    });
    // In the capture phase, since the game's canvas stops keys that are pressed with Ctrl.
    window.addEventListener("keydown", (event) => this.saveOnShortcut(event), { capture: true });
    this.list.addEventListener("change", () => this.open(this.list.value));
    element("new").addEventListener("click", () => this.startDraft(hello.starter));
    element("open").addEventListener("click", () => picker.click());
    element("save").addEventListener("click", () => this.save());
    element("delete").addEventListener("click", () => this.deleteDraft());
  }

  get isOpen(): boolean {
    return !element("editor-panel").hidden;
  }

  setOpen(isOpen: boolean): void {
    element("editor-panel").hidden = !isOpen;
    element("edit").setAttribute("aria-expanded", String(isOpen));
    element("edit").textContent = isOpen ? "Close editor" : "Edit level";
  }

  toggle(): void {
    this.setOpen(!this.isOpen);
    if (this.isOpen) {
      this.editor.focus();
    } else {
      canvas.focus();
    }
  }

  /** Keeps up with the game, which is now at the level `id`. */
  follow(id: string): void {
    if (id !== this.gameId && id !== this.id) {
      this.load(id);
    }
    this.gameId = id;
  }

  /** Shows the level `id` as it is stored. */
  load(id: string): void {
    this.stopTimer();
    this.left.set(this.id, this.editor.state);
    this.id = id;
    this.text = levels.textOf(id) ?? "";
    this.editor.load(this.text, this.left.get(id));
    void this.showList();
    void this.check();
  }

  async hasErrors(): Promise<boolean> {
    this.settle();
    const marks = await game.run({ type: "check" });
    return marks.errors.length > 0;
  }

  private open(id: string): void {
    void game.run({ type: "open", id });
    this.load(id);
  }

  private startDraft(text: string, fileName?: string): void {
    dismiss();
    this.open(levels.addDraft(text, fileName));
    this.setOpen(true);
    this.editor.focus();
  }

  private async save(): Promise<void> {
    const text = this.text;
    saveLevel(await levels.nameOf(this.id), text);
  }

  private saveOnShortcut(event: KeyboardEvent): void {
    if (isShortcut(event, "s")) {
      event.preventDefault();
      if (!event.repeat) {
        void this.save();
      }
    }
  }

  /** Takes up what another tab has done to the drafts. */
  private catchUp(): void {
    const stored = levels.textOf(this.id);
    if (stored !== null && stored !== this.text) {
      void game.run({ type: "edit", id: this.id });
      this.load(this.id);
    }
    void this.showList();
  }

  private takeDrop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      event.stopPropagation();
      void this.openFile(file);
    }
  }

  private edited(text: string): void {
    this.id = levels.saveEdit(this.id, this.text, text);
    this.text = text;
    this.stopTimer();
    this.timer = window.setTimeout(() => this.settle(), SETTLING_TIME);
    this.onEdit();
  }

  /** Gives the game the edit that is waiting, if one is. */
  private settle(): void {
    if (this.timer !== null) {
      this.stopTimer();
      void game.run({ type: "edit", id: this.id });
      void this.showList();
      void this.check();
    }
  }

  private stopTimer(): void {
    clearTimeout(this.timer ?? undefined);
    this.timer = null;
  }

  private async check(): Promise<void> {
    const checked = this.text;
    const marks = await game.run({ type: "check" });
    if (checked === this.text) {
      this.editor.mark(marks);
    }
  }

  private async openFile(file: File | undefined): Promise<void> {
    if (!file) {
      return;
    }
    try {
      this.startDraft(await readLevel(file, this.hello.levelBytes), file.name);
    } catch (error) {
      warn(`${file.name} was not opened: ${causeOf(error)}.`);
    }
  }

  private async deleteDraft(): Promise<void> {
    const id = this.id;
    if (confirm(`Delete ${await levels.titleOf(id)} for good?`)) {
      levels.deleteDraft(id);
      this.open(levels.draftIds().at(-1) ?? levels.bundledIds()[0]);
    }
  }

  private async showList(): Promise<void> {
    const ids = [...new Set([...levels.bundledIds(), ...levels.ownIds(), this.id])];
    const titles = await Promise.all(ids.map(levels.titleOf));
    this.list.replaceChildren(...ids.map((id, index) => new Option(titles[index], id, false, id === this.id)));
    element<HTMLButtonElement>("delete").disabled = !levels.isDraft(this.id);
    element("standing").textContent = `${standing(this.id)} Esc goes back to the game.`;
  }
}

function standing(id: string): string {
  if (!levels.isDraft(id)) {
    return "An edit starts a draft of your own.";
  }
  if (!storage.isSaved(id) || levels.textOf(id) === null) {
    return "Not kept: save it as a file.";
  }
  const isWebKit = navigator.vendor.startsWith("Apple");
  return isWebKit
    ? "Kept as you type, but Safari deletes it after seven days without a visit: save it as a file."
    : "Kept in this browser as you type.";
}
