"""Taking out of the journal what the student marked as not for the report."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, groupby, pairwise

from RAG.language.text import fold
from RAG.privacy.masking import Masker
from RAG.sources.readers import Line
from RAG.weeks.labels import find_label
from RAG.weeks.marks import is_bare_mark
from RAG.weeks.paragraphs import unwrapped

MARK = "[note privée, retirée]"
_label = r"(?:(?:notes? )?perso|notes? (?:personnelle|priv[ée]e)s?|entre nous|hors[ -]rapport|off the record)"
# Any other report is taken for the student's: hiding a line of work is the lesser harm.
_of_the_company = r"(?:annuel|trimestriel|mensuel|d['’](?:audit|essais?|analyses?|intervention)|d[ue]s? clients?)"
_refusal = (
    r"\bpas (?:(?:\w\w? |l['’])?(?:mettre|[ée]crire|dire|citer|parler|raconter) (?:[çc]a )?(?:dans|ds)|pour|pr) "
    rf"(?:le|mon) rapport\b(?! {_of_the_company}\b)"
)
# A label opens a sentence or a bracket: `mon PC perso : 8 Go` has none.
LABEL = re.compile(
    rf"(?i)(?:^\W*|(?<=[.!?;:>–—/-] )|[(\[] ?)(?:{_label}[*_]*\s?(?::|-+>|[)\]]|[–—-] )"
    r"|entre nous\b(?! (?:deux|trois|quatre|tous|\d)))"
    r"|(?:[(\[] ?|\bnote )(?:pour|pr|[àa]) moi(?:-m[êe]me)? ?:"
)
REFUSAL = re.compile(rf"(?i){_refusal}|[(\[]{_label}[)\]]\W*$")
ONLY_A_MARKER = re.compile(rf"(?i)\W*(?:{_label}|(?:\w{{1,7}} ){{0,3}}{_refusal})\W*")
BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")


def _is_marked(text: str) -> bool:
    return bool(LABEL.search(text) or REFUSAL.search(text))


def _kept_of(text: str, mask: Masker) -> str:
    """Brackets bound an aside. Without them a label runs to the line's end, and a refusal covers the whole line."""

    def unless_private(found: re.Match[str]) -> str:
        is_private = _is_marked(found[0]) and not ONLY_A_MARKER.fullmatch(found[0])
        return "" if is_private and mask.hides(found[0], MARK) else found[0]

    kept = BRACKETS.sub(unless_private, text)
    start = 0 if REFUSAL.search(kept) else label.start() if (label := LABEL.search(kept)) else None
    if start is not None and mask.hides(kept[start:], MARK):
        kept = kept[:start]
    return text if kept == text else re.sub(r" +(?=[ .,])", "", kept).strip() if re.search(r"\w", kept) else ""


def _is_labelled(text: str) -> bool:
    """Whether a label opens it, and no bracket ends the aside before the line does."""
    bracket = BRACKETS.match(text)
    return bool(LABEL.match(text) and (not bracket or ONLY_A_MARKER.fullmatch(bracket[0])))


def _is_under(line: Line, marker: Line) -> bool:
    return line.item and (not marker.item or line.depth > marker.depth)


def _end_of_block(lines: list[Line], at: int, starts: set[int]) -> int:
    """A marked heading covers its section, a marker alone the lines up to a blank one, and any other line its list."""
    marker = lines[at]
    for index in range(at + 1, len(lines)):
        line = lines[index]
        opens_a_week = index in starts and bool(find_label(fold(line.text[:40])))
        if marker.level:
            has_ended = line.level <= marker.level if line.level else index in starts
        elif marker.item or not ONLY_A_MARKER.fullmatch(marker.text):
            has_ended = not _is_under(line, marker)
        else:
            has_ended = bool(line.level) or is_bare_mark(line) or (not line.text and index > at + 1)
        if has_ended or opens_a_week:
            return index
    return len(lines)


def _line_above(lines: list[Line], at: int) -> int | None:
    """`(pas pour le rapport)`, as a sentence of its own, speaks of what has just been said."""
    marker = lines[at]
    above = next((index for index in (at - 1, at - 2) if index >= 0 and lines[index].text), None)
    if above is None or marker.level or not marker.text.endswith((".", ")", "!")) or not REFUSAL.search(marker.text):
        return None
    return None if lines[above].level or is_bare_mark(lines[above]) else above


def _private_spans(lines: list[Line], starts: set[int]) -> Iterator[range]:
    end = 0
    for at, line in enumerate(lines):
        if at < end or line.code or line.cells:
            continue
        is_a_marker = ONLY_A_MARKER.fullmatch(line.text)
        if is_a_marker and (above := _line_above(lines, at)) is not None:
            yield range(above, at + 1)
        elif is_a_marker or _is_labelled(line.text) or (line.level and REFUSAL.search(line.text)):
            yield range(at, end := _end_of_block(lines, at, starts))


def _rows_kept(rows: list[Line], mask: Masker) -> Iterator[Line | None]:
    """A cell that is only a marker covers its column if it heads one, and otherwise its row."""
    markers = [[at for at, cell in enumerate(row.cells) if ONLY_A_MARKER.fullmatch(cell)] for row in rows]
    columns = [at for at in markers[0] if at and len(rows) > 1 and not REFUSAL.search(rows[0].cells[at])]
    for row, marked in zip(rows, markers, strict=True):
        if set(marked) - set(columns) and mask.hides(row.text, MARK):
            yield None
            continue
        cells = [
            "" if at in columns and mask.hides(cell, MARK) else _kept_of(cell, mask)
            for at, cell in enumerate(row.cells)
        ]
        yield row if tuple(cells) == row.cells else replace(Line.row(cells), page=row.page)


def _line_kept(line: Line, mask: Masker) -> Line | None:
    if line.code or not _is_marked(line.text) or (text := _kept_of(line.text, mask)) == line.text:
        return line
    return replace(line, text=text, pictures=()) if text else None


def without_private_asides(pieces: list[list[Line]], mask: Masker) -> list[list[Line]]:
    """`pieces` are one file's entries: a private block may hold a date, and so run over several."""
    whole = list(map(unwrapped, pieces))  # An aside goes on past the place where an editor cut its line.
    lines, bounds = list(chain(*whole)), list(accumulate(map(len, whole), initial=0))
    settled: dict[int, Line | None] = {}
    for span in _private_spans(lines, set(bounds)):
        is_hidden = mask.hides(" ".join(lines[at].text for at in span).strip(), MARK)
        settled |= {at: None if is_hidden else lines[at] for at in span}
    others = [at for at in range(len(lines)) if at not in settled]
    for is_table, run in groupby(others, lambda at: bool(lines[at].cells)):
        own = {at: lines[at] for at in run}
        sifted = _rows_kept(list(own.values()), mask) if is_table else (_line_kept(one, mask) for one in own.values())
        settled |= zip(own, sifted, strict=True)
    kept = [[line for at in range(*span) if (line := settled[at])] for span in pairwise(bounds)]
    return [piece if after == before else after for piece, before, after in zip(pieces, whole, kept, strict=True)]
