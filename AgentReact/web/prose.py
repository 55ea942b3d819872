"""Markdown as HTML. Every word of it is escaped, and each sentence can be marked with its verdict."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlencode

from markupsafe import Markup, escape

from AgentReact.report.citations import keys_of, source_name
from AgentReact.report.markdown import CAPTION, FOOTNOTE, Node, blocks, inline
from AgentReact.report.revisions import Fate, revised_lines
from AgentReact.web.wording import unbroken

TAGS = {"strong", "em", "ul", "ol", "li", "blockquote", "table", "thead", "tbody", "tr", "th", "td"}
FATE_TAGS = {"kept": "span", "removed": "del", "added": "ins"}
OPENS_A_SENTENCE = re.compile("\ue000(\\d+)\ue001")  # put in the text before it is parsed
WITHOUT_SIGNS = str.maketrans("", "", "\ue000\ue001")
Sentences = dict[int, list[tuple[str, dict[str, str]]]]  # by line: each as it is typed, with its attributes


def tag(name: str, content: Markup | str = "", **attributes: str) -> Markup:
    """Make an element. An attribute's `_` stands for `-`, and a last one is dropped, as in `class_`."""
    pairs = (Markup(' {}="{}"').format(key.rstrip("_").replace("_", "-"), value) for key, value in attributes.items())
    opening = Markup("<{}{}>").format(name, Markup().join(pairs))
    return opening if name == "img" else opening + content + Markup("</{}>").format(name)


class Prose:
    """Renders the blocks of one text."""

    def __init__(self, sentences: Sentences | None = None) -> None:
        self._sentences = sentences or {}
        self._attributes: list[dict[str, str]] = []  # of the sentences of the block in hand
        self._current: dict[str, str] = {}
        self._line = 0

    def _with_sentences(self, text: str, lines: range) -> str:
        """Put a sign before the first word of each sentence."""
        self._attributes, self._current, position = [], {}, 0
        text = text.replace("\n", " ").translate(WITHOUT_SIGNS)
        for raw, attributes in (sentence for line in lines for sentence in self._sentences.get(line, [])):
            if (start := text.find(raw, position)) >= 0:
                start += len(raw) - len(raw.lstrip("*_"))
                sign = f"\ue000{len(self._attributes)}\ue001"
                text, position = text[:start] + sign + text[start:], start + len(sign) + len(raw.lstrip("*_"))
                self._attributes.append(attributes)
        return text

    def _in_sentence(self, content: Markup | str) -> Markup:
        """Wrap a piece of the current sentence. Only its first piece takes the keyboard's focus."""
        if not (self._current and content):
            return escape(content)
        piece = tag("span", content, **self._current)
        self._current = {key: value for key, value in self._current.items() if key not in ("tabindex", "role")}
        return piece

    def _text(self, text: str) -> Iterator[Markup]:
        for index, piece in enumerate(OPENS_A_SENTENCE.split(text)):
            if index % 2:
                self._current = self._attributes[int(piece)]
            else:
                yield self._in_sentence(unbroken(piece))

    def _run(self, node: Node) -> Markup:
        content = OPENS_A_SENTENCE.sub("", node.content) if node.token else ""
        match node.type:
            case "text":
                return Markup().join(self._text(node.content))
            case "softbreak" | "hardbreak":
                return Markup(" ")
            case "citation":
                return self._in_sentence(tag("span", ", ".join(map(source_name, keys_of(content))), class_="chip"))
            case "gap" if self._sentences:
                return tag("button", content, type="button", class_="gap", data_gap=content, data_line=str(self._line))
            case "gap":
                return tag("mark", content)
            case "reference":
                return self._in_sentence(tag("cite", f"« {content} »"))
            case "footnote":
                return tag("sup", content)
            case "code_inline" | "formula":
                return self._in_sentence(tag("code", content))
            case "image":
                address = "/image?" + urlencode({"path": unquote(str(node.attrs["src"]))})
                picture = tag("img", src=address, alt="", loading="lazy")
                return tag("span", picture + tag("span", Prose().inline(content), class_="caption"), class_="figure")
        children = Markup().join(map(self._run, node.children))
        return tag(node.tag, children) if node.type in ("strong", "em") else children

    def inline(self, text: str, lines: range = range(0)) -> Markup:
        return self._run(inline(self._with_sentences(text, lines)))

    def block(self, node: Node) -> Markup:
        lines = range(node.map[0] + 1, node.map[1] + 1) if node.map else range(0)
        self._line = lines.start or self._line
        match node.type:
            case "paragraph" | "heading":
                text = node.children[0].content
                if note := FOOTNOTE.fullmatch(text):
                    return tag("p", self.inline(note["text"]), class_="note")
                kind = "subtitle" if node.type == "heading" else "caption" if CAPTION.fullmatch(text) else ""
                return tag("p", self.inline(text, lines), class_=kind)
            case "fence" if node.info.strip().lower() == "mermaid":
                address = "/schema?" + urlencode({"source": node.content})
                return tag("p", tag("img", src=address, alt="Schéma", loading="lazy"), class_="figure")
            case "fence":
                return tag("pre", node.content)
            case "inline":
                return self.inline(node.content)
            case "tr" if sentences := self._sentences.get(lines.start):
                attributes = max((attributes for _, attributes in sentences), key=lambda one: len(one["class_"]))
                cells = (
                    tag(cell.tag, self._cell(cell, attributes, not index)) for index, cell in enumerate(node.children)
                )
                return tag("tr", Markup().join(cells))
        children = Markup().join(map(self.block, node.children))
        return tag(node.tag, children) if node.tag in TAGS else children

    def _cell(self, cell: Node, attributes: dict[str, str], takes_the_focus: bool) -> Markup:
        self._current = {
            key: value for key, value in attributes.items() if takes_the_focus or key not in ("tabindex", "role")
        }
        return self._run(inline(cell.children[0].content.translate(WITHOUT_SIGNS)))


def prose(text: str) -> Markup:
    return Markup().join(map(Prose().block, blocks(text)))


def shown_on_a_slide(text: str) -> Markup:
    """Render a slide without its title and its speaker's notes."""
    return Markup().join(Prose().block(node) for node in blocks(text)[1:] if node.type != "blockquote")


def _marked(fate: Fate, text: str) -> Markup:
    """Render a piece of a revision, with the spaces around it that Markdown would drop."""
    before, after = (" " if edge == " " else "" for edge in (text[0], text[-1]))
    return tag(FATE_TAGS[fate], before + Prose().inline(text.strip()) + after)


def difference(diff: str) -> Markup:
    """Show a line diff as paragraphs, with the words that change marked in those that stay alike."""
    lines = revised_lines(re.sub(r"(?m)^([-+ ])#+ ", r"\1", diff))
    return Markup().join(tag("p", Markup().join(_marked(*piece) for piece in line)) for line in lines)
