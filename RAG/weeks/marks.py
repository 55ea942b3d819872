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
# Words that announce the future: `à faire`, `prochaine`, `deadline`.
AHEAD = re.compile(
    r"\b(?:a venir|a faire|a prevoir|prochaine?s?|prevue?s?|previsions?|previsionnel|objectifs?|planning|preparation"
    r"|preparer|echean(?:ces?|cier)|jalons|deadlines?|pour (?:la )?(?:semaine|le)|to ?do|next|upcoming|plans?"
    r"|planned|goals?)\b"
)
SEPARATOR = re.compile(r"[:|,–—(\[/•·]| - ")
# A line of a table of contents: a local link, or dots that lead to a page number.
CONTENTS_LINE = re.compile(r"\]\((?!http)|\[\[[^\]]*\]\]$|(?:\. ?){4}\s*\d+$|…\s*\d+$")
# `du 17 au 21`, just after a blanked label.
DAYS_WITH_NO_MONTH = re.compile(r"(?<=\|)\W{0,3}(?:du )?[0-3]?\d(?:er)? au [0-3]?\d\b")
# `ii. `, `b) `
OUTLINE_NUMBER = re.compile(r"^(?:[ivx]{1,5}|[a-h])[.)] ")
# The punctuation that ends a line's opening words, as in `12/03 matin : tri`.
END_OF_LEAD = re.compile(r"[:|–—(\[)\]>]|-(?!\w)|(?<!\w)-|\. ")
# What makes a mark the subject of a sentence: `La semaine 3 a été calme`.
SENTENCE_GOES_ON = re.compile(r" ?(?:=|, ?[a-z]|(?:a|est|etait|fut|sera|was|is|has|feels)\b)")
# The headers of a table's columns: `N° de semaine`, then `Date` or `Jour`.
WEEK_COLUMN = re.compile(r"(?:n(?:°|o|um|umero)\.? (?:de )?)?(?:semaines?|sem|weeks?|wk|s)\.?(?: ?(?:n°|no|#|number))?")
DATE_COLUMN = re.compile(r"(?:dates?|jours?|journee|days?|periode|debut|du|quand)\b.{0,20}")


class Strength(IntEnum):
    """How surely a mark opens a week or a day."""

    HINT = 1  # in a list item, or among other words: believed only when nothing better says otherwise
    OPENING = 2  # opens a plain line or a row
    TITLE = 3  # a heading, a bold line, or a line that holds nothing else


@dataclass(frozen=True)
class Mark:
    """The weeks and dates that a line or a path announces."""

    weeks: tuple[int, ...] = ()
    dates: tuple[WrittenDate, ...] = ()
    strength: Strength = Strength.TITLE
    level: int = 0
    short: bool = False  # `S3`, which is also a semester or a product
    names_week: bool = False  # `semaine du 7 avril`, `du 7 au 11 avril`: a week by its dates, not a day
    opens_week: bool = False  # `Semaine du 26 mai (pont)`, whatever follows on its line


def _other_words(text: str) -> list[str]:
    """Return the words that are not fillers, weekdays or months."""
    return [word for word in re.findall(r"(?<![^\W_])[^\W\d_]+", text) if word not in FILLERS]


def _blank_spans(text: str, *spans: Label | Period | None) -> str:
    """Overwrite each span with `|`, which keeps the positions in the text."""
    for span in filter(None, spans):
        text = text[: span.start] + "|" * (span.end - span.start) + text[span.end :]
    return text


def _blank_dates(text: str, label: Label | None, period: Period | None) -> str:
    """Overwrite the label, the period and any range of days with `|`."""
    return DAYS_WITH_NO_MONTH.sub(lambda days: "|" * len(days[0]), _blank_spans(text, label, period))


def _find_label_and_period(text: str, loose: bool) -> tuple[Label | None, Period | None]:
    label = find_label(text)
    return label, next(iter(find_periods(_blank_spans(text, label), loose)), None)


def _strength(line: Line, before: str, after: str, first: Label | Period) -> Strength | None:
    """Judge a line's first mark by the words around it. Return None if it opens no week or day."""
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
    if is_fraction:
        return None
    return Strength.HINT if line.item else Strength.OPENING


