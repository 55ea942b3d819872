"""Any draft as Markdown, with one paragraph to a line when it comes from Word or from a PDF."""

import re
from dataclasses import replace
from pathlib import Path

from AgentReact.report.kinds import Kind, guess_kind
from AgentReact.report.outline import Outline
from AgentReact.report.titles import NUMBERING
from RAG.sources.readers.formats import read_lines
from RAG.sources.readers.lines import Line, Unreadable
from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_text

TEXT_SUFFIXES = (".md", ".markdown", ".txt", "")
COVER_LINES = 40  # at most, before the thanks or the introduction
CAPTION = re.compile(r"(?:Figure|Tableau|Table) \d+ [–:-] ")
# The end of an entry of the contents: ` . . . . 12`.
PAGE_NUMBER = re.compile(r"(?P<leader>(?: ?\.){4,})? ?\b\d{1,3}$")
FULL_LINE = 0.75  # of the usual width: a line that is shorter ends its paragraph
LONGEST_HEADING, LONGEST_UNNUMBERED_HEADING = 12, 4  # words


def _as_heading(line: Line) -> Line:
    """Make a PDF's line a heading if it looks like one: short, with a number or a usual title."""
    number = NUMBERING.match(line.text) or re.match(r"\d\d? (?=[A-ZÉ])", line.text)
    word_count = len(line.text.split())
    is_short = word_count <= LONGEST_HEADING and not re.search(r"[.,;:]$| \d+$", line.text)
    may_be_a_title = line.text[0].isupper() and word_count <= LONGEST_UNNUMBERED_HEADING
    is_usual = may_be_a_title and guess_kind(line.text) != Kind.MISSION
    if not is_short or line.item or not (number or is_usual):
        return line
    if not number:
        return replace(line, level=1)
    depth = len(re.findall(r"\d+", number[0]))
    return replace(line, text=line.text[number.end() :], level=max(1, depth))


def _without_contents(lines: list[Line]) -> list[Line]:
    """Drop the entries of the contents: they have dots before their page, or repeat a line with a page added."""
    lines = [replace(line, text=" ".join(line.text.split())) for line in lines]
    texts = {line.text for line in lines}
    paged = ((line, PAGE_NUMBER.search(line.text)) for line in lines)
    return [line for line, page in paged if not (page and (page["leader"] or line.text[: page.start()] in texts))]


def _in_paragraphs(lines: list[Line], titles: set[str]) -> list[Line]:
    """Join the lines of a PDF into paragraphs, across its pages too. The `titles` are known to be headings."""
    widths = sorted(len(line.text) for line in lines) or [0]
    usual_width = widths[len(widths) * 9 // 10]  # the ninth decile
    joined: list[Line] = []
    is_open = False  # The last line was full, so its paragraph may go on.
    for line in lines:
        ends_a_sentence = bool(joined) and joined[-1].text.endswith((".", "!", "?", ":", "»"))
        opening = replace(line, level=1) if line.text in titles else _as_heading(line)
        goes_on = is_open and not line.item and not (ends_a_sentence and opening.level)
        if goes_on or (joined and not ends_a_sentence and not line.item and line.text[0].islower()):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {line.text}", level=0)
        else:
            joined.append(opening)
        is_open = len(line.text) >= FULL_LINE * usual_width and not joined[-1].level
    return joined


def _generated_rows(rows: list[str], computed_titles: set[str]) -> set[int]:
    """Return the indexes of the rows of the cover, and of the parts that export computes."""
    parts = Outline("\n".join(rows)).parts
    cover_end = next((part.start for part in parts if part.kind in (Kind.THANKS, Kind.INTRODUCTION)), 0)
    indexes = set(range(cover_end)) if cover_end <= COVER_LINES else set()
    # In a PDF, a row of the schedule can pass for a heading: what is computed runs up to the next usual part.
    ends = [part.start for part in parts if part.spec.stands_apart] + [len(rows)]
    for part in parts:
        if part.title in computed_titles:
            indexes.update(range(part.start, min(end for end in ends if end > part.start)))
    # A whole sentence is checked wherever it stands, in case a heading was missed.
    return {index for index in indexes if not rows[index].rstrip(" »)").endswith((".", "!", "?", ";"))}


def _lines_of(path: Path, computed_titles: set[str]) -> list[Line]:
    if not path.is_file():
        raise RapportError(f"{path} n'existe pas : donnez le chemin d'un fichier Markdown, DOCX ou PDF.")
    try:
        lines = [line for line in read_lines(path) if line.text and not line.code]
    except Unreadable as reason:
        raise RapportError(f"{path.name} : {reason}.") from None
    return _in_paragraphs(_without_contents(lines), computed_titles) if path.suffix.lower() == ".pdf" else lines


def read_whole(path: Path, computed_titles: set[str]) -> str:
    """Read a draft as its reader sees it, with its cover and its captions."""
    lines = _lines_of(path, computed_titles)
    return read_text(path) if path.suffix.lower() in TEXT_SUFFIXES else "\n\n".join(line.rendered() for line in lines)


def read_draft(path: Path, computed_titles: set[str]) -> str:
    """Read a Markdown, DOCX or PDF draft as Markdown.

    The cover, the contents, captions and the parts that export computes are not the student's claims: a DOCX or a PDF
    is read without them.
    """
    lines = _lines_of(path, computed_titles)
    if path.suffix.lower() in TEXT_SUFFIXES:
        return read_text(path)
    rows = [line.rendered() if line.level else f"- {line.text}" for line in lines]
    skipped = _generated_rows(rows, computed_titles)
    return "\n".join("" if index in skipped or CAPTION.match(row, len("- ")) else row for index, row in enumerate(rows))
