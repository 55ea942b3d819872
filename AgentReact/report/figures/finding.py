"""The diagrams, pictures and tables of a text, each with its caption."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from AgentReact.report.citations import GAP, keys_in, without_citations
from AgentReact.report.markdown import CAPTION, Node, inline

FigureKind = Literal["diagram", "picture", "place", "table"]  # A place is left for a picture that the student has.


@dataclass(frozen=True, eq=False)
class Figure:
    kind: FigureKind
    node: Node
    source: str = ""  # a diagram's text, a picture's path, or a place's gap
    caption: str = ""  # in Markdown
    caption_node: Node | None = None
    typed_number: str = ""

    @property
    def label(self) -> str:
        return "table" if self.kind == "table" else "figure"

    @property
    def line(self) -> int:
        return (self.node.map or (0, 0))[0] + 1

    @property
    def name(self) -> str:
        return without_citations(self.caption).strip()

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(keys_in(self.caption))


def _text(node: Node) -> str:
    return node.children[0].content if node.type == "paragraph" else ""


def _pictures(node: Node) -> list[Node]:
    texts = (child.content for child in node.walk() if child.type == "inline" and "![" in child.content)
    return [one for text in texts for one in inline(text).walk() if one.type == "image"]


def _kind(node: Node) -> FigureKind | None:
    if node.type == "fence":
        return "diagram" if node.info.strip().lower() == "mermaid" else None
    if node.type == "table":
        return "table"
    return "picture" if _pictures(node) else "place" if GAP.fullmatch(_text(node)) else None


def _caption_of(node: Node, kind: FigureKind | None) -> re.Match[str] | None:
    match = CAPTION.fullmatch(_text(node))
    return match if match and kind and (match["label"] == "Figure") != (kind == "table") else None


def _told(match: re.Match[str]) -> tuple[str, str]:
    """Return a caption's words, and the number that was typed before them."""
    is_wrapped = match["mark"] and not (match["early"] or match["late"])
    text = " ".join(match["text"].split())
    return "".join(text.rsplit(match["mark"], 1)) if is_wrapped else text, match["number"] or ""


def _caption_node(nodes: list[Node], at: int, kind: FigureKind, taken: list[Node]) -> Node | None:
    """It comes before its figure, or else after it, if no other figure follows."""
    if at and _caption_of(nodes[at - 1], kind) and nodes[at - 1] not in taken:
        return nodes[at - 1]
    after, following = [*nodes[at + 1 : at + 3], None, None][:2]
    if after and kind != "place" and _caption_of(after, kind):
        return None if following and _caption_of(after, _kind(following)) else after
    return None


def figures_in(nodes: list[Node]) -> Iterator[Figure]:
    taken: list[Node] = []
    for at, node in enumerate(nodes):
        if node.type.endswith("_list") or node.type in ("list_item", "blockquote"):
            yield from figures_in(node.children)
        elif kind := _kind(node):
            beside = _caption_node(nodes, at, kind, taken)
            taken += [beside] if beside else []
            text, number = _told(match) if beside and (match := _caption_of(beside, kind)) else ("", "")
            if kind in ("diagram", "table") or (kind == "place" and beside):
                yield Figure(kind, node, node.content if kind == "diagram" else _text(node), text, beside, number)
            for position, image in enumerate(_pictures(node)):
                own = _told(typed) if (typed := CAPTION.fullmatch(image.content)) else (image.content, "")
                is_captioned = beside and kind == "picture" and not position
                told = (text, beside, number) if is_captioned else (own[0], None, own[1])
                yield Figure("picture", node, str(image.attrs["src"]), *told)
