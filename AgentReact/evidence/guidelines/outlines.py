"""The outline that guidelines or a template ask for."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from AgentReact.evidence.guidelines.rule import SchoolRule
from AgentReact.evidence.guidelines.series import bulleted_series, numbered_series
from AgentReact.report.kinds import SPECS, Kind, guess_kind
from AgentReact.report.titles import bare_title
from RAG.language.text import fold, sentences, words
from RAG.sources.readers.lines import Line
from RAG.weeks.paragraphs import unwrapped

MADE_BY_EXPORT = re.compile(
    r"pages? de|premiere de|couverture|titre\b|sommaire|tables? des|listes? des (?:fig|tab|illus)|quatrieme|4e|index"
    r"|plan\b|total\b|references|annexe|bibliogra"
)
ANNOUNCES = re.compile(
    r"\b(?:plan|structure|trame|canevas|ordre|organisation|parties?|sections|chapitres|titres|intitules|divis\w+)\b"
)
# It lists rules, how something must be, or an agreement's parties.
ANOTHER_LIST = re.compile(r"\b(?:(?:regles|criteres|conseils)\b|etre ?:$|(?:par|entre) les (?:\w+ )?parties)")
LEAVES_IT_FREE = re.compile(r"\b(?:plan|structure|organisation)\b[^,;(]{0,20}\blibre|\b(?:pas de|aucun|sans) plan\b")
ITS_COMMENT = re.compile(r" ?[:(;.…]| (?:[-–—]|[=-]>) |, | (?:qui|dans laquelle|où|(?!pendant|durant)\w+ant) (?=\w)")
ITS_ARTICLE = re.compile(r"(?i)^(?:(?:et|puis|enfin|éventuellement),? )*(?:(?:une?|l[ea]s?|des|votre|vos) |l['’])?")
PARTS_COLUMN = re.compile(r"(?:parties?|chapitres?|sections?|rubriques?|titres?|intitules?)\b")
AN_ORDER = re.compile(r"(?:ne |n['’])?(?:(?!chez)\w+ez|faites|dites)\b|vous ")
ENDS = {Kind.INTRODUCTION, Kind.CONCLUSION}
NEARBY = 4  # lines
LEAST_SECTIONS, MOST_SECTIONS, LONGEST_TITLE, LONGEST_USUAL_TITLE = 3, 16, 10, 6
Candidate = tuple[list[str], bool]  # its items, and whether the words before it announce an outline


def _title(item: str) -> str:
    """An article goes only where the item describes a part, and is not its title."""
    named = bare_title(re.sub(r"(?i)^\W*(?:(?:chapitre|partie) \w{1,3} ?[-–—:.] ?)?", "", item))
    if re.fullmatch(r"[^:(;.?]*\?", named):
        return named
    name = ITS_COMMENT.split(named)[0].strip(' *,"«»\u00a0')
    bare = ITS_ARTICLE.sub("", name)
    name = name if re.match(r"L[ea'’]", name) and not SPECS[guess_kind(bare)].stands_apart else bare
    return name[:1].upper() + (name[1:].lower() if name.isupper() and len(name) > 4 else name[1:])


def outline_in(items: list[str], is_announced: bool = False, is_set_out: bool = False) -> list[str]:
    """They must have an introduction and a conclusion or, once announced, one usual part or the look of titles."""
    named = [one for one in dict.fromkeys(map(_title, items)) if one and not MADE_BY_EXPORT.match(fold(one))]
    titles = [one for one in named if len(one.split()) <= LONGEST_TITLE and not AN_ORDER.match(fold(one))]
    kinds = {*map(guess_kind, titles)} - {Kind.MISSION}
    is_an_outline = kinds >= ENDS or (is_announced and (kinds or (is_set_out and titles == named)))
    return titles if is_an_outline and LEAST_SECTIONS <= len(titles) <= MOST_SECTIONS else []


def _usual_parts(lines: Iterable[Line]) -> list[str]:
    """An introduction or a conclusion has no number, and stands beside those that have one."""
    named = (_title(name) for line in lines for name in line.text.split(", "))
    return [name for name in named if len(name.split()) <= LONGEST_USUAL_TITLE and SPECS[guess_kind(name)].stands_apart]


def _announces(lines: list[Line]) -> bool:
    """A sentence that ends with a colon says alone what follows it."""
    said = [fold(sentence) for line in lines for sentence in sentences(line.text)]
    said = said[-1:] if said and said[-1].endswith(":") else said
    return any(ANNOUNCES.search(one) and not (LEAVES_IT_FREE.search(one) or ANOTHER_LIST.search(one)) for one in said)


def _plain(lines: list[Line]) -> Iterator[Candidate]:
    """Short lines with no mark at all, as in a table of contents, or lines in capitals."""
    runs = groupby(lines, lambda line: len(words(line.text)) <= LONGEST_TITLE and not line.depth)
    short = [[line.text for line in run] for is_short, run in runs if is_short]
    for texts in [[line.text for line in lines if line.text.isupper()], *short]:
        if usual := [at for at, text in enumerate(texts) if SPECS[guess_kind(_title(text))].stands_apart]:
            yield texts[usual[0] : usual[-1] + 1], False


def _lists(lines: list[Line]) -> Iterator[Candidate]:
    for series in sorted([*numbered_series(lines), *bulleted_series(lines)], key=lambda one: min(one.titles)):
        first, last = min(series.titles), max(series.titles)
        before, after = lines[max(0, first - NEARBY) : first], lines[last + 1 : last + 1 + NEARBY]
        opening = [one for one in _usual_parts(before) if SPECS[guess_kind(one)].place != "after"]
        closing = [one for one in _usual_parts(after) if SPECS[guess_kind(one)].place == "after"]
        is_announced = series.names_parts or _announces(before[-2:]) or bool(opening)
        yield [*opening, *series.titles.values(), *closing], is_announced


def _tables(lines: list[Line]) -> Iterator[Candidate]:
    rows = [line.cells or tuple(line.text.split("\t")) for line in lines]
    for is_table, run in groupby(rows, lambda row: len(row) > 1):
        header, *body = run
        for column in (at for at, cell in enumerate(header) if is_table and PARTS_COLUMN.match(fold(cell))):
            yield [row[column] for row in body if len(row) > column], True


def _in_prose(lines: list[Line]) -> Iterator[Candidate]:
    for line in dict.fromkeys([*lines, *unwrapped(lines)]):
        for sentence in [line.text] if re.search(r"; \d\. ", line.text) else sentences(line.text):
            opening, _, listed = sentence.partition(":")
            items = re.split(r" [/>→|] ", listed or opening) if re.search(r"( [/>→|] ).*\1", sentence) else None
            yield items or re.split(r"[;,] | et (?=l|un)", listed), _announces([Line(opening)])
        quoted = re.findall(r"«\s?([^«»]+?)\s?»", line.text)
        if ends := [at for at, one in enumerate(quoted) if SPECS[guess_kind(one)].place == "after"]:
            yield quoted[: ends[-1] + 1], _announces([line])


def _headings(lines: list[Line]) -> Iterator[Candidate]:
    for level in range(6, 0, -1):
        headings = [(line.level == level, line.text) for line in lines if 0 < line.level <= level]
        yield from (([text for _, text in run], False) for _, run in groupby(headings, itemgetter(0)))


def outlines_in(lines: list[Line]) -> Iterator[SchoolRule]:
    filled = [line for line in lines if line.text]
    for find in (_lists, _tables, _in_prose, _headings, _plain):
        for items, is_announced in find(filled):
            # A list or a table that is announced needs none of the usual parts.
            if titles := outline_in(items, is_announced, is_set_out=find in (_lists, _tables)):
                clues = len(ENDS & {*map(guess_kind, titles)})
                yield SchoolRule("plan_impose", titles, " / ".join(map(str.strip, items)), clues=clues)
