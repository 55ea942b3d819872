"""The comments of a returned DOCX, and the annotations of a returned PDF."""

import ctypes
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docx.oxml.ns import qn
from pypdfium2 import raw

from AgentReact.publish.back.reading.document import DocxContent
from AgentReact.publish.back.reading.package import ANCHORS, Package, is_on, name_of, plain_text
from AgentReact.report.comments import Comment, Reply, part_quoting
from AgentReact.report.outline import Outline
from RAG.language.text import clip, words
from RAG.sources.readers.pdf import opened

LONGEST_QUOTE = 600  # characters
MARKED = {raw.FPDF_ANNOT_HIGHLIGHT: "Passage surligné.", raw.FPDF_ANNOT_STRIKEOUT: "Passage barré."}
MARKED |= dict.fromkeys((raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY), "Passage souligné.")
MARKED |= {raw.FPDF_ANNOT_INK: "Annotation à la main, à lire dans le PDF."}
NO_COMMENTS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)
SETTLED = ("Completed", "Cancelled")
LINES_AROUND, UNDER_THE_TOP = 45, 8  # points: an icon's top is that of its line
# LibreOffice writes the day after the author, and then a word if the comment is resolved.
SIGNATURE = re.compile(r"(?P<name>.*?)(?:, [\d/.-]{6,10},(?: [\d:]+)? ?(?P<resolved>[^\W\d]+)?)?")


def _attribute(node: Any, name: str) -> str:
    return next((str(value) for key, value in node.attrib.items() if key.endswith(f"}}{name}")), "")


def _anchors(package: Package) -> dict[str, tuple[str, Any]]:
    """Give each comment's words and its first anchor, in the order of the text."""
    found, opened_ids = dict[str, tuple[str, Any]](), list[str]()
    for node in (one for root in package.roots for one in root.iter(*ANCHORS, qn("w:t"), qn("m:t"), qn("w:p"))):
        key, name = node.get(qn("w:id")), name_of(node)
        if node.tag in ANCHORS:
            found.setdefault(key, ("", node))
            opened_ids = [one for one in opened_ids if one != key] + ([key] if name == "commentRangeStart" else [])
        for key in opened_ids if node.tag not in ANCHORS else ():
            if len(found[key][0]) <= LONGEST_QUOTE:
                found[key] = found[key][0] + (" " if name == "p" else node.text or ""), found[key][1]
    return found


def _headings_above(anchor: Any, reading: DocxContent) -> tuple[str, ...]:
    package, trail = reading.package, dict[int, str]()
    top = [anchor, *anchor.iterancestors()][:-1][-1]
    if name_of(top) in package.notes:  # It is in a note: its place is that of the call.
        calls = package.body.iter(qn(f"w:{name_of(top)}Reference"))
        anchor = next((one for one in calls if one.get(qn("w:id")) == top.get(qn("w:id"))), anchor)
    block = next((one for one in [anchor, *anchor.iterancestors()] if one.getparent() is package.body), None)
    position = -1 if block is None else package.body.index(block)
    for heading in (one for one in reading.elements if one.kind == "heading" and one.position <= position):
        trail = {level: text for level, text in trail.items() if level < heading.level} | {heading.level: heading.text}
    return tuple(trail.values())


def word_comments(reading: DocxContent) -> list[Comment]:
    """Leave out those that are resolved."""
    package, anchors = reading.package, _anchors(reading.package)
    nodes = {one.get(qn("w:id")): one for one in (() if package.comments is None else package.comments)}
    owners = {_attribute(one, "paraId"): key for key, node in nodes.items() for one in node.iter(qn("w:p"))}
    threads = {
        owners.get(_attribute(one, "paraId")): one for one in (() if package.threads is None else package.threads)
    }
    found, homes, previous = dict[str, Comment](), dict[str, str](), ""
    for key in sorted(nodes, key=lambda one: [*anchors, one].index(one)):
        quote, anchor = anchors.get(key, ("", None))
        author, text = nodes[key].get(qn("w:author"), ""), plain_text(nodes[key])
        named = _attribute(threads[key], "paraIdParent") if key in threads else ""
        # LibreOffice 7.4 keeps no thread: a reply is a comment on no words, right after another.
        follows = anchor is not None and not quote and _is_just_after(anchor, previous)
        homes[key] = homes.get(owners.get(named, "") if named else previous if follows else "", key)
        if homes[key] != key:
            found[homes[key]] = replace(found[homes[key]], replies=(*found[homes[key]].replies, Reply(author, text)))
        elif anchor is None:
            found[key] = Comment(author, text, "")
        else:
            paragraph = next(anchor.iterancestors(qn("w:p")), anchor)
            captions = (one.text for one in reading.elements if one.node is paragraph)
            quote = quote.strip() or plain_text(paragraph) or next(captions, "")
            found[key] = Comment(author, text, clip(quote, LONGEST_QUOTE), _headings_above(anchor, reading))
        previous = key
    resolved = {key for key, one in threads.items() if is_on(_attribute(one, "done") or None)}
    return [one for key, one in found.items() if key not in resolved and (one.text or one.replies)]


