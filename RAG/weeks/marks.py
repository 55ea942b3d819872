"""What one line, or one file's name, says of a week or a day, and the clues to whether it opens an entry."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from RAG.language.dates import DAY, MONTH, MONTHS, TO, WEEKDAY, WEEKDAYS, Period, WrittenDate, find_periods
from RAG.language.lists import word_list
from RAG.language.text import fold
from RAG.sources.readers.lines import Line
from RAG.weeks.labels import ROMAN, Label, find_label
from RAG.weeks.scores import SCORES

NAME = -1  # the position of a file's name among its lines
LONGEST_TITLE = 160  # characters
FEW_WORDS = 3
FILLERS = {*word_list("mark_fillers"), *WEEKDAYS, *MONTHS}
AHEAD = re.compile(
    r"\b(?:a venir|a faire|a prevoir|prochaine?s?|prevue?s?|previsions?|previsionnel|objectifs?|planning|planification"
    r"|preparation|preparer|echean(?:ces?|cier)|jalons|deadlines?|pour (?:la )?(?:semaine|le)|to ?do|next"
    r"|upcoming|plans?|planned|goals?|scheduled|due)\b"
)
EDITED = re.compile(r"\b(?:modifi|updated|edited|mise? a jour)")
FUTURE_TENSE = re.compile(r"\b(?:\w+(?:rai|ra|rons|ront)|vais|va|allons|vont|faut|avant|jusqu|d'ici)\b")
SEPARATOR = re.compile(r"[:|,–—(\[/•·]| - ")
# After a line's opening words: `12/03 matin : tri`, `=== 12/03 === tri`.
END_OF_LEAD = re.compile(r"[:|–—(\[)\]>]|-(?!\w)|(?<!\w)-|\. |[^\w\s]{2}")
CONTENTS_LINE = re.compile(r"\]\((?!http)|\[\[[^\]]*\]\]$|(?:\. ?){4}\s*\d+$|…\s*\d+$")
OUTLINE_NUMBER = re.compile(r"^(?:[ivx]{1,5}|[a-h])[.)] ")
# `lundi 27`, `le 15 :`, `du 23 au 27`
WITH_NO_MONTH = re.compile(
    rf"\W*(?:(?:le |ce )?{WEEKDAY}|le |(?:sem(?:aine|\.)? )?du )(?P<day>{DAY})(?:er)?(?:{TO}{DAY})?"
    r"(?=[ .*]*(?:$|:(?!\d)|[|(–—]|[-,] ))"
)
# A number with nothing around it but signs, a misspelt `semaine`, or that it is the last. Then `S3 J2`.
BARE_NUMBER = re.compile(
    rf"\W*(?:et |la )*(?:(?:[sw]|s\w{{0,2}}m\w{{0,3}}n\w?)\W{{0,2}})?(\d\d?|{'|'.join(ROMAN)})(?:e|eme)?"
    r"(?:\W*(?:(?:et |la )*(?:derniere|fin)\W*)?$|(?<=\d) ?j\d\b)"
)
UNNUMBERED = re.compile(r"\W*(?:[lm]a )?(?:(?P<is_next>derniere semaine|semaine (?:suivante|d'apres))|semaine )[^.,;]*")


@dataclass
class Candidate:
    """A place where an entry may start. With neither weeks nor dates, it opens the week after the one before."""

    position: int
    clues: set[str]  # of `SCORES`
    weeks: tuple[int, ...] = ()
    dates: tuple[WrittenDate, ...] = ()  # with a month of 0 if the text gives none
    level: int = 0
    shape: tuple[object, ...] = ()  # The candidates of one shape make a habit. A loose title has none.
    above: int | None = field(default=None, compare=False)  # the position of the last text before it

    @property
    def score(self) -> float:
        return sum(SCORES[clue] for clue in self.clues)


def _other_words(text: str) -> list[str]:
    """Return the words that are not fillers, weekdays or months."""
    return [word for word in re.findall(r"(?<![^\W_])[^\W\d_]+", text) if word not in FILLERS]


def _blanked(text: str, *spans: Label | Period | None) -> str:
    """Overwrite each span with `|`, which keeps the positions in the text."""
    for span in filter(None, spans):
        text = text[: span.start] + "|" * (span.end - span.start) + text[span.end :]
    return text


def _label_and_period(text: str, loose: bool = True) -> tuple[Label | None, Period | None]:
    label = find_label(text)
    return label, next(iter(find_periods(_blanked(text, label), loose)), None)


def is_bare_mark(line: Line) -> bool:
    """Tell whether the line says when, and nothing else: `Semaine 3, du 17 au 21 mars`, `Mardi :`."""
    if len(line.text) > LONGEST_TITLE:
        return False
    text = fold(line.text)
    label, period = _label_and_period(text)
    return bool(label or period or text.strip(" :") in WEEKDAYS) and not _other_words(_blanked(text, label, period))


def _layout(line: Line, before: str, after: str) -> str:
    """Name the clue that says how a mark stands on its line."""
    if line.level or before.startswith(("title:", "titre:")):
        return "heading"
    if line.bold:
        return "bold"
    if not _other_words(after):
        return "runs on" if line.text.endswith(".") and line.text[0].islower() else "alone on its line"
    is_a_lead = line.text.endswith(":") and len(_other_words(after)) < FEW_WORDS
    return "opens its line" if is_a_lead or not _other_words(END_OF_LEAD.split(after)[0]) else "runs on"


def _looks_ahead(text: str, line: Line) -> bool:
    """Tell whether the text is in the future tense. A name such as `Sandra` only ends like a verb."""
    names = {fold(word) for word in line.text.split()[1:] if word.istitle()}
    return not names.issuperset(FUTURE_TENSE.findall(text))


def _clues(line: Line, before: str, after: str, opens_a_block: bool) -> set[str]:
    """Judge a mark by the words around it. One that is deep in a sentence has no clue at all."""
    layout, near = _layout(line, before, after), SEPARATOR.split(before)[-1]
    has_words_before = bool(_other_words(near if layout == "heading" else before))
    is_set_apart = layout in ("heading", "bold") or (not _other_words(near) and near != before and len(before) < 50)
    if (has_words_before and not is_set_apart) or (layout == "runs on" and re.search("[a-z]", before)):
        is_early = len(before.split()) <= FEW_WORDS and not line.item and (opens_a_block or not has_words_before)
        if not is_early:
            return set()
        clues = {"runs on", "in a sentence"}
    else:
        clues = {layout, "words before"} if has_words_before else {layout}
    is_future = "runs on" in clues and _looks_ahead(before + after.partition(". ")[0], line)
    if is_future or AHEAD.search(near if line.level else before) or EDITED.search(before):
        clues.add("another day")
    if re.match(r"\W{0,2}t?\d\d:\d\d:\d\d", after):
        clues.add("timestamp")
    return clues | ({"list item"} if line.item else set())


def _loose_title(line: Line, text: str) -> Candidate | None:
    """Read a title that only its place can confirm: `-- 4 --`, `Semaine de l'Ascension`."""
    text = re.sub(r" ?\([^()]*\)", "", f"{line.number} {text}".strip())
    if (number := BARE_NUMBER.match(text)) and not (line.item and not line.number):
        return Candidate(0, {"bare number"}, (ROMAN.get(number[1]) or int(number[1]),), level=line.level)
    lead = text.partition(" : ")[0]
    title = None if line.item or len(lead.split()) > 2 * FEW_WORDS else UNNUMBERED.fullmatch(lead)
    if not title or AHEAD.search(lead) or re.search(r"\b(?:avant|semaine (?:derniere|passee|precedente))\b", lead):
        return None
    return Candidate(0, {"says it is next" if title["is_next"] else "unnumbered title"}, level=line.level)


def line_candidate(line: Line, opens_a_block: bool = True, mar_is_tuesday: bool = False) -> Candidate | None:
    """Return the week or the day that a line may announce."""
    text = OUTLINE_NUMBER.sub("", fold(line.text[:LONGEST_TITLE]).replace("_", " "))
    if line.code or (not line.level and len(line.text) < LONGEST_TITLE and CONTENTS_LINE.search(text)):
        return None
    label, period = _label_and_period(text, loose=bool(line.level) or line.bold or text[:1].isdecimal())
    day = None if label else WITH_NO_MONTH.match(text)
    if day and (not period or period.start >= day.end() or (mar_is_tuesday and not period.dates[0].year)):
        period = Period((WrittenDate(int(day["day"]), 0, weekday=WEEKDAYS.get(day["weekday"])),), *day.span())
    first = period if period and not (label and label.start < period.start) else label
    loose = _loose_title(line, text) if not label and (opens_a_block or line.level or line.bold) else None
    if not first or (loose and "says it is next" in loose.clues):
        return loose
    rest = _blanked(text, label, period)
    before, after = re.sub(r"\([^()]*\)", "", rest[: first.start]), rest[first.start :].lstrip("|")
    if not (clues := _clues(line, before, after, opens_a_block)):
        return None
    # The second mark of a line counts only beside the first, or in a title.
    if label and label is not first:
        lead = rest[first.start : label.start]
        label = None if _other_words(SEPARATOR.split(lead)[-1] if line.level else lead) or AHEAD.search(lead) else label
    if period and period is not first and not clues & {"heading", "bold"}:
        lead = rest[first.start : period.start]
        period = None if _other_words(lead) and len(period.dates) < 2 and "(" not in lead[-12:] else period
    if label and label.short and not period:
        clues.add("short label")
    if period and not label:
        if re.match(r"\W*(?:la )?(?:sem|week)", text):
            clues.add("names a week")
        if re.fullmatch(r"\d\d?/\d", text[period.start : period.end]):
            clues.add("could be a figure")
    has_year = bool(period and not label and period.dates[-1].year and not line.level)
    look = (_layout(line, before, after), line.level, line.item, bool(label), has_year, "another day" in clues)
    shape = () if label and "in a sentence" in clues else (*look, *([] if line.level else _other_words(before)))
    return Candidate(0, clues, label.weeks if label else (), period.dates if period else (), line.level, shape)


def name_candidate(name: str) -> Candidate:
    """Return the week and the dates that a path names, if any. The file's name wins, then the nearest folder."""
    path = PurePosixPath(re.sub(r"(?<=[a-z])(?=[A-Z][a-z\d])", " ", name))
    stem = path.stem if re.fullmatch(r"\.[A-Za-z]+", path.suffix) else path.name
    found = Candidate(NAME, {"file name"})
    for part in map(fold, (stem, *reversed(path.parent.parts))):
        spaced = part if find_label(part) else re.sub(r"(?<=\d)_(?=\d\d(?:_\d|$))", "-", part)
        text = re.sub(r" [0-9a-f]{32}$", "", spaced.replace("_", " "))  # Notion ends each name with an identifier.
        label, period = _label_and_period(text)
        if label and not found.weeks:
            found.weeks = label.weeks
            if label.short and not period:
                found.clues |= (
                    {"short label", "words before"} if _other_words(_blanked(text, label)) else {"short label"}
                )
        found.dates = found.dates or (period.dates if period else ())
    # `2025/03/17.md`, `2025/mars/17.md`
    nested = re.search(rf"(?:^|/)(20\d\d)[/-](\d\d|{MONTH})[^/\d]*/(?:\d\d-)?(\d\d?)(?!\d)", fold(name))
    if nested:
        year, month, day = nested[1], nested[2], nested.groups()[-1]
        periods = find_periods(f"{year}-{month}-{day:0>2}" if month.isdecimal() else f"{day} {month} {year}")
        found.dates = periods[0].dates if periods else found.dates
    return found
