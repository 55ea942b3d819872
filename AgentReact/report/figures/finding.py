"""The diagrams, pictures, tables and captioned code of a text, each with its caption."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from AgentReact.report.citations import GAP, keys_in, without_citations
from AgentReact.report.markdown import CAPTION, Node, inline

FigureKind = Literal["diagram", "picture", "place", "table", "code"]  # A place is left for a picture to come.
LABELS = {"Figure": "figure", "Tableau": "table", "Table": "table", "Code": "code"}  # by the word that opens a caption


def _label_of(kind: FigureKind) -> str:
    return kind if kind in ("table", "code") else "figure"


@dataclass(frozen=True, eq=False)
class Figure:
    """A diagram, picture or table of the report, or a place left for a picture."""

    kind: FigureKind
    node: Node
    source: str = ""  # a diagram's text, a picture's path, or a place's gap
    caption: str = ""  # in Markdown
    caption_node: Node | None = None
    typed_number: str = ""
    size: str = ""  # of a picture, as it is typed: `{width=50%}`

    @property
    def label(self) -> str:
        return _label_of(self.kind)

    @property
    def line(self) -> int:
        return (self.node.map or (0, 0))[0] + 1

    @property
    def name(self) -> str:
        return without_citations(self.caption).strip()

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(keys_in(self.caption))


def _paragraph_text(node: Node) -> str:
    return node.children[0].content if node.type == "paragraph" else ""


def _pictures(node: Node) -> list[Node]:
    texts = (child.content for child in node.walk() if child.type == "inline" and "![" in child.content)
    return [child for text in texts for child in inline(text).walk() if child.type == "image"]


def _kind(node: Node) -> FigureKind | None:
    if node.type == "fence":
        return "diagram" if node.info.strip().lower() == "mermaid" else "code"
    if node.type == "table":
        return "table"
    if _pictures(node):
        return "picture"
    return "place" if GAP.fullmatch(_paragraph_text(node)) else None


def _match_caption(node: Node, kind: FigureKind | None) -> re.Match[str] | None:
    """Match a paragraph as the caption of this kind of figure: `Tableau : …`, `Code : …` or `Figure : …`."""
    match = CAPTION.fullmatch(_paragraph_text(node))
    return match if match and kind and LABELS[match["label"]] == _label_of(kind) else None


def _text_and_number(caption: re.Match[str]) -> tuple[str, str]:
    """Return a caption's words, and the number that was typed before them."""
    text = " ".join(caption["text"].split())
    is_wrapped = caption["mark"] and not (caption["early"] or caption["late"])  # `*Figure 1 : Le banc*`
    if is_wrapped:
        text = "".join(text.rsplit(caption["mark"], 1))
    return text, caption["number"] or ""


def _caption_node(nodes: list[Node], index: int, kind: FigureKind, taken: list[Node]) -> Node | None:
    """Find the caption of `nodes[index]`: just before it, or else just after it, unless the next figure claims it."""
    if index > 0 and _match_caption(nodes[index - 1], kind) and nodes[index - 1] not in taken:
        return nodes[index - 1]
    if kind == "place" or index + 1 == len(nodes):
        return None
    after = nodes[index + 1]
    if not _match_caption(after, kind):
        return None
    captions_the_next = index + 2 < len(nodes) and _match_caption(after, _kind(nodes[index + 2]))
    return None if captions_the_next else after


def _figures_of(node: Node, kind: FigureKind, caption_node: Node | None) -> Iterator[Figure]:
    """Yield the figures of one block. A picture that has no caption beside it uses its alternative text."""
    caption = _match_caption(caption_node, kind) if caption_node else None
    text, number = _text_and_number(caption) if caption else ("", "")
    if kind in ("diagram", "table") or (kind in ("place", "code") and caption_node):
        source = node.content if node.type == "fence" else _paragraph_text(node)
        yield Figure(kind, node, source, text, caption_node, number)
    for position, image in enumerate(_pictures(node)):
        path, size = str(image.attrs["src"]), image.meta.get("size", "")
        if caption_node and kind == "picture" and position == 0:
            yield Figure("picture", node, path, text, caption_node, number, size)
        elif alt_caption := CAPTION.fullmatch(image.content):
            alt_text, alt_number = _text_and_number(alt_caption)
            yield Figure("picture", node, path, alt_text, typed_number=alt_number, size=size)
        else:
            yield Figure("picture", node, path, image.content, size=size)


def figures_in(nodes: list[Node]) -> Iterator[Figure]:
    """Yield the figures of these blocks in order, including those in lists and quotations."""
    taken: list[Node] = []
    for index, node in enumerate(nodes):
        if node.type.endswith("_list") or node.type in ("list_item", "blockquote"):
            yield from figures_in(node.children)
        elif kind := _kind(node):
            if caption_node := _caption_node(nodes, index, kind, taken):
                taken.append(caption_node)
            yield from _figures_of(node, kind, caption_node)
