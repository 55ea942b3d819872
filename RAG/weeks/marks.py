"""Whether a line or a path announces a week or a day, and how surely."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import IntEnum
from pathlib import PurePosixPath

from RAG.language.dates import MONTHS, WEEKDAYS, Period, WrittenDate, find_periods
from RAG.language.lists import word_list
from RAG.language.text import fold
from RAG.sources.readers.lines import Line
from RAG.weeks.labels import Label, find_label

LONGEST_TITLE = 160
EXCEL_EPOCH = date(1899, 12, 30)
FILLERS = {*word_list("mark_fillers"), *WEEKDAYS, *MONTHS}
AHEAD = re.compile(
    r"\b(?:a venir|a faire|a prevoir|prochaine?s?|prevue?s?|previsions?|previsionnel|objectifs?|planning|preparation"
    r"|preparer|echean(?:ces?|cier)|jalons|deadlines?|pour (?:la )?(?:semaine|le)|to ?do|next|upcoming|plans?"
    r"|planned|goals?)\b"
)
SEPARATOR = re.compile(r"[:|,–—(\[/•·]| - ")
CONTENTS_LINE = re.compile(r"\]\((?!http)|\[\[[^\]]*\]\]$|(?:\. ?){4}\s*\d+$|…\s*\d+$")
DAYS_WITH_NO_MONTH = re.compile(r"(?<=\|)\W{0,3}(?:du )?[0-3]?\d(?:er)? au [0-3]?\d\b")
OUTLINE_NUMBER = re.compile(r"^(?:[ivx]{1,5}|[a-h])[.)] ")
END_OF_LEAD = re.compile(r"[:|–—(\[)\]>]|-(?!\w)|(?<!\w)-|\. ")
SENTENCE_GOES_ON = re.compile(r" ?(?:=|, ?[a-z]|(?:a|est|etait|fut|sera|was|is|has|feels)\b)")
WEEK_COLUMN = re.compile(r"(?:n(?:°|o|um|umero)\.? (?:de )?)?(?:semaines?|sem|weeks?|wk|s)\.?(?: ?(?:n°|no|#|number))?")
DATE_COLUMN = re.compile(r"(?:dates?|jours?|journee|days?|periode|debut|du|quand)\b.{0,20}")


class Strength(IntEnum):
    HINT = 1  # in a list item, or among other words: believed only when nothing better says otherwise
    OPENING = 2  # opens a plain line or a row
    TITLE = 3  # a heading, a bold line, or a line that holds nothing else


@dataclass(frozen=True)
class Mark:
    weeks: tuple[int, ...] = ()
    dates: tuple[WrittenDate, ...] = ()
    strength: Strength = Strength.TITLE
    level: int = 0
    short: bool = False  # `S3`, which is also a semester or a product
    names_week: bool = False  # `semaine du 7 avril`, `du 7 au 11 avril`: a week by its dates, not a day
    opens_week: bool = False  # `Semaine du 26 mai (pont)`, whatever follows on its line


def _other_words(text: str) -> list[str]:
    return [word for word in re.findall(r"(?<![^\W_])[^\W\d_]+", text) if word not in FILLERS]


def _blank(text: str, *found: Label | Period | None) -> str:
    for span in filter(None, found):
        text = text[: span.start] + "|" * (span.end - span.start) + text[span.end :]
    return text


def _rest(text: str, label: Label | None, period: Period | None) -> str:
    """Blank all that says when."""
    return DAYS_WITH_NO_MONTH.sub(lambda days: "|" * len(days[0]), _blank(text, label, period))


def _read(text: str, loose: bool) -> tuple[Label | None, Period | None]:
    label = find_label(text)
    return label, next(iter(find_periods(_blank(text, label), loose)), None)


def _strength(line: Line, before: str, after: str, first: Label | Period) -> Strength | None:
    """Judge a line's first mark by the words around it."""
    if AHEAD.search(SEPARATOR.split(before)[-1] if line.level else before):
        return None
    if _other_words(before):
        if line.level:
            return Strength.HINT if _other_words(SEPARATOR.split(before)[-1]) else Strength.TITLE
        ends_a_title = len(line.text) < 70 and before.rstrip()[-1:] in "-–—|" and not _other_words(after)
        return Strength.TITLE if ends_a_title and not line.item else None
    if isinstance(first, Label) and first.short and re.match(r" ?[a-z]|-\d{3}", after) and _other_words(after):
        return Strength.HINT if line.level else None
    if line.level or (line.bold and not line.item) or before.startswith(("title:", "titre:")):
        return Strength.TITLE
    if not _other_words(after):
        if line.item:
            return Strength.OPENING if line.bold or "|" in after else Strength.HINT
        return Strength.HINT if line.text.endswith(".") and line.text[0].islower() else Strength.TITLE
    if not _other_words(END_OF_LEAD.split(after)[0]):
        return Strength.HINT if line.item and not line.bold else Strength.OPENING
    if line.text.endswith(":") and len(_other_words(after)) <= 2:  # `12 décembre, Killian :`
        return Strength.OPENING
    # What is left runs on without punctuation: `12/03 tri des archives`, `Semaine 2 tri des archives`.
    if re.search("[a-z]", before) or SENTENCE_GOES_ON.match(after):
        return None
    if isinstance(first, Label):
        return Strength.HINT
    is_fraction = re.match(r"\d/\d\b(?!/)", line.text)
    return None if is_fraction else Strength.HINT if line.item else Strength.OPENING


