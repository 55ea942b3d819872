"""A DOCX that we never exported, as a report to go on with."""

import re
from dataclasses import replace
from itertools import pairwise

from AgentReact.publish.back.reading.elements import Element, Style, text_of
from AgentReact.publish.back.rewriting.document import Rewritten, rewritten
from AgentReact.publish.back.versions import ExportedText
from AgentReact.publish.docx.template import MOST_COVER_WORDS, OPENS_THE_REST, SOUNDS_LIKE_A_COVER
from AgentReact.publish.typography import WORDS
from AgentReact.report.kinds import OPENING_KINDS, guess_kind
from RAG.language.text import fold

LONGEST_TITLE = 12  # words
TYPED_NUMBER = re.compile(r"(?:\d{1,2}((?:\.\d{1,2})*)\.?|[IVX]{1,4}\.) ")  # "2.1 ", "IV. "
TYPED_ENTRY = re.compile(r".{3,120}?[ .…]\d{1,3}")  # "Introduction ..... 3"
COVER_KEPT = "la couverture : son texte est en commentaire dans rapport.md, et stage.toml fait la nouvelle"


def _as_a_heading(element: Element) -> Element:
    """Turn a short line that is all bold into a heading. Return any other element as it is."""
    text = element.text
    is_bold = element.kind in ("prose", "item") and all(
        token.style.bold for token in element.tokens if token.key != " "
    )
    if not is_bold or len(text.split()) > LONGEST_TITLE or text.endswith((".", ":", ";", ",")):
        return element
    number = TYPED_NUMBER.match(text)
    depth = (number[1] or "").count(".") if number else element.level
    tokens = tuple(replace(token, style=Style()) for token in element.tokens)
    return replace(element, kind="heading", level=depth + 1, tokens=tokens)


def _without_contents(elements: list[Element]) -> list[Element]:
    """Drop a typed table of contents or of figures: its title, then lines that end in a page number."""
    kept = []
    is_inside = False
    for element in elements:
        text = fold(text_of(element.tokens))
        is_its_title = bool(
            OPENS_THE_REST.fullmatch(text)
            or re.fullmatch(r"(?:liste|table) des (?:figures|tableaux|illustrations)", text)
        )
        is_inside = is_its_title or (is_inside and bool(TYPED_ENTRY.fullmatch(text)))
        if not is_inside:
            kept.append(element)
    return kept


def _first_heading_over_prose(elements: list[Element]) -> int:
    for index, (element, following) in enumerate(pairwise(elements)):
        if element.kind == "heading" and len(following.text.split()) > LONGEST_TITLE:
            return index
    return 0


def _front_and_body(elements: list[Element]) -> tuple[list[Element], list[Element]]:
    """Cut a document before its first part. Bold lines stand in for the headings that it lacks."""
    headings = [index for index, element in enumerate(elements) if element.kind == "heading"]
    start = headings[0] if headings else 0
    if len(headings) <= 1 and sum(_as_a_heading(element) is not element for element in elements) > len(headings):
        # A heading that is alone among bold lines is the document's title.
        elements = [
            replace(element, kind="prose") if element.kind == "heading" else _as_a_heading(element)
            for element in elements
        ]
        start = _first_heading_over_prose(elements)
    for index, element in enumerate(map(_as_a_heading, elements[:start])):
        # Such a title is often typed in bold, to have no number.
        if element.kind == "heading" and guess_kind(element.text) in OPENING_KINDS:
            return elements[:index], [element, *elements[index + 1 :]]
    return elements[:start], elements[start:]


def as_a_report(elements: list[Element], language: str) -> Rewritten:
    """Write a foreign document as a report in Markdown. The text of its cover is kept in a private comment."""
    front, body = _front_and_body(elements)
    cover = " / ".join(element.text for element in front if element.text)
    has_cover = len(cover.split()) <= MOST_COVER_WORDS and SOUNDS_LIKE_A_COVER.search(fold(cover))
    body = _without_contents(body if has_cover else front + body)
    top = min((block.level for block in body if block.kind == "heading"), default=1)
    body = [replace(block, level=block.level - top + 1) if block.kind == "heading" else block for block in body]
    title = f"# {WORDS[language]['kind']}\n"
    report = rewritten(ExportedText(title), [], body, language)
    if not has_cover:
        return report
    comment = f"\n<!-- {cover.replace('--', '–')} -->\n"
    return Rewritten(report.text.replace(title, title + comment, 1), [COVER_KEPT, *report.left_out])
