// The editor: CodeMirror, which changes only what is typed. Citations show as chips, and figures are drawn.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, keymap } from "@codemirror/view";
import { keepDraft } from "./drafts.js";

const CITATION = /\[@([^\]\n]+)\]/g;
const REFERENCE = /\[#([^\]\n]+)\]/g;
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

// Each piece of markup is one chip, which the cursor steps over. A picture's caption stays text.
function chips(text) {
  const chip = (from, length, textContent) =>
    Decoration.replace({ widget: new Shown("span", { className: "chip", textContent }) }).range(from, from + length);
  const aroundCaption = ({ index, 0: whole, 1: caption }) => [
    chip(index, 2, "légende"),
    chip(index + 2 + caption.length, whole.length - 2 - caption.length, "image"),
  ];
  return Decoration.set(
    [
      ...[...text.matchAll(CITATION)].map((match) => chip(match.index, match[0].length, match[1].split(";").map(sourceName).join(", "))),
      ...[...text.matchAll(REFERENCE)].map((match) => chip(match.index, match[0].length, `→ ${match[1]}`)),
      ...[...text.matchAll(PICTURE)].flatMap(aroundCaption),
    ],
    true,
  );
}

// Find where a sentence starts, by its first words. Markup may stand between them.
function startOf(sentence, text) {
  const words = sentence.match(/[\p{L}\d]+/gu);
  if (!words) return text.match(/^(#.*\n*)?/)[0].length; // under the title
  const starts = [8, 4, 2].map((count) => text.search(new RegExp(words.slice(0, count).join("[^\\p{L}\\d]+"), "u")));
  return starts.find((start) => start >= 0) ?? 0;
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

// Stand in for a hidden text area, and keep it up to date. The cursor starts on `sentence`.
export function openEditor(area, sentence = "") {
  const { base } = area.form.elements;
  const count = () => (area.form.elements.words.value = `Mots : ${area.value.replace(CITATION, "").match(/\S*[\p{L}\d]\S*/gu)?.length ?? 0}`);
  count();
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
        count();
        keepDraft(area);
        keepDraft(base); // A draft is saved against the text that it started from.
      }),
    ],
  });
  area.after(view.dom);
  area.form.querySelector("[data-cite]").onchange = ({ target }) => {
    view.dispatch(view.state.replaceSelection(` [${target.value}]`));
    target.value = "";
    view.focus();
  };
  const anchor = startOf(sentence, area.value);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
}
