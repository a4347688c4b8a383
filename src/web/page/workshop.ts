// The panel beside the game. Its editor holds the level that the game was last asked for, and each edit goes to a draft
// at once and to the game soon after.

import { canvas, causeOf, element, warn } from "./dom";
import { Editor } from "./editor";
import { readLevel, saveLevel } from "./files";
import * as game from "./game";
import * as levels from "./levels";
import type { Hello } from "./protocol";
import * as storage from "./storage";

/** Milliseconds after the last key at which an edit goes to the game. */
const SETTLING_TIME = 120;

export class Workshop {
  /** The level in the editor. */
  id = "";
  private text = "";
  /** The title of the level that is running. */
  private name = "";
  /** The level that the game last said it was asked for. A first edit makes `id` a draft before the game knows. */
  private gameId = "";
  private timer = 0;
  private readonly editor = new Editor((text) => this.edited(text));
  private readonly list = element<HTMLSelectElement>("levels");

  constructor(private readonly hello: Hello) {
    const picker = element<HTMLInputElement>("file");
    picker.addEventListener("change", () => {
      void this.openFile(picker.files?.[0]);
      picker.value = "";
    });
    // This replaces miniquad's handler.
    window.ondrop = (event) => {
      event.preventDefault();
      void this.openFile(event.dataTransfer?.files[0]);
    };
    this.list.addEventListener("change", () => this.open(this.list.value));
    element("new").addEventListener("click", () => this.open(levels.addDraft(hello.starter)));
    element("open").addEventListener("click", () => picker.click());
    element("save").addEventListener("click", () => saveLevel(this.name, this.text));
    element("delete").addEventListener("click", () => this.deleteDraft());
  }

  get isOpen(): boolean {
    return !element("workshop").hidden;
  }

  setOpen(isOpen: boolean): void {
    element("workshop").hidden = !isOpen;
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

  /** Keeps up with the game, which is now at the level `id` and running one called `name`. */
  follow(id: string, name: string): void {
    this.name = name;
    if (id !== this.gameId && id !== this.id) {
      this.load(id);
    }
    this.gameId = id;
  }

  /** Shows the level `id` as it is stored. */
  load(id: string): void {
    clearTimeout(this.timer);
    this.id = id;
    this.text = levels.textOf(id) ?? "";
    this.editor.load(this.text);
    this.showList();
    void this.check();
  }

  private open(id: string): void {
    void game.run({ type: "open", id });
    this.load(id);
  }

  private edited(text: string): void {
    this.id = levels.saveEdit(this.id, this.text, text);
    this.text = text;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      void game.run({ type: "edit", id: this.id });
      this.showList();
      void this.check();
    }, SETTLING_TIME);
  }

  private async check(): Promise<void> {
    const checked = this.text;
    const verdict = await game.run({ type: "check" });
    if (checked === this.text) {
      this.editor.mark(verdict);
    }
  }

  private async openFile(file: File | undefined): Promise<void> {
    if (!file) {
      return;
    }
    try {
      this.open(levels.addDraft(await readLevel(file, this.hello.levelBytes)));
      this.setOpen(true);
    } catch (error) {
      warn(`${file.name} was not opened: ${causeOf(error)}.`);
    }
  }

  private deleteDraft(): void {
    if (confirm(`Delete ${levels.titleOf(this.id)} for good?`)) {
      levels.deleteDraft(this.id);
      this.open(levels.draftIds().at(-1) ?? levels.bundledIds()[0]);
    }
  }

  private showList(): void {
    const ids = new Set([...levels.bundledIds(), ...levels.draftIds(), this.id]);
    this.list.replaceChildren(...[...ids].map((id) => new Option(levels.titleOf(id), id, false, id === this.id)));
    element<HTMLButtonElement>("delete").disabled = !levels.isDraft(this.id);
    element("standing").textContent = `${standing(this.id)} Esc goes back to the game.`;
  }
}

function standing(id: string): string {
  if (!levels.isDraft(id)) {
    return "An edit starts a draft of your own.";
  }
  return storage.isSaved(id) ? "Kept in this browser as you type." : "Not kept: save it as a file.";
}
