"""The two gates that a text of the student's passes: on its way to a model, and on its way to being handed in.

Both keep every line's number, so that a finding or an edit still points at the right place in the real file.
"""

import re

from AgentReact.report.citations import CITATION
from AgentReact.report.markdown import SPACED_PICTURE, comments_in, without_comments
from AgentReact.report.spellings import with_usual_citations
from RAG.language.private_markers import PERSONAL_MARKERS
from RAG.privacy.asides import Asides
from RAG.privacy.entries import without_password_cells
from RAG.privacy.markdown_asides import Removal, without_asides
from RAG.privacy.masking import PRIVATE_MARK, Masker

TERM_MARK = r"\[(confidentiel \d+)\]"
# A sentence of which only the mark of a private passage is left, with its citation.
WITHHELD_SENTENCE = re.compile(
    rf"(?m)(?:^|(?<=[.!?…] )|(?<=^- )){re.escape(PRIVATE_MARK)}(?: ?{CITATION.pattern})?(?: ?[.!?…] ?|$)"
)
# `[le site](https://[confidentiel 1].fr)`
LINK_TO_A_TERM = re.compile(rf"(?<!!)\[([^\[\]\n]*)\]\([^()\n]*{TERM_MARK}[^()\n]*\)")
# `[#Architecture de [confidentiel 1]]`
BRACKETS_AROUND_A_TERM = re.compile(rf"\[(?!@)(?:[^\[\]\n]*{TERM_MARK})+[^\[\]\n]*\]")


def without_private_passages(text: str, mask: Masker) -> tuple[str, list[Removal]]:
    """Return the text without its comments and asides, and the removed passages. Every part keeps its heading."""
    comments = [Removal(text.count("\n", 0, start), text[start:end].strip()) for start, end in comments_in(text)]
    public, asides = without_asides(without_comments(text), Asides(mask), keeps_headings=True)
    return public, sorted(comments + asides, key=lambda removal: removal.line)


def for_a_model(text: str, mask: Masker) -> str:
    """Return a file of the student's as a model may read it."""
    return mask(without_password_cells(with_usual_citations(without_private_passages(text, mask)[0]), mask))


def message_for_a_model(text: str, mask: Masker) -> str:
    """Return a message of the student's as a model may read it.

    Only the personal markers apply: in a message, `ne mets pas cela dans le rapport` is an instruction.
    """
    public, _ = without_asides(text, Asides(mask, PERSONAL_MARKERS))
    if text and not public.strip():
        return mask(PRIVATE_MARK)
    return mask(without_password_cells(public.strip(), mask))


def _masked_around_picture_paths(text: str, mask: Masker) -> str:
    """Mask confidential terms, except in pictures' paths: those are never printed, and must lead to their files."""
    pieces, position = [], 0
    for picture in SPACED_PICTURE.finditer(text):
        pieces += [mask.confidential(text[position : picture.start(2)]), picture[2]]
        position = picture.end(2)
    return "".join([*pieces, mask.confidential(text[position:])])


def for_handing_in(text: str, mask: Masker) -> str:
    """Return a text as it may be printed: with no comment, aside, confidential term or key."""
    public, _ = without_asides(without_comments(text), Asides(mask))
    masked = WITHHELD_SENTENCE.sub("", _masked_around_picture_paths(with_usual_citations(public), mask))
    masked = LINK_TO_A_TERM.sub(r"\1", masked)
    # A mark's own brackets would break the cross-reference or the diagram's box that holds it.
    return BRACKETS_AROUND_A_TERM.sub(lambda match: re.sub(TERM_MARK, r"\1", match[0]), masked)