def _is_just_after(anchor: Any, key: str) -> bool:
    paragraph = next(anchor.iterancestors(qn("w:p")), anchor)
    nodes = [one for one in paragraph.iter(qn("w:t"), *ANCHORS) if one.tag in ANCHORS or one.text]
    before = nodes[: nodes.index(anchor)][-1:]
    return any(one.tag != ANCHORS[0] and one.get(qn("w:id")) == key for one in before)


def _string(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size)
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())


def _words_under(annotation: Any, page: Any) -> tuple[str, str]:
    """Return those that it marks, or else those of its line; and the lines around."""
    text, box, quad, marked = page.get_textpage(), raw.FS_RECTF(), raw.FS_QUADPOINTSF(), []
    raw.FPDFAnnot_GetRect(annotation, box)
    for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        inset = (max(ys) - min(ys)) / 3  # The lines above and below touch it.
        marked.append(text.get_text_bounded(min(xs) + 1, min(ys) + inset, max(xs) - 1, max(ys) - inset))
    low, high = sorted((box.bottom, box.top))
    beside = text.get_text_bounded(0, high - UNDER_THE_TOP - 1, page.get_width(), high - UNDER_THE_TOP)
    around = text.get_text_bounded(0, low - LINES_AROUND, page.get_width(), high + LINES_AROUND)
    return clip(" ".join(marked).strip() or beside or around, LONGEST_QUOTE), around


def _on_a_page(page: Any, report: Outline) -> Iterator[Comment]:
    annotations = [raw.FPDFPage_GetAnnot(page, at) for at in range(raw.FPDFPage_GetAnnotCount(page))]
    found, homes = dict[int, Comment](), dict[int, int]()
    for at, annotation in enumerate(annotations):
        kind, author, text = (
            raw.FPDFAnnot_GetSubtype(annotation),
            _string(annotation, b"T"),
            _string(annotation, b"Contents"),
        )
        author, is_resolved = signed.groups() if (signed := SIGNATURE.fullmatch(author)) else (author, None)
        parent = raw.FPDFAnnot_GetLinkedAnnot(annotation, b"IRT")
        homes[at] = homes.get(raw.FPDFPage_GetAnnotIndex(page, parent), at) if parent else at
        if is_resolved or _string(annotation, b"State") in SETTLED:
            found.pop(homes[at], None)
        elif homes[at] in found and text and not _string(annotation, b"State"):
            found[homes[at]] = replace(found[homes[at]], replies=(*found[homes[at]].replies, Reply(author, text)))
        elif homes[at] == at and kind not in NO_COMMENTS and (text or kind in MARKED):
            quote, around = _words_under(annotation, page)
            part = part_quoting(quote if len(words(quote)) > 5 else around, report) or part_quoting(around, report)
            headings = tuple(dict.fromkeys([part.top.title, part.title])) if part else ()
            found[at] = Comment(author, text or MARKED[kind], quote, headings)
        raw.FPDFPage_CloseAnnot(parent)
    for annotation in annotations:
        raw.FPDFPage_CloseAnnot(annotation)
    return iter(found.values())


def pdf_comments(data: bytes, report: Outline) -> tuple[list[Comment], str]:
    """Return them with the text of the file."""
    with opened(data) as document:
        text = " ".join(page.get_textpage().get_text_bounded() for page in document)
        return [one for page in document for one in _on_a_page(page, report)], text