def line_mark(line: Line) -> Mark | None:
    """Return the week or day that a line announces, if any."""
    if line.code or not line.text:
        return None
    text = OUTLINE_NUMBER.sub("", fold(line.text[:LONGEST_TITLE]).replace("_", " "))
    if not line.level and CONTENTS_LINE.search(text) and len(line.text) < LONGEST_TITLE:
        return None
    label, period = _find_label_and_period(text, loose=bool(line.level) or line.bold or len(text) <= 7)
    first = period if period and not (label and label.start < period.start) else label
    if not first:
        return None
    rest = _blank_dates(text, label, period)
    before = re.sub(r"\([^()]*\)", "", rest[: first.start])  # without its asides in brackets
    after = rest[first.start :].lstrip("|")
    strength = _strength(line, before, after, first)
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
    """Tell whether the line says when, and nothing else: `Semaine 3, du 17 au 21 mars`, `Mardi :`."""
    if len(line.text) > LONGEST_TITLE:
        return False
    text = fold(line.text)
    label, period = _find_label_and_period(text, loose=True)
    return bool(label or period or text.strip(" :") in WEEKDAYS) and not _other_words(_blank_dates(text, label, period))


@dataclass(frozen=True)
class Columns:
    """Which columns of a table its header gives to weeks and dates."""

    week: int | None = None
    date: int | None = None

    @staticmethod
    def of(header: Line) -> "Columns | None":
        """Read a row as a header. Return None if it holds a digit, or names no week or date column."""
        cells = [fold(cell) for cell in header.cells]
        if any(character.isdecimal() for character in header.text):
            return None
        week = next((index for index, cell in enumerate(cells) if WEEK_COLUMN.fullmatch(cell)), None)
        dated = [index for index, cell in enumerate(cells) if DATE_COLUMN.fullmatch(cell)]
        date = next((index for index in dated if cells[index].startswith("date")), dated[0] if dated else None)
        return None if week is None and date is None else Columns(week, date)


def row_mark(row: Line, columns: Columns) -> Mark | None:
    """Return the week or day that a table's row announces, in its week or date column or its first two cells."""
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
    """Turn a grid with a column for each week or day, so that each column reads as an entry."""
    for position, header in enumerate(table[:3]):
        marks = {index: line_mark(Line(cell)) for index, cell in enumerate(header.cells)}
        titled = {index: mark for index, mark in marks.items() if mark and mark.strength == Strength.TITLE}
        weeks = {mark.weeks for mark in titled.values() if mark.weeks}
        is_a_grid = len(weeks) > 1 or (not weeks and len(titled) > 2)
        first = min(titled, default=0)  # The columns before it name the rows.
        if not is_a_grid or any(header.cells[first + len(titled) :]):
            continue
        rows = table[position + 1 :]
        turned = [*table[:position], Line.row(list(header.cells[:first]))]
        for index in titled:
            turned.append(Line(header.cells[index], bold=True))
            filled = (row for row in rows if any(row.cells[index : index + 1]))
            turned += [Line.row([*row.cells[:first], row.cells[index]]) for row in filled]
        return turned + [row for row in rows if not any(row.cells[first:])]
    return table


def path_mark(name: str) -> Mark:
    """Return the week and dates that a path names. The file's name wins, then the nearest folder."""
    path = PurePosixPath(re.sub(r"(?<=[a-z])(?=[A-Z][a-z\d])", " ", name))
    stem = path.stem if re.fullmatch(r"\.[A-Za-z]+", path.suffix) else path.name
    mark = Mark()
    parts = [fold(part) for part in (stem, *reversed(path.parent.parts))]
    for part in parts:
        spaced = re.sub(r"(?<=\d)_(?=\d\d(?:_\d|$))", "-", part) if not find_label(part) else part
        label, period = _find_label_and_period(re.sub(r" [0-9a-f]{32}$", "", spaced.replace("_", " ")), loose=True)
        if label and label.short and re.search(r"\b(?:aws|amazon|bucket|siemens|galaxy)[ _-]*$", part[: label.start]):
            label = None
        if label and not mark.weeks:
            mark = replace(mark, weeks=label.weeks, short=label.short)
        if period and not mark.dates:
            mark = replace(mark, dates=period.dates)
    # A date spread over folders: `2025/03/17.md`.
    nested = re.search(r"(?:^|/)(20\d\d)[/-](\d\d)[^/\d]*/(?:\d\d-)?(\d\d)(?!\d)", name)
    if nested and (periods := find_periods("-".join(nested.groups()))):
        mark = replace(mark, dates=periods[0].dates)
    return mark
