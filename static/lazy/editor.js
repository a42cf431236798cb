// CodeMirror, in a shadow root: there it can add its styles without an inline <style>.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { EditorView, minimalSetup } from "codemirror";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--focus)" },
  { tag: [tags.string, tags.number, tags.bool], color: "var(--accent)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--muted)", border: "none" },
  ".cm-ran": { background: "var(--note-tint)", boxShadow: "inset 3px 0 var(--note)" },
  ".cm-cursor": { borderColor: "var(--ink)" },
  ".cm-placeholder": { color: "var(--muted)" },
  "& .cm-selectionBackground": { background: "var(--tint) !important" },
});

// Left to itself, Chromium types over a selection with an inline style, which the page forbids.
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput(event, view) {
    const selection = view.root.getSelection?.();
    const range = selection?.rangeCount && selection.getRangeAt(0);
    if (event.inputType !== "insertText" || !range || range.collapsed || event.data === null) return false;
    const anchor = view.posAtDOM(range.startContainer, range.startOffset);
    view.dispatch({ selection: { anchor, head: view.posAtDOM(range.endContainer, range.endOffset) } });
    view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

// The lines that ran in one step. They mean nothing once the code has changed.
const setRan = StateEffect.define();
const ran = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, state }) {
    const numbers = effects.find((effect) => effect.is(setRan))?.value;
    if (!numbers) return docChanged ? Decoration.none : marks;
    const mark = Decoration.line({ class: "cm-ran" });
    return Decoration.set(numbers.map((number) => mark.range(state.doc.line(number).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Tab indents, so the keyboard needs another way out.
function leave() {
  document.getElementById("run-code").focus();
  return true;
}

export function editor(host, doc, onChange) {
  const parent = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      minimalSetup,
      lineNumbers(),
      python(),
      keymap.of([indentWithTab, { key: "Escape", run: leave }]),
      indentUnit.of("    "),
      syntaxHighlighting(colours),
      theme,
      ran,
      typeOverSelection,
      placeholder("Paste your Python solution, unchanged.\nIt may read stdin, argv[1] or any file.\nTab indents here, and Esc leaves."),
      EditorView.contentAttributes.of({ "data-testid": "code", "aria-label": "My Python code", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  return {
    text: () => view.state.doc.toString(),
    mark(numbers) {
      view.dispatch({ effects: setRan.of(numbers) });
      if (numbers.length) view.scrollDOM.scrollTop = view.lineBlockAt(view.state.doc.line(numbers[0]).from).top;
    },
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
  };
}
