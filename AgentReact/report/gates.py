"""The two gates that a text of the student's passes: on its way to a model, and on its way to being handed in.

Both keep every line's number, so that a finding or an edit still points at the right place in the real file.
"""

import re

from AgentReact.report.citations import CITATION
from AgentReact.report.markdown import SPACED_PICTURE, comments_in, without_comments
from RAG.language.private_markers import PERSONAL_MARKERS
from RAG.privacy.asides import Asides
from RAG.privacy.markdown_asides import Removal, without_asides
from RAG.privacy.masking import PRIVATE_MARK, Masker

TERM_MARK = r"\[(confidentiel \d+)\]"
WITHHELD_SENTENCE = re.compile(
    rf"(?m)(?:^|(?<=[.!?…] )|(?<=^- )){re.escape(PRIVATE_MARK)}(?: ?{CITATION.pattern})?(?: ?[.!?…] ?|$)"
)
LINK_TO_A_TERM = re.compile(rf"(?<!!)\[([^\[\]\n]*)\]\([^()\n]*{TERM_MARK}[^()\n]*\)")
BRACKETS_AROUND_A_TERM = re.compile(rf"\[(?!@)(?:[^\[\]\n]*{TERM_MARK})+[^\[\]\n]*\]")


def without_private_passages(text: str, mask: Masker) -> tuple[str, list[Removal]]:
    """Return the text without its comments and asides, and those passages. Every part keeps its heading."""
    comments = [Removal(text.count("\n", 0, start), text[start:end].strip()) for start, end in comments_in(text)]
    public, asides = without_asides(without_comments(text), Asides(mask), keeps_headings=True)
    return public, sorted(comments + asides, key=lambda removal: removal.line)


def for_a_model(text: str, mask: Masker) -> str:
    """Return a file of the student's as a model may read it."""
    return mask(without_private_passages(text, mask)[0])


def message_for_a_model(text: str, mask: Masker) -> str:
    """Return what the student typed to the model. There, `ne mets pas cela dans le rapport` is an instruction."""
    public, _ = without_asides(text, Asides(mask, PERSONAL_MARKERS))
    return mask(public.strip() or (text and PRIVATE_MARK))


def _masked_around_picture_paths(text: str, mask: Masker) -> str:
    """A picture's path is never printed, and must still lead to its file."""
    pieces, position = [], 0
    for picture in SPACED_PICTURE.finditer(text):
        pieces += [mask.confidential(text[position : picture.start(2)]), picture[2]]
        position = picture.end(2)
    return "".join([*pieces, mask.confidential(text[position:])])


def for_handing_in(text: str, mask: Masker) -> str:
    """Return a text as it may be printed: with no comment, aside, confidential term or key."""
    public, _ = without_asides(without_comments(text), Asides(mask))
    masked = WITHHELD_SENTENCE.sub("", _masked_around_picture_paths(public, mask))
    masked = LINK_TO_A_TERM.sub(r"\1", masked)
    # A mark's own brackets would break the cross-reference or the diagram's box that holds it.
    return BRACKETS_AROUND_A_TERM.sub(lambda found: re.sub(TERM_MARK, r"\1", found[0]), masked)
