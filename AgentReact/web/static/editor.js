// The editor: CodeMirror, which changes only what is typed. Citations show as chips, and figures are drawn.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, keymap } from "@codemirror/view";
import { keepDraft } from "./drafts.js";

const CITATION = /\[@([^\]\n]+)\]/g;
const PICTURE = /!\[([^\]\n]*)\]\(<?([^\n>]*?)>?\)(?:\{[^}\n]*\})?$/gm;
const DIAGRAM = /^```mermaid\n([^]*?)^```$/gm;
const HEADING = /^#{1,6} /gm;

class Shown extends WidgetType {
  constructor(name, properties) {
    super();
    Object.assign(this, { name, properties });
  }
  eq(other) {
    return JSON.stringify(this.properties) === JSON.stringify(other.properties);
  }
  toDOM() {
    return Object.assign(document.createElement(this.name), this.properties);
  }
}

const sourceName = (key) => key.trim().replace(/^@/, "").replace(/^S(\d)/, "sem. $1").replace(/^complements$/, "vos réponses");

function chips(text) {
  return Decoration.set(
    [...text.matchAll(CITATION)].map((match) => {
      const widget = new Shown("span", { className: "chip", textContent: match[1].split(";").map(sourceName).join(", ") });
      return Decoration.replace({ widget }).range(match.index, match.index + match[0].length);
    }),
  );
}

function figuresAndHeadings(text) {
  const drawn = (match, address, alt) => {
    const widget = new Shown("img", { className: "drawn", src: address, alt });
    return Decoration.widget({ widget, block: true, side: 1 }).range(match.index + match[0].length);
  };
  return Decoration.set(
    [
      ...[...text.matchAll(PICTURE)].map((match) => drawn(match, `/image?${new URLSearchParams({ path: match[2] })}`, match[1])),
      ...[...text.matchAll(DIAGRAM)].map((match) => drawn(match, `/schema?${new URLSearchParams({ source: match[1] })}`, "Schéma")),
      ...[...text.matchAll(HEADING)].map((match) => Decoration.line({ class: "subtitle" }).range(match.index)),
    ],
    true,
  );
}

function decorations(find, provide) {
  return StateField.define({
    create: (state) => find(state.doc.toString()),
    update: (found, change) => (change.docChanged ? find(change.newDoc.toString()) : found),
    provide: (field) => [EditorView.decorations.from(field), provide?.(field) ?? []],
  });
}

// Stand in for a hidden text area, and keep it up to date.
export function openEditor(area) {
  const { base } = area.form.elements;
  const view = new EditorView({
    doc: area.value,
    extensions: [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.cspNonce.of(document.querySelector("script[type=importmap]").nonce),
      EditorView.contentAttributes.of({ "aria-label": "Le texte", spellcheck: "true", tabindex: "0" }),
      decorations(chips, (field) => EditorView.atomicRanges.of(({ state }) => state.field(field))),
      decorations(figuresAndHeadings),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        area.value = state.doc.toString();
        keepDraft(area);
        keepDraft(base); // A draft is saved against the text that it started from.
      }),
    ],
  });
  area.after(view.dom);
  area.form.querySelector("[data-cite]").onchange = ({ target }) => {
    view.dispatch(view.state.replaceSelection(` [@${target.value}]`));
    target.value = "";
    view.focus();
  };
  view.focus();
}