def line_mark(line: Line) -> Mark | None:
    if line.code or not line.text:
        return None
    text = OUTLINE_NUMBER.sub("", fold(line.text[:LONGEST_TITLE]).replace("_", " "))
    if not line.level and CONTENTS_LINE.search(text) and len(line.text) < LONGEST_TITLE:
        return None
    label, period = _read(text, loose=bool(line.level) or line.bold or len(text) <= 7)
    first = period if period and not (label and label.start < period.start) else label
    if not first:
        return None
    rest = _rest(text, label, period)
    strength = _strength(line, re.sub(r"\([^()]*\)", "", rest[: first.start]), rest[first.start :].lstrip("|"), first)
    if not strength:
        return None
    # The second mark of a line counts only beside the first, or in a title.
    if label and label is not first:
        lead = rest[first.start : label.start]
        if _other_words(SEPARATOR.split(lead)[-1] if line.level else lead) or AHEAD.search(lead):
            label = None
    if period and period is not first and strength < Strength.TITLE:
        lead = rest[first.start : period.start]
        if _other_words(lead) and not (len(period.dates) == 2 or "(" in lead[-12:]):
            period = None
    dates = period.dates if period else ()
    says_week = bool(re.match(r"\W*(?:sem|week)", text))
    weeks, is_short = (label.weeks, label.short) if label else ((), False)
    names_week = says_week or len(dates) == 2
    opens_week = says_week and strength == Strength.OPENING and not line.item
    return Mark(weeks, dates, strength, line.level, is_short, names_week, opens_week)


def is_bare_mark(line: Line) -> bool:
    """Whether the line says when, and nothing else: `Semaine 3, du 17 au 21 mars`, `Mardi :`."""
    if len(line.text) > LONGEST_TITLE:
        return False
    text = fold(line.text)
    label, period = _read(text, loose=True)
    return bool(label or period or text.strip(" :") in WEEKDAYS) and not _other_words(_rest(text, label, period))


@dataclass(frozen=True)
class Columns:
    """Which columns of a table its header gives to weeks and dates."""

    week: int | None = None
    date: int | None = None

    @staticmethod
    def of(header: Line) -> "Columns | None":
        cells = [fold(cell) for cell in header.cells]
        if any(character.isdecimal() for character in header.text):
            return None
        week = next((index for index, cell in enumerate(cells) if WEEK_COLUMN.fullmatch(cell)), None)
        dated = [index for index, cell in enumerate(cells) if DATE_COLUMN.fullmatch(cell)]
        date = next((index for index in dated if cells[index].startswith("date")), dated[0] if dated else None)
        return None if week is None and date is None else Columns(week, date)


