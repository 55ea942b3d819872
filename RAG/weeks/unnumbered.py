"""Weeks whose title is known only by its place: `Semaine de l'Ascension`, `Dernière semaine`, `-- 4 --`, `s5 (fin)`."""

import re
from dataclasses import replace

from RAG.language.text import clip, fold
from RAG.sources.readers.lines import Line
from RAG.sources.roles import FileRole
from RAG.weeks.entries import Entry
from RAG.weeks.labels import ROMAN, find_label
from RAG.weeks.marks import AHEAD, line_mark, path_mark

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
WEEK_AND_DAY = re.compile(r"\W*s(\d\d?) ?j\d\b")
WORDS_BEFORE_A_LABEL = 3  # `Début de la 3e semaine`
TO_COME = re.compile(r"\b(?:\w+(?:rai|ra|rons|ront)|vais|va|allons|vont|faut|pour la|avant|jusqu|d'ici)\b")


def _opening(line: Line) -> str:
    return re.sub(r" ?\([^()]*\)", "", fold(f"{line.number} {line.text[:120]}".strip()))


def _title(line: Line) -> re.Match[str] | None:
    text = _opening(line)
    if line.item or line.code or line.cells or not (found := TITLE.fullmatch(text.partition(" : ")[0])):
        return None
    is_short = len((found[0] if found["is_next"] == "derniere semaine" else text).split()) <= LONGEST_TITLE
    return found if is_short and not AHEAD.search(text) and not line_mark(Line(text, line.level)) else None


def _named_number(line: Line) -> int | None:
    """Return the week that a line opens on, however loosely."""
    text = _opening(line)
    if line.code or line.cells or (line.item and not line.number):
        return None
    if found := BARE_NUMBER.fullmatch(text) or WEEK_AND_DAY.match(text):
        return ROMAN.get(found[1]) or int(found[1])
    clause = re.split(r"[.!?] ", text)[0]
    if line.item or not (label := find_label(clause)) or label.short or TO_COME.search(clause) or AHEAD.search(clause):
        return None
    return label.weeks[0] if len(clause[: label.start].split()) <= WORDS_BEFORE_A_LABEL else None


def _week_opened(entry: Entry, at: int, taken: set[int], goes_on: bool) -> int | None:
    """Its number must be free, and come in its turn. A title with none fills a gap, or says that it comes next.

    `goes_on` is whether the entry is in the same week as the one before it.
    """
    line = entry.lines[at]
    if not line.text or not (line.level or line.bold or not at or not entry.lines[at - 1].text):
        return None
    number, title = _named_number(line), _title(line)
    if not (number or title):
        return None
    if number and (number in taken or (number > 1 and number - 1 not in taken)):
        return None
    if len(line.text.split()) <= LONGEST_TITLE and not any(one.text for one in entry.lines[at + 1 :]):
        return None
    above = [one.text for one in entry.lines[:at] if one.text]
    is_next = bool(title and title["is_next"])
    if not entry.weeks and number:
        return number
    if not entry.weeks:
        return max(taken) + 1 if is_next and not above and not entry.written else None
    following = entry.weeks[-1] + 1
    has_notes_above = len(above) > 1 or len(above[0].split()) > LONGEST_TITLE if above else goes_on
    if following in taken or not has_notes_above:
        return None
    if not number:
        return following if following < max(taken) or is_next else None
    is_a_sub_heading = line.level > entry.lines[0].level > 0
    return following if number == following and not is_a_sub_heading else None


def with_unnumbered_weeks(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Return the entries, and what the student should know of the numbers that were given."""
    taken = {week for entry in entries for week in entry.weeks}
    if not taken:
        return entries, []
    found, warnings = list[Entry](), []
    moved: dict[tuple[str, tuple[int, ...]], tuple[int, ...]] = {}  # for the days that follow such a title
    for entry in entries:
        place = entry.source, entry.weeks
        if place in moved and not entry.pinned and not (entry.lines and find_label(fold(entry.lines[0].text[:120]))):
            entry = replace(entry, weeks=moved[place])
        is_open = entry.role is FileRole.JOURNAL and not entry.pinned and not path_mark(entry.source).weeks
        while is_open:
            goes_on = bool(found) and (found[-1].source, found[-1].weeks) == (entry.source, entry.weeks)
            opened = ((at, week) for at in range(len(entry.lines)) if (week := _week_opened(entry, at, taken, goes_on)))
            at, number = next(opened, (0, 0))
            if not number:
                break
            taken.add(number)
            found += [replace(entry, lines=entry.lines[:at])] if any(one.text for one in entry.lines[:at]) else []
            shown = clip(f"{entry.lines[at].number} {entry.lines[at].text}", 50)
            warnings.append(
                f"{entry.source} : « {shown} » est lu comme le début de la semaine {number}. "
                "Sinon, écrivez le bon numéro dans un titre, comme « Semaine 3 »."
            )
            entry = Entry(entry.source, entry.lines[at:], (number,))
            moved[place] = entry.weeks
        found.append(entry)
    return found, warnings
