"""From a line of the report's Markdown to runs: emphasis, links, citations, references, formulas and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from AgentReact.publish.document import Anchor, Run, Runs
from AgentReact.publish.formulas import as_mathml
from AgentReact.publish.references import References
from AgentReact.publish.typography import NO_BREAK, WORDS, printable, typeset
from AgentReact.report.citations import gap
from AgentReact.report.cross_references import BY_NUMBER, CrossReferences, Target
from AgentReact.report.figures.finding import Figure
from AgentReact.report.markdown import FOOTNOTE, Node, inline
from AgentReact.report.outline import Outline, Part

LONGEST_LINK = 2_000  # Word refuses a longer one.
LOOK_BEHIND = 240  # characters read before a reference, to see whether they name its kind
# `la figure ` before `[#a]`: the reference then adds only its number.
NAMES_ITS_KIND = re.compile(
    r"(?i)\b(?:figure|fig\.|table(?:au)?|code|extrait|listing|annexe|appendix|partie|part|section|chapitre|chapter)[sx]?\s$"
)
IN_A_SERIES = re.compile(r"(?i)\w[sx] (?:\[#[^\]]+\](?:,| et| à| and| to)\s)+$")  # `les figures [#a] et [#b]`


def plain(runs: Runs) -> str:
    return "".join(run.text for run in runs).strip()


def marker_of(node: Node, position: int) -> str:
    """Return the marker of a list's item: `3.` or `•`."""
    return f"{int(node.attrs.get('start', 1)) + position}." if node.type == "ordered_list" else "•"


def padded(row: list[str], count: int) -> list[str]:
    """Cut a table's row, or fill it with empty cells, to `count` cells."""
    return (row + [""] * count)[:count]


def _footnotes(nodes: list[Node]) -> dict[str, str]:
    """Map the label of each footnote defined in `nodes` to its text."""
    texts = (node.children[0].content for node in nodes if node.type == "paragraph")
    return {note["label"]: note["text"] for note in map(FOOTNOTE.fullmatch, texts) if note and not note["work"]}


class InlineBuilder:
    """Turns inline Markdown into runs, and keeps track of the anchors and footnotes that the text uses."""

    def __init__(self, outline: Outline, language: str, references: References) -> None:
        self._language, self._words = language, WORDS[language]
        self._references = references
        self._targets = CrossReferences(outline)
        self._anchors: dict[Target, Anchor] = {}
        # Parts are written apart, and each may have its own `[^1]`.
        self._notes: dict[Part | None, dict[str, str]] = {None: _footnotes(outline.opening)}
        for top in outline.top_parts:
            self._notes[top] = _footnotes([node for part in outline.parts if part.top is top for node in part.blocks])
        self._called: set[str] = set()
        self.top: Part | None = None  # the part that is being laid out
        self.warnings: list[str] = []

    def anchor(self, target: Target) -> Anchor:
        return self._anchors.setdefault(target, Anchor())

    def gap(self, what: str, **values: str) -> Run:
        """Return a highlighted gap for the student to fill, worded by the entry `what` of `words.toml`."""
        return Run(gap(self._words[what].format(**values), self._language), gap=True)

    def runs(self, text: str) -> Runs:
        return [run for run in self._runs(inline(printable(text)), Run("")) if run.text or run.note or run.anchor]

    def uncalled_notes(self) -> list[str]:
        return [text for notes in self._notes.values() for text in notes.values() if text not in self._called]

    def _footnote(self, node: Node) -> Run:
        """Resolve a footnote call, in the current part first. A call that has no note stays as typed."""
        for notes in [self._notes[self.top], *self._notes.values()]:
            if node.content in notes:
                text = notes[node.content]
                self._called.add(text)
                return Run("", note=tuple(self.runs(text.replace("[^", r"\[^"))) or (Run(" "),))
        return Run(node.markup)

    def _reference(self, words: str, before: str, style: Run) -> Run:
        """Turn `[#words]` into « figure 2 », or into the number alone if the text `before` names the kind."""
        if not (target := self._targets.named(words)):
            return self.gap("broken_reference", words=words)
        if isinstance(target, Figure):
            label = target.label
        elif target in self._targets.annexes:
            label = "annex"
        else:
            label = "part"
        is_named = NAMES_ITS_KIND.search(before) or IN_A_SERIES.search(before)
        text = "" if is_named else self._words[label].lower() + NO_BREAK
        return replace(style, text=text, anchor=self.anchor(target))

    def _formula(self, node: Node, style: Run) -> Run:
        if mathml := as_mathml(node.content):
            return replace(style, text=node.content, formula=mathml)
        self.warnings.append(f"Formule illisible, laissée telle quelle : {' '.join(node.markup.split())[:80]}")
        return replace(style, text=node.markup, code=True)

    def _text(self, text: str, style: Run) -> Iterator[Run]:
        """Typeset plain text, and turn a typed figure number (« figure 2 ») into a reference."""
        text = typeset(self._references.removed(text), self._language)
        start = 0
        for mention in BY_NUMBER.finditer(text):
            if figure := self._targets.typed_as(mention):
                yield replace(style, text=text[start : mention.start(2)], anchor=self.anchor(figure))
                start = mention.end()
        yield replace(style, text=text[start:])

    def _runs(self, node: Node, style: Run) -> Iterator[Run]:
        before = ""
        for child in node.children:
            match child.type:
                case "citation":
                    yield from self._references.runs(child.content)
                case "code_inline":
                    yield replace(style, text=self._references.removed(child.content), code=True)
                case "footnote":
                    yield self._footnote(child)
                case "reference":
                    yield self._reference(child.content, before[-LOOK_BEHIND:], style)
                case "formula":
                    yield self._formula(child, style)
                case "softbreak" | "hardbreak":
                    yield replace(style, text=" ")
                case "text" | "gap":
                    yield from self._text(child.content, replace(style, gap=child.type == "gap"))
                case "inline" | "link" | "strong" | "em":
                    address = str(child.attrs.get("href", "")) if child.type == "link" else ""
                    is_a_link = address.startswith(("http://", "https://", "mailto:")) and len(address) <= LONGEST_LINK
                    bold = style.bold or child.type == "strong"
                    italic = style.italic or child.type == "em"
                    link = address if is_a_link else style.link
                    yield from self._runs(child, replace(style, bold=bold, italic=italic, link=link))
            before += child.markup if child.type == "reference" else child.content or " "
