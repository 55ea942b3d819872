"""The comments of a returned DOCX, and the annotations of a returned PDF."""

import ctypes
import re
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
NO_AUTHOR = ("unknown", "inconnu", "auteur inconnu", "unknown author", "anonymous")
SETTLED = ("Completed", "Cancelled")
LINES_AROUND, UNDER_THE_TOP = 45, 8  # points: an icon's top is that of its line
SHORT_QUOTE = 5  # words: too few to tell which part they are from
# LibreOffice writes the day after the author, and then a word if the comment is resolved.
SIGNATURE = re.compile(r"(?P<name>.*?)(?:, [\d/.-]{6,10},(?: [\d:]+)? ?(?P<resolved>[^\W\d]+)?)?")


def _attribute(node: Any, name: str) -> str:
    """Read an attribute, whatever its namespace."""
    return next((str(value) for key, value in node.attrib.items() if key.endswith(f"}}{name}")), "")


def _anchors(package: Package) -> dict[str, tuple[str, Any]]:
    """Map each comment's id to its quoted words and its first anchor, in the order of the text."""
    anchors: dict[str, tuple[str, Any]] = {}
    open_ids: set[str] = set()
    for node in (node for root in package.roots for node in root.iter(*ANCHORS, qn("w:t"), qn("m:t"), qn("w:p"))):
        if node.tag in ANCHORS:
            key = node.get(qn("w:id"))
            anchors.setdefault(key, ("", node))
            if name_of(node) == "commentRangeStart":
                open_ids.add(key)
            else:
                open_ids.discard(key)
            continue
        for key in open_ids:
            quote, anchor = anchors[key]
            if len(quote) <= LONGEST_QUOTE:
                anchors[key] = quote + (" " if name_of(node) == "p" else node.text or ""), anchor
    return anchors


def _headings_above(anchor: Any, reading: DocxContent) -> tuple[str, ...]:
    package = reading.package
    top = [anchor, *anchor.iterancestors()][-2]  # the ancestor just under the root
    if name_of(top) in package.notes:  # A comment in a note has the place of that note's call.
        calls = package.body.iter(qn(f"w:{name_of(top)}Reference"))
        anchor = next((call for call in calls if call.get(qn("w:id")) == top.get(qn("w:id"))), anchor)
    holders = {anchor, *anchor.iterancestors()}
    position = next((index for index, block in enumerate(package.blocks) if block in holders), -1)
    trail: dict[int, str] = {}
    for element in reading.elements:
        if element.kind == "heading" and element.position <= position:
            trail = {level: text for level, text in trail.items() if level < element.level}
            trail[element.level] = element.text
    return tuple(trail.values())


def _with_reply(comment: Comment, author: str, text: str) -> Comment:
    return replace(comment, replies=(*comment.replies, Reply(author, text)))


def word_comments(reading: DocxContent) -> list[Comment]:
    """List the unresolved comments of a DOCX, each with its replies."""
    package = reading.package
    anchors = _anchors(package)
    nodes = {node.get(qn("w:id")): node for node in (() if package.comments is None else package.comments)}
    # A thread entry names a comment by the id of one of its paragraphs.
    key_of = {_attribute(paragraph, "paraId"): key for key in nodes for paragraph in nodes[key].iter(qn("w:p"))}
    entries = () if package.threads is None else package.threads
    threads = {key_of.get(_attribute(entry, "paraId")): entry for entry in entries}
    comments: dict[str, Comment] = {}
    heads: dict[str, str] = {}  # the first comment of each comment's thread
    first_on: dict[tuple[str, object], str] = {}  # the first comment on each range
    previous = ""
    for key in [key for key in anchors if key in nodes] + [key for key in nodes if key not in anchors]:
        quote, anchor = anchors.get(key, ("", None))
        author, text = nodes[key].get(qn("w:author"), ""), plain_text(nodes[key])
        parent_id = _attribute(threads[key], "paraIdParent") if key in threads else ""
        # LibreOffice 7.4 keeps no thread: a reply is a comment on no words, right after another.
        follows = anchor is not None and not quote and _is_just_after(anchor, previous)
        parent = previous if follows else ""
        if package.threads is None and quote.strip():  # Google Docs keeps none either, and gives it its parent's range.
            parent = first_on.setdefault((quote, _text_before(anchor)), key)
        if parent_id:
            parent = key_of.get(parent_id, "")
        head = heads[key] = heads.get(parent, key)
        if head != key:
            comments[head] = _with_reply(comments[head], author, text)
        elif anchor is None:
            comments[key] = Comment(author, text, "")
        else:
            paragraph = next(anchor.iterancestors(qn("w:p")), anchor)
            captions = (element.text for element in reading.elements if element.node is paragraph)
            quote = quote.strip() or plain_text(paragraph) or next(captions, "")
            comments[key] = Comment(author, text, clip(quote, LONGEST_QUOTE), _headings_above(anchor, reading))
        previous = key
    resolved = {key for key, entry in threads.items() if is_on(_attribute(entry, "done") or None)}
    return [comment for key, comment in comments.items() if key not in resolved and (comment.text or comment.replies)]


