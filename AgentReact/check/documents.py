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

COVER_LINES = 40
CAPTION = re.compile(r"(?:Figure|Tableau|Table) \d+ [–:-] ")
PAGE_NUMBER = re.compile(r"(?P<leader>(?: ?\.){4,})? ?\b\d{1,3}$")
FULL_LINE = 0.75  # of the usual width: a line that is shorter ends its paragraph
LONGEST_HEADING = 12  # words


def _as_heading(line: Line) -> Line:
    """A PDF does not say what its headings are: they have a number, or a usual title."""
    number = NUMBERING.match(line.text) or re.match(r"\d\d? (?=[A-ZÉ])", line.text)
    is_short = len(line.text.split()) <= LONGEST_HEADING and not re.search(r"[.,;:]$| \d+$", line.text)
    is_usual = line.text[0].isupper() and len(line.text.split()) <= 4 and guess_kind(line.text) != Kind.MISSION
    if not is_short or line.item or not (number or is_usual):
        return line
    depth = len(re.findall(r"\d+", number[0])) if number else 1
    return replace(line, text=line.text[number.end() if number else 0 :], level=max(1, depth))


def _without_contents(lines: list[Line]) -> list[Line]:
    """An entry of the contents has dots before its page, or is another line with a page added."""
    lines = [replace(line, text=" ".join(line.text.split())) for line in lines]
    texts = {line.text for line in lines}
    paged = ((line, PAGE_NUMBER.search(line.text)) for line in lines)
    return [line for line, page in paged if not (page and (page["leader"] or line.text[: page.start()] in texts))]


def _in_paragraphs(lines: list[Line], titles: set[str]) -> list[Line]:
    """Join the lines of a PDF, across its pages too."""
    widths = sorted(len(line.text) for line in lines) or [0]
    full, joined, is_open = FULL_LINE * widths[len(widths) * 9 // 10], list[Line](), False
    for line in lines:
        ends_a_sentence = bool(joined) and joined[-1].text.endswith((".", "!", "?", ":", "»"))
        opening = replace(line, level=1) if line.text in titles else _as_heading(line)
        goes_on = is_open and not line.item and not (ends_a_sentence and opening.level)
        if goes_on or (joined and not ends_a_sentence and not line.item and line.text[0].islower()):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {line.text}", level=0)
        else:
            joined.append(opening)
        is_open = len(line.text) >= full and not joined[-1].level
    return joined


def read_draft(path: Path, computed_titles: set[str]) -> str:
    """The cover, the contents, captions and the parts that export computes are not the student's claims."""
    if not path.is_file():
        raise RapportError(f"{path} n'existe pas : donnez le chemin d'un fichier Markdown, DOCX ou PDF.")
    try:
        lines = [line for line in read_lines(path) if line.text and not line.code]
    except Unreadable as reason:
        raise RapportError(f"{path.name} : {reason}.") from None
    if path.suffix.lower() in (".md", ".markdown", ".txt", ""):
        return read_text(path)
    if path.suffix.lower() == ".pdf":
        lines = _in_paragraphs(_without_contents(lines), computed_titles)
    rows = [line.rendered() if line.level else f"- {line.text}" for line in lines]
    outline = Outline("\n".join(rows))
    opening = next((part.start for part in outline.parts if part.kind in (Kind.THANKS, Kind.INTRODUCTION)), 0)
    skipped = {*range(opening if opening <= COVER_LINES else 0)}
    closing = [part.start for part in outline.parts if part.spec.stands_apart] + [len(rows)]
    # In a PDF, a row of the schedule can pass for a heading: what is computed runs up to the next usual part.
    titled = (part.start for part in outline.parts if part.title in computed_titles)
    computed = (at for start in titled for at in range(start, min(end for end in closing if end > start)))
    # A whole sentence is checked wherever it stands, in case a heading was missed.
    skipped = {at for at in (*skipped, *computed) if not rows[at].rstrip(" »)").endswith((".", "!", "?", ";"))}
    return "\n".join("" if at in skipped or CAPTION.match(row, 2) else row for at, row in enumerate(rows))
