"""Weeks whose title is known only by its place: `Semaine de l'Ascension`, `Dernière semaine`, `-- 4 --`, `s5 (fin)`."""

import re
from dataclasses import replace

from RAG.language.text import clip, fold
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry
from RAG.weeks.labels import ROMAN, find_label
from RAG.weeks.marks import AHEAD, line_mark, path_mark

# `Semaine de l'Ascension`, `Dernière semaine`, `La semaine suivante`; but not `Semaine dernière`.
TITLE = re.compile(
    r"\W*(?:[lm]a )?(?:(?P<is_next>derniere sem(?:aine)?\b|semaine (?:suivante|d'apres))"
    r"|(?<!a )semaine (?!derniere|passee|precedente))(?!.*\bavant\b)[^.,;]*"
)
LONGEST_TITLE = 6  # words
# A number with nothing around it but signs, a clipped or misspelt `semaine`, a total, or that it is the last.
BARE_NUMBER = re.compile(
    rf"\W*(?:et |la )*(?:(?:[sw]|s\w{{0,2}}m\w*)\W{{0,2}})?(\d\d?|{'|'.join(ROMAN)})(?:e|eme|/\d\d?)?"
    r"\W*(?:(?:et |la )*(?:derniere|fin)\W*)?"
)
# `S3 J2`
WEEK_AND_DAY = re.compile(r"\W*s(\d\d?) ?j\d\b")
WORDS_BEFORE_A_LABEL = 3  # `Début de la 3e semaine`
# Signs of the future: `je ferai`, `je vais`, `d'ici`.
TO_COME = re.compile(r"\b(?:\w+(?:rai|ra|rons|ront)|vais|va|allons|vont|faut|pour la|avant|jusqu|d'ici)\b")


def _opening(line: Line) -> str:
    """Return the start of a line, folded, with its list number and without its asides in brackets."""
    return re.sub(r" ?\([^()]*\)", "", fold(f"{line.number} {line.text[:120]}".strip()))


def _unnumbered_title(line: Line) -> re.Match[str] | None:
    """Match a short line that names a week without a number or a date."""
    if line.item or line.code or line.cells:
        return None
    text = _opening(line)
    match = TITLE.fullmatch(text.partition(" : ")[0])
    if not match:
        return None
    title = match[0] if match["is_next"] == "derniere semaine" else text
    is_short = len(title.split()) <= LONGEST_TITLE
    return match if is_short and not AHEAD.search(text) and not line_mark(Line(text, line.level)) else None


def _named_number(line: Line) -> int | None:
    """Return the week that a line opens on, however loosely."""
    text = _opening(line)
    if line.code or line.cells or (line.item and not line.number):
        return None
    if match := BARE_NUMBER.fullmatch(text) or WEEK_AND_DAY.match(text):
        return ROMAN.get(match[1]) or int(match[1])
    clause = re.split(r"[.!?] ", text)[0]
    label = None if line.item else find_label(clause)
    if not label or label.short or TO_COME.search(clause) or AHEAD.search(clause):
        return None
    return label.weeks[0] if len(clause[: label.start].split()) <= WORDS_BEFORE_A_LABEL else None


def _week_opened(entry: Entry, index: int, taken: set[int], goes_on: bool) -> int | None:
    """Return the week that the entry's line at `index` opens, if any.

    A number must be free, and come in its turn. A title with no number fills a gap, or says that it comes next.
    `goes_on` is whether the entry is in the same week as the entry before it.
    """
    line = entry.lines[index]
    starts_a_block = index == 0 or not entry.lines[index - 1].text
    if not line.text or not (line.level or line.bold or starts_a_block):
        return None
    number, title = _named_number(line), _unnumbered_title(line)
    if not (number or title):
        return None
    if number and (number in taken or (number > 1 and number - 1 not in taken)):
        return None
    if len(line.text.split()) <= LONGEST_TITLE and not any(below.text for below in entry.lines[index + 1 :]):
        return None
    above = [earlier.text for earlier in entry.lines[:index] if earlier.text]
    is_next = bool(title and title["is_next"])
    if not entry.weeks and number:
        return number
    if not entry.weeks:
        return max(taken) + 1 if is_next and not above and not entry.written else None
    following = entry.weeks[-1] + 1
    has_notes_above = (len(above) > 1 or len(above[0].split()) > LONGEST_TITLE) if above else goes_on
    if following in taken or not has_notes_above:
        return None
    if not number:
        return following if following < max(taken) or is_next else None
    is_a_sub_heading = line.level > entry.lines[0].level > 0
    return following if number == following and not is_a_sub_heading else None


def _first_week_opened(entry: Entry, taken: set[int], goes_on: bool) -> tuple[int, int] | None:
    """Return the index of the entry's first line that opens a week, and that week."""
    for index in range(len(entry.lines)):
        if week := _week_opened(entry, index, taken, goes_on):
            return index, week
    return None


def with_unnumbered_weeks(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Cut the entries at the loose titles that open a week. Return the entries, and warnings for the student."""
    taken = {week for entry in entries for week in entry.weeks}
    if not taken:
        return entries, []
    numbered: list[Entry] = []
    warnings = []
    moved: dict[tuple[str, tuple[int, ...]], tuple[int, ...]] = {}  # for the days that follow such a title
    for entry in entries:
        place = entry.source, entry.weeks
        if place in moved and not entry.pinned and not (entry.lines and find_label(fold(entry.lines[0].text[:120]))):
            entry = replace(entry, weeks=moved[place])
        is_open = entry.role is FileRole.JOURNAL and not entry.pinned and not path_mark(entry.source).weeks
        while is_open:
            goes_on = bool(numbered) and (numbered[-1].source, numbered[-1].weeks) == (entry.source, entry.weeks)
            opened = _first_week_opened(entry, taken, goes_on)
            if not opened:
                break
            index, number = opened
            taken.add(number)
            if any(line.text for line in entry.lines[:index]):
                numbered.append(replace(entry, lines=entry.lines[:index]))
            shown = clip(f"{entry.lines[index].number} {entry.lines[index].text}", 50)
            warnings.append(
                f"{entry.source} : « {shown} » est lu comme le début de la semaine {number}. "
                "Sinon, écrivez le bon numéro dans un titre, comme « Semaine 3 »."
            )
            entry = Entry(entry.source, entry.lines[index:], (number,))
            moved[place] = entry.weeks
        numbered.append(entry)
    return numbered, warnings