def _text_before(anchor: Any) -> Any:
    """Return the last piece of text before an anchor, which is the same for anchors that stand at one place."""
    return next(iter(anchor.xpath("preceding::*[local-name() = 't'][1]")), None)


def _is_just_after(anchor: Any, key: str) -> bool:
    """Tell whether an anchor follows the end of the comment `key`, with no text in between."""
    paragraph = next(anchor.iterancestors(qn("w:p")), anchor)
    nodes = [node for node in paragraph.iter(qn("w:t"), *ANCHORS) if node.tag in ANCHORS or node.text]
    before = nodes[: nodes.index(anchor)]
    return bool(before) and before[-1].tag != qn("w:commentRangeStart") and before[-1].get(qn("w:id")) == key


def _string(annotation: Any, key: bytes) -> str:
    """Read a text entry of a PDF annotation."""
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size)
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())


def _joined(text: str) -> str:
    """Join the words that the end of a line cut, where PDFium leaves a mark of its own for the hyphen."""
    return re.sub(r"[\x02\ufffe]\s*", "", text)


def _words_under(annotation: Any, page: Any) -> tuple[str, str]:
    """Return the words that an annotation marks, or else the words of its line, and also the lines around it."""
    text = page.get_textpage()
    box, quad = raw.FS_RECTF(), raw.FS_QUADPOINTSF()
    raw.FPDFAnnot_GetRect(annotation, box)
    marked = []
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        inset = (max(ys) - min(ys)) / 3  # The lines above and below touch it.
        marked.append(text.get_text_bounded(min(xs) + 1, min(ys) + inset, max(xs) - 1, max(ys) - inset))
    low, high = sorted((box.bottom, box.top))
    beside = text.get_text_bounded(0, high - UNDER_THE_TOP - 1, page.get_width(), high - UNDER_THE_TOP)
    around = text.get_text_bounded(0, low - LINES_AROUND, page.get_width(), high + LINES_AROUND)
    return clip(_joined(" ".join(marked)).strip() or _joined(beside or around), LONGEST_QUOTE), _joined(around)


def _headings_at(quote: str, around: str, page: Any, report: Outline) -> tuple[str, ...]:
    """Find the part that an annotation is on: by its words if they are enough, else by its lines, else by its page."""
    texts = (quote, around, _joined(page.get_textpage().get_text_bounded()))
    parts = (part_quoting(text, report) for text in texts if len(words(text)) > SHORT_QUOTE)
    part = next(filter(None, parts), None)
    return tuple(dict.fromkeys([part.top.title, part.title])) if part else ()


def _page_comments(page: Any, report: Outline) -> list[Comment]:
    annotations = [raw.FPDFPage_GetAnnot(page, index) for index in range(raw.FPDFPage_GetAnnotCount(page))]
    comments: dict[int, Comment] = {}
    heads: dict[int, int] = {}  # the first annotation of each annotation's thread
    for index, annotation in enumerate(annotations):
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        author, text, state = (_string(annotation, key) for key in (b"T", b"Contents", b"State"))
        signature = SIGNATURE.fullmatch(author)
        author, is_resolved = signature.groups() if signature else (author, None)
        author = "" if author.lower() in NO_AUTHOR else author
        parent = raw.FPDFAnnot_GetLinkedAnnot(annotation, b"IRT")  # "in reply to"
        head = heads[index] = heads.get(raw.FPDFPage_GetAnnotIndex(page, parent), index) if parent else index
        if is_resolved or state in SETTLED:
            comments.pop(head, None)
        elif head in comments and text and not state:
            comments[head] = _with_reply(comments[head], author, text)
        elif head == index and kind not in NO_COMMENTS and (text or kind in MARKED):
            quote, around = _words_under(annotation, page)
            headings = _headings_at(quote, around, page, report)
            comments[index] = Comment(author, text or MARKED[kind], quote, headings)
        raw.FPDFPage_CloseAnnot(parent)
    for annotation in annotations:
        raw.FPDFPage_CloseAnnot(annotation)
    return list(comments.values())


def pdf_comments(data: bytes, report: Outline) -> tuple[list[Comment], str]:
    """Return the unresolved comments of a PDF, and its text."""
    with opened(data) as document:
        text = " ".join(page.get_textpage().get_text_bounded() for page in document)
        return [comment for page in document for comment in _page_comments(page, report)], text
