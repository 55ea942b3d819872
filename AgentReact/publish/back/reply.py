"""The answer to a tutor: the report with what changed since they read it, and a line under each of their comments."""

import io
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import count
from typing import Any

from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import qn
from lxml import etree
from rapidfuzz.distance import LCSseq

from AgentReact.publish.back.importing import OWN_SUFFIX, REPLY
from AgentReact.publish.back.reading.document import DocxContent, read
from AgentReact.publish.back.reading.package import Package, name_of
from AgentReact.publish.back.redline import Redline, atoms
from AgentReact.publish.back.versions import Version, Versions
from AgentReact.publish.docx.xml import element
from AgentReact.publish.typography import printable
from AgentReact.report.comments import Comment, Reply, Returns
from AgentReact.report.gates import for_handing_in
from AgentReact.report.markdown import without_comments
from RAG.language.text import words
from RAG.notes import Notes
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

W14, W15 = (f"{{http://schemas.microsoft.com/office/word/{year}/wordml}}" for year in (2010, 2012))
THREADS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml"
THREADS_LINK = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
LEAST_LIKENESS = 0.4  # the share of a comment's words that its paragraph still has, in their order


def _paragraphs(reading: DocxContent) -> Iterator[tuple[Any, list[list[str]]]]:
    """Yield each, in a cell or a caption too, with the words of the headings above it."""
    trail: dict[int, list[str]] = {}
    for one in reading.elements:
        if one.kind == "heading":
            trail = {level: title for level, title in trail.items() if level < one.level} | {one.level: words(one.text)}
        nodes = (node for node in (one.node, one.caption_node) if node is not None)
        yield from ((paragraph, list(trail.values())) for node in nodes for paragraph in node.iter(qn("w:p")))


def _home(comment: Comment, paragraphs: list[tuple[Any, list[list[str]]]]) -> Any:
    """Find the one that has most of its words, deleted or not, under its heading if it can; or else that heading."""
    quoted = words(comment.quote)

    def fit(paragraph: Any, trail: list[list[str]]) -> float:
        is_under = bool(comment.headings) and words(comment.headings[-1]) in trail
        pieces = [
            (one.text or "", name_of(one.getparent().getparent())) for one in paragraph.iter(qn("w:t"), qn("w:delText"))
        ]
        texts = ["".join(text for text, holder in pieces if holder != left_out) for left_out in ("ins", "del")]
        shared = max(LCSseq.similarity(quoted, words(text)) for text in texts) / (len(quoted) or 1)
        score = (
            shared + 0.1 * (comment.quote in texts[0]) + 0.1 * (quoted == words(texts[0]))
            if shared >= LEAST_LIKENESS
            else 0.01
        )
        return score + 0.5 * is_under * (score > 0.01) + 0.01 * is_under

    return max(paragraphs, key=lambda one: fit(*one))[0]


def _span(quote: str, paragraph: Any) -> list[Any]:
    """Return the children of the paragraph that hold the comment's words, or all once those have changed."""
    found, quoted = [one for one in atoms(paragraph) if words(one.text)], words(quote)
    keys = [" ".join(words(one.text)) for one in found]
    start, _, size = SequenceMatcher(None, keys, quoted, autojunk=False).find_longest_match()
    children = [one for one in paragraph if one is not paragraph.pPr]
    if size < max(1, len(quoted) - 1) or size * 2 <= len(quoted):
        return children
    ends = (found[start].nodes[0], found[start + size - 1].nodes[-1])
    return [next(one for one in (end, *end.iterancestors()) if one in children) for end in ends]


class _Threads:
    def __init__(self, package: Package) -> None:
        self._file, self._ids = package.file, count(1)
        self._root = etree.Element(f"{W15}commentsEx", nsmap={"w15": W15[1:-1]})

    def add(self, span: list[Any], messages: list[Reply]) -> None:
        parent: dict[str, str] = {}
        last = span[-1]
        for message in messages:
            made = self._file.comments.add_comment(printable(message.text), printable(message.author))
            key, number = f"{next(self._ids):08X}", made.comment_id
            made.paragraphs[-1]._p.set(f"{W14}paraId", key)
            etree.SubElement(self._root, f"{W15}commentEx", {f"{W15}paraId": key, **parent, f"{W15}done": "0"})
            parent = parent or {f"{W15}paraIdParent": key}
            span[0].addprevious(element("commentRangeStart", id=number))
            last.addnext(end := element("commentRangeEnd", id=number))
            end.addnext(last := element("r", element("commentReference", id=number)))

    def save(self) -> None:
        if len(self._root):
            data = etree.tostring(self._root, xml_declaration=True, encoding="UTF-8", standalone=True)
            part = Part(PackURI("/word/commentsExtended.xml"), THREADS_TYPE, data, self._file.part.package)
            self._file.part.relate_to(part, THREADS_LINK)


def reply(
    workspace: Workspace, current: Version, notes: Notes, render: Callable[[str], Version]
) -> tuple[bytes, list[str]]:
    """Return the DOCX, and what to tell the student. `render` exports an earlier text of the report."""

    def printed(text: str) -> str:
        return for_handing_in(text, notes.mask)

    returns = Returns(workspace)
    reviews = [one for one in returns.all if one.is_a_review]
    if not reviews or not (seen := Versions(workspace).get(reviews[-1].version)):
        raise RapportError(
            "Je ne sais pas quelle version votre tuteur a lue : importez d'abord, avec « rapport import FICHIER », "
            "la copie annotée d'un rapport exporté ici."
        )
    numbers = {comment.number for one in reviews if one.version == seen.name for comment in one.comments}
    comments = [one.through(printed) for one in returns.comments if one.number in numbers or not one.answer]
    # What has become confidential since would show in the deleted text.
    shown = "\n\n".join(one.text for one in seen.reading.elements)
    if printed(shown) != shown or printed(seen.source.text) != without_comments(seen.source.text):
        seen = render(seen.source.text)
    package, author = Package(current.docx), printed(notes.stage.facts.get("etudiant", "Étudiant")) + OWN_SUFFIX
    reading, threads = read(package, is_ours=True), _Threads(package)
    Redline(seen.reading, reading, author).mark()
    paragraphs = list(_paragraphs(reading))
    homes = [_home(one, paragraphs) for one in comments]
    for one, home in zip(comments, homes, strict=True):
        answers = [Reply(author, one.answer)] if one.answer else []
        threads.add(_span(one.quote, home), [Reply(one.author, one.text), *one.replies, *answers])
    threads.save()
    package.file.core_properties.subject = REPLY
    package.save(saved := io.BytesIO())
    waiting = [str(one.number) for one in comments if not one.answer]
    told = f"Commentaires encore sans réponse : {', '.join(waiting)}. Écrivez « traite les commentaires »."
    return saved.getvalue(), [told] if waiting else []
