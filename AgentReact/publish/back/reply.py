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
EXACT_BONUS, HEADING_BONUS, UNLIKE_SCORE = 0.1, 0.5, 0.01  # in the score of a paragraph as a comment's place
Headings = list[list[str]]  # the words of each heading above a paragraph


def _paragraphs(reading: DocxContent) -> Iterator[tuple[Any, Headings]]:
    """Yield each paragraph, in a cell or a caption too, with the headings above it."""
    trail: dict[int, list[str]] = {}
    for block in reading.elements:
        if block.kind == "heading":
            trail = {level: title for level, title in trail.items() if level < block.level}
            trail[block.level] = words(block.text)
        nodes = (node for node in (block.node, block.caption_node) if node is not None)
        yield from ((paragraph, list(trail.values())) for node in nodes for paragraph in node.iter(qn("w:p")))


def _text_without(paragraph: Any, mark: str) -> str:
    """Return a paragraph's text without its tracked insertions (`ins`) or deletions (`del`)."""
    nodes = paragraph.iter(qn("w:t"), qn("w:delText"))
    return "".join(node.text or "" for node in nodes if name_of(node.getparent().getparent()) != mark)


def _paragraph_for(comment: Comment, paragraphs: list[tuple[Any, Headings]]) -> Any:
    """Find the paragraph with most of the quoted words, under the comment's heading if possible, or that heading."""
    quoted = words(comment.quote)

    def fit(paragraph: Any, headings: Headings) -> float:
        old_text, new_text = _text_without(paragraph, "ins"), _text_without(paragraph, "del")
        likeness = max(LCSseq.similarity(quoted, words(text)) for text in (old_text, new_text)) / (len(quoted) or 1)
        is_under_heading = bool(comment.headings) and words(comment.headings[-1]) in headings
        if likeness < LEAST_LIKENESS:
            return 2 * UNLIKE_SCORE if is_under_heading else UNLIKE_SCORE
        score = likeness
        if comment.quote in old_text:
            score += EXACT_BONUS
        if quoted == words(old_text):
            score += EXACT_BONUS
        return score + HEADING_BONUS + UNLIKE_SCORE if is_under_heading else score

    return max(paragraphs, key=lambda candidate: fit(*candidate))[0]


def _span(quote: str, paragraph: Any) -> list[Any]:
    """Return the paragraph's children that start and end the quote, or all its children if the words changed."""
    word_atoms = [atom for atom in atoms(paragraph) if words(atom.text)]
    keys = [" ".join(words(atom.text)) for atom in word_atoms]
    quoted = words(quote)
    start, _, size = SequenceMatcher(None, keys, quoted, autojunk=False).find_longest_match()
    children = [child for child in paragraph if child is not paragraph.pPr]
    if size < max(1, len(quoted) - 1) or size * 2 <= len(quoted):
        return children
    ends = (word_atoms[start].nodes[0], word_atoms[start + size - 1].nodes[-1])
    return [next(node for node in (end, *end.iterancestors()) if node in children) for end in ends]


class _Threads:
    """Writes comments into a DOCX, with the part that tells Word which comment answers which."""

    def __init__(self, package: Package) -> None:
        self._file = package.file
        self._ids = count(1)
        self._root = etree.Element(f"{W15}commentsEx", nsmap={"w15": W15[1:-1]})

    def add(self, span: list[Any], messages: list[Reply]) -> None:
        """Anchor a thread on a span of nodes. The first message is the comment, and the rest answer it."""
        parent: dict[str, str] = {}
        last = span[-1]
        for message in messages:
            comment = self._file.comments.add_comment(printable(message.text), printable(message.author))
            key = f"{next(self._ids):08X}"
            comment.paragraphs[-1]._p.set(f"{W14}paraId", key)
            etree.SubElement(self._root, f"{W15}commentEx", {f"{W15}paraId": key, **parent, f"{W15}done": "0"})
            parent = parent or {f"{W15}paraIdParent": key}
            end = element("commentRangeEnd", id=comment.comment_id)
            reference = element("r", element("commentReference", id=comment.comment_id))
            span[0].addprevious(element("commentRangeStart", id=comment.comment_id))
            last.addnext(end)
            end.addnext(reference)
            last = reference

    def save(self) -> None:
        if len(self._root):
            data = etree.tostring(self._root, xml_declaration=True, encoding="UTF-8", standalone=True)
            part = Part(PackURI("/word/commentsExtended.xml"), THREADS_TYPE, data, self._file.part.package)
            self._file.part.relate_to(part, THREADS_LINK)


def reply(
    workspace: Workspace, current: Version, notes: Notes, render: Callable[[str], Version]
) -> tuple[bytes, list[str]]:
    """Build the DOCX for the tutor, and the notices for the student. `render` exports an earlier text."""

    def printed(text: str) -> str:
        return for_handing_in(text, notes.mask)

    returns = Returns(workspace)
    reviews = [record for record in returns.all if record.is_a_review]
    reviewed = Versions(workspace).get(reviews[-1].version) if reviews else None
    if not reviewed:
        raise RapportError(
            "Je ne sais pas quelle version votre tuteur a lue : importez d'abord, avec « rapport import FICHIER », "
            "la copie annotée d'un rapport exporté ici."
        )
    numbers = {comment.number for review in reviews if review.version == reviewed.name for comment in review.comments}
    comments = [
        comment.through(printed) for comment in returns.comments if comment.number in numbers or not comment.answer
    ]
    # What has become confidential since would show in the deleted text.
    shown = "\n\n".join(block.text for block in reviewed.reading.elements)
    if printed(shown) != shown or printed(reviewed.source.text) != without_comments(reviewed.source.text):
        reviewed = render(reviewed.source.text)
    package = Package(current.docx)
    author = printed(notes.stage.facts.get("etudiant", "Étudiant")) + OWN_SUFFIX
    reading = read(package, is_ours=True)
    Redline(reviewed.reading, reading, author).mark()
    paragraphs = list(_paragraphs(reading))
    places = [_paragraph_for(comment, paragraphs) for comment in comments]
    threads = _Threads(package)
    for comment, paragraph in zip(comments, places, strict=True):
        answers = [Reply(author, comment.answer)] if comment.answer else []
        threads.add(_span(comment.quote, paragraph), [Reply(comment.author, comment.text), *comment.replies, *answers])
    threads.save()
    package.file.core_properties.subject = REPLY
    saved = io.BytesIO()
    package.save(saved)
    unanswered = [str(comment.number) for comment in comments if not comment.answer]
    notice = f"Commentaires encore sans réponse : {', '.join(unanswered)}. Écrivez « traite les commentaires »."
    return saved.getvalue(), [notice] if unanswered else []
