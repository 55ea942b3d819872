"""A file whose editor dropped our styles, as Google Docs does, and wrote their looks on each paragraph and word.

Nothing in it says any more what is code or a quotation, so each paragraph takes that from the one that it comes from.
"""

from dataclasses import replace

from AgentReact.publish.back.reading.elements import Element, Tokens, as_code, text_of
from AgentReact.report.merging.pairing import Pairable, pair

# What our styles set. It cannot be told from what the student set by hand.
LOOKS_OF_STYLES = frozenset({"police", "taille du texte", "couleur", "surlignage", "centré", "retrait"})
LOST_KINDS = ("code", "quote", "continued", "figure")  # The last is the frame of a missing picture.


def _is_all_italic(tokens: Tokens) -> bool:
    return all(token.style.italic for token in tokens if token.key != " ")


def _without_the_styles_italics(tokens: Tokens, exported: Element) -> Tokens:
    """Take off the italics that a quotation's style gave to every word, and keep those that words had of their own."""
    if exported.kind != "quote" or not _is_all_italic(tokens) or _is_all_italic(exported.tokens):
        return tokens
    own = {token.key for token in exported.tokens if token.style.italic}
    return tuple(replace(token, style=replace(token.style, italic=token.key in own)) for token in tokens)


def _restored(element: Element, exported: Element | None) -> Element:
    element = replace(element, looks=element.looks - LOOKS_OF_STYLES)
    if element.kind != "prose":
        return element
    is_all_code = all(token.style.code for token in element.tokens if token.key != " ")
    if exported.kind == "code" if exported else (is_all_code and "\n" in element.raw):
        return replace(element, kind="code", tokens=(), code=as_code(element.raw))
    if not exported:
        return element
    kind = exported.kind if exported.kind in LOST_KINDS else element.kind
    return replace(element, kind=kind, tokens=_without_the_styles_italics(element.tokens, exported))


def with_styles_restored(elements: list[Element], ours: list[Element]) -> list[Element]:
    """Give each element the kind that it had among `ours`, the export's, and drop the looks that styles gave it."""

    def pairable(element: Element) -> Pairable:
        is_a_paragraph = element.kind not in ("heading", "table", "caption") and not element.picture
        return Pairable(
            "prose" if is_a_paragraph else element.kind, element.code or text_of(element.tokens) or element.text
        )

    old_of = pair(list(map(pairable, ours)), list(map(pairable, elements))).old_of
    return [
        _restored(element, ours[old_of[index]] if index in old_of else None) for index, element in enumerate(elements)
    ]
