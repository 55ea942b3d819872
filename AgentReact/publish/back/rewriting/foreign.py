"""A DOCX that we never exported, as a report to go on with."""

import re
from dataclasses import replace

from AgentReact.publish.back.reading.elements import Element, Style, text_of
from AgentReact.publish.back.rewriting.document import Rewritten, rewritten
from AgentReact.publish.back.versions import ExportedText
from AgentReact.publish.docx.template import MOST_COVER_WORDS, OPENS_THE_REST, SOUNDS_LIKE_A_COVER
from AgentReact.publish.typography import WORDS
from AgentReact.report.kinds import Kind, guess_kind
from RAG.language.text import fold

OPENINGS = (Kind.THANKS, Kind.SUMMARY, Kind.ABSTRACT, Kind.INTRODUCTION)  # often typed in bold, to have no number
LONGEST_TITLE = 12  # words
TYPED_NUMBER = re.compile(r"(?:\d{1,2}((?:\.\d{1,2})*)\.?|[IVX]{1,4}\.) ")
TYPED_ENTRY = re.compile(r".{3,120}?[ .…]\d{1,3}")
COVER_KEPT = "la couverture : son texte est en commentaire dans rapport.md, et stage.toml fait la nouvelle"


def _as_a_heading(element: Element) -> Element:
    """With no heading styles, a title is a short line that is all bold."""
    text, seen = element.text, [one for one in element.tokens if one.key != " "]
    is_bold = element.kind in ("prose", "item") and all(one.style.bold for one in seen)
    if not is_bold or len(text.split()) > LONGEST_TITLE or text.endswith((".", ":", ";", ",")):
        return element
    level = 1 + (number[1] or "").count(".") if (number := TYPED_NUMBER.match(text)) else 1 + element.level
    return replace(
        element, kind="heading", level=level, tokens=tuple(replace(one, style=Style()) for one in element.tokens)
    )


def _without_contents(elements: list[Element]) -> list[Element]:
    """Export makes its own. One that was typed is its title, and lines that end in a page's number."""
    kept, is_inside = [], False
    for one in elements:
        text = fold(text_of(one.tokens))
        is_its_title = bool(
            OPENS_THE_REST.fullmatch(text)
            or re.fullmatch(r"(?:liste|table) des (?:figures|tableaux|illustrations)", text)
        )
        is_inside = is_its_title or (is_inside and bool(TYPED_ENTRY.fullmatch(text)))
        kept += [] if is_inside else [one]
    return kept


def as_a_report(elements: list[Element], language: str) -> Rewritten:
    start = next((at for at, one in enumerate(elements) if one.kind == "heading"), None)
    if start is None:
        elements = list(map(_as_a_heading, elements))
        starts = (
            at
            for at, one in enumerate(elements[:-1])
            if one.kind == "heading" and len(elements[at + 1].text.split()) > LONGEST_TITLE
        )
        start = next(starts, 0)
    titled = ((at, _as_a_heading(one)) for at, one in enumerate(elements[:start]))
    if first := next(
        ((at, one) for at, one in titled if one.kind == "heading" and guess_kind(one.text) in OPENINGS), None
    ):
        start, elements = first[0], [*elements[: first[0]], first[1], *elements[first[0] + 1 :]]
    cover = " / ".join(filter(None, (one.text for one in elements[:start])))
    has_cover = len(cover.split()) <= MOST_COVER_WORDS and SOUNDS_LIKE_A_COVER.search(fold(cover))
    body = _without_contents(elements[start:] if has_cover else elements)
    top = min((one.level for one in body if one.kind == "heading"), default=1)
    body = [replace(one, level=one.level - top + 1) if one.kind == "heading" else one for one in body]
    opening = f"# {WORDS[language]['kind']}\n"
    told = rewritten(ExportedText(opening), [], body, language)
    if not has_cover:
        return told
    comment = f"\n<!-- {cover.replace('--', '–')} -->\n"
    return Rewritten(told.text.replace(opening, opening + comment, 1), [COVER_KEPT, *told.left])
