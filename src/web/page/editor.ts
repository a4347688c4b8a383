// The CodeMirror editor. The game's errors and warnings are marked in the text and listed under it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element } from "./dom";
import type { Mark, Marks } from "./protocol";

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "var(--dim)" },
  { tag: tags.atom, color: "var(--accent)" },
  { tag: tags.propertyName, color: "var(--ink)" },
  { tag: tags.string, color: "var(--leaf)" },
  { tag: tags.number, color: "var(--sky)" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--faint)", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "GameFixed, monospace" },
    ".cm-gutters": { background: "var(--paper)", color: "var(--dim)", border: "none" },
    ".cm-activeLine": { background: "#ffffff0d" },
    ".cm-panels, .cm-tooltip": { background: "var(--raised)" },
    ".cm-panel.cm-search": { padding: "6px 28px 6px 12px", color: "var(--ink)" },
    ".cm-panel.cm-search label, .cm-button, .cm-textfield": { fontSize: "13px" },
    ".cm-button, .cm-textfield": {
      height: "26px",
      border: "1px solid var(--rule)",
      borderRadius: "6px",
      background: "var(--paper)",
    },
    ".cm-diagnosticText": { whiteSpace: "pre-line" },
  },
  { dark: true },
);

export class Editor {
  private readonly view = new EditorView({ parent: element("text") });
  private readonly extensions: Extension;

  /** `onEdit` gets the whole text after each change that the player makes. */
  constructor(onEdit: (text: string) => void) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      EditorView.lineWrapping,
      StreamLanguage.define(toml),
      syntaxHighlighting(colors),
      theme,
      // Tab is left unbound, so that it moves the focus on.
      keymap.of([...searchKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The level's text" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          onEdit(update.state.doc.toString());
        }
      }),
    ];
  }

  /** All that it takes to go on editing later, with the undo history. */
  get state(): EditorState {
    return this.view.state;
  }

  /** Shows `text`, as it was `left` if that is still the same text. */
  load(text: string, left?: EditorState): void {
    const isSame = left !== undefined && left.doc.toString() === text;
    this.view.setState(isSame ? left : EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main, { y: "center" }) });
    element("problems").replaceChildren();
  }

  focus(): void {
    this.view.focus();
  }

  mark(marks: Marks): void {
    const text = this.view.state.doc;
    const found = [
      ...marks.errors.map((mark) => diagnostic(text, mark, "error")),
      ...marks.warnings.map((mark) => diagnostic(text, mark, "warning")),
    ];
    this.view.dispatch(setDiagnostics(this.view.state, found));
    element("problems").replaceChildren(...found.map((problem) => this.row(problem)));
    // The list takes its room from the text, and may have covered the line that is being typed.
    if (this.view.hasFocus) {
      this.view.dispatch({ scrollIntoView: true });
    }
  }

  private row(problem: Diagnostic): HTMLElement {
    const button = document.createElement("button");
    button.className = problem.severity;
    button.textContent = `Line ${this.view.state.doc.lineAt(problem.from).number}: ${problem.message}`;
    button.addEventListener("click", () => {
      const anchor = Math.min(problem.from, this.view.state.doc.length);
      this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      this.view.focus();
    });
    const row = document.createElement("li");
    row.append(button);
    return row;
  }
}

/** The game counts characters, and CodeMirror the units of UTF-16. */
function diagnostic(text: Text, mark: Mark, severity: Diagnostic["severity"]): Diagnostic {
  const line = text.line(Math.min(mark.line, text.lines));
  const offsetOf = (characters: number) => {
    const start = Array.from(line.text.slice(0, 2 * characters)).slice(0, characters);
    return line.from + start.join("").length;
  };
  return { from: offsetOf(mark.column), to: offsetOf(mark.column + mark.length), severity, message: mark.text };
}