def row_mark(row: Line, columns: Columns) -> Mark | None:
    weeks: tuple[int, ...] = ()
    dates: tuple[WrittenDate, ...] = ()
    filled = [index for index, cell in enumerate(row.cells) if cell]
    if len(filled) > 1 and WEEK_COLUMN.fullmatch(fold(row.cells[filled[0]]).rstrip(" :")):
        # A form: `Semaine n° | 3 | Période | du … au …`.
        return line_mark(Line("semaine " + " : ".join(row.cells[index] for index in filled[1:]), bold=True))
    for index in dict.fromkeys(index for index in (columns.week, columns.date, *filled[:2]) if index in filled):
        cell = row.cells[index or 0]
        if index == columns.week and re.match(r"\d{1,3}(?![\d/])", cell) and not find_periods(fold(cell)):
            cell = f"semaine {cell}"
        if index == columns.date and re.fullmatch(r"[45]\d{4}(?:[.,]\d+)?", cell):  # a date that lost its format
            cell = (EXCEL_EPOCH + timedelta(days=int(cell[:5]))).isoformat()
        mark = line_mark(Line(cell, bold=index == columns.date))
        if mark and mark.strength > Strength.HINT:
            weeks, dates = weeks or mark.weeks, dates or mark.dates
    return Mark(weeks, dates, Strength.OPENING) if weeks or dates else None


def by_column(table: list[Line]) -> list[Line]:
    """A grid with a column for each week or day, turned so that each column reads as an entry."""
    for position, header in enumerate(table[:3]):
        marks = {index: line_mark(Line(cell)) for index, cell in enumerate(header.cells)}
        titled = {index: mark for index, mark in marks.items() if mark and mark.strength == Strength.TITLE}
        weeks = {mark.weeks for mark in titled.values() if mark.weeks}
        if (len(weeks) > 1 or (not weeks and len(titled) > 2)) and not any(header.cells[min(titled) :][len(titled) :]):
            turned = [*table[:position], Line.row(list(header.cells[: min(titled)]))]
            for index in titled:
                turned.append(Line(header.cells[index], bold=True))
                turned += [
                    Line.row([*row.cells[: min(titled)], row.cells[index]])
                    for row in table[position + 1 :]
                    if any(row.cells[index : index + 1])
                ]
            return turned + [row for row in table[position + 1 :] if not any(row.cells[min(titled) :])]
    return table


def path_mark(name: str) -> Mark:
    """The file's name wins over its folders', and a near folder over a far one."""
    path = PurePosixPath(re.sub(r"(?<=[a-z])(?=[A-Z][a-z\d])", " ", name))
    stem = path.stem if re.fullmatch(r"\.[A-Za-z]+", path.suffix) else path.name
    mark = Mark()
    parts = [fold(part) for part in (stem, *reversed(path.parent.parts))]
    for part in parts:
        spaced = re.sub(r"(?<=\d)_(?=\d\d(?:_\d|$))", "-", part) if not find_label(part) else part
        label, period = _read(re.sub(r" [0-9a-f]{32}$", "", spaced.replace("_", " ")), loose=True)
        if label and label.short and re.search(r"\b(?:aws|amazon|bucket|siemens|galaxy)[ _-]*$", part[: label.start]):
            label = None
        if label and not mark.weeks:
            mark = replace(mark, weeks=label.weeks, short=label.short)
        if period and not mark.dates:
            mark = replace(mark, dates=period.dates)
    nested = re.search(r"(?:^|/)(20\d\d)[/-](\d\d)[^/\d]*/(?:\d\d-)?(\d\d)(?!\d)", name)
    if nested and (periods := find_periods("-".join(nested.groups()))):
        mark = replace(mark, dates=periods[0].dates)
    return mark
