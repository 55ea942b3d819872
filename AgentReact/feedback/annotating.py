"""A copy of the student's own DOCX, with each remark as a comment on its words. Nothing else in it changes."""

import copy
import io
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from AgentReact.feedback.advice import Advice
from AgentReact.feedback.passages import span_of

AUTHOR = "Avis de rapport"


def _runs(paragraph: Any) -> list[Any]:
    return list(paragraph.xpath("./w:r[w:t] | ./w:hyperlink/w:r[w:t] | ./w:ins/w:r[w:t]"))


def _split(paragraph: Any, offset: int) -> None:
    """Make a run end at this offset. One that holds more than plain text is left whole."""
    for run in _runs(paragraph):
        text = run.text
        if 0 < offset < len(text) and all(child.tag in (qn("w:rPr"), qn("w:t")) for child in run):
            run.addnext(rest := copy.deepcopy(run))
            run.text, rest.text = text[:offset], text[offset:]
            return
        offset -= len(text)


def _runs_within(paragraph: Any, start: int, end: int) -> Iterator[Any]:
    for offset in (start, end):
        _split(paragraph, offset)
    position = 0
    for run in _runs(paragraph):
        if position < end and position + len(run.text) > start:
            yield run
        position += len(run.text)


def _anchor(advice: Advice, paragraphs: dict[Any, str]) -> tuple[Any, tuple[int, int]]:
    """Find the paragraph and the words of a remark: its passage, else its part's title, else the first words."""
    for quotation in (advice.passage, advice.part):
        found = [(paragraph, span) for paragraph, text in paragraphs.items() if (span := span_of(quotation, text))]
        if found:  # A title is also in the contents, with its page, and may be in a sentence: the closest fit wins.
            return max(found, key=lambda one: (one[1][1] - one[1][0], -len(paragraphs[one[0]])))
    first, text = next(iter(paragraphs.items()))
    return first, (0, len(text))


def annotated(data: bytes, remarks: list[Advice]) -> bytes:
    file = docx.Document(io.BytesIO(data))
    outside_boxes = file.element.body.xpath(".//w:p[not(ancestor::w:txbxContent)]")  # Word allows no comment in one.
    paragraphs = {one: text for one in outside_boxes if (text := "".join(run.text for run in _runs(one))).strip()}
    for number, advice in enumerate(remarks if paragraphs else [], 1):
        paragraph, span = _anchor(advice, paragraphs)
        runs = [Run(run, Paragraph(paragraph, file)) for run in _runs_within(paragraph, *span)]
        text = "\n".join(filter(None, [f"{number}. {advice.label}. {advice.remark}", advice.from_the_notes]))
        file.add_comment(runs, text, author=AUTHOR, initials="r")
    file.save(result := io.BytesIO())
    return result.getvalue()
