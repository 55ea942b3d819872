"""The outline that guidelines or a template ask for."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from AgentReact.evidence.guidelines.rule import Rule
from AgentReact.report.kinds import Kind, guess_kind
from AgentReact.report.titles import bare_title
from RAG.language.text import fold, sentences
from RAG.sources.readers import Line

MADE_BY_EXPORT = re.compile(
    r"pages? de|premiere de|couverture|titre\b|sommaire|tables? des|listes? des (?:fig|tab|illus)|quatrieme|4e|index"
    r"|plan\b|references|annexe|bibliogra"
)
ANNOUNCES = re.compile(r"\b(?:plan|structure|parties|ordre|organisation)\b")
ITS_COMMENT = re.compile(r" ?[:(;.…]| [-–—] |, | (?:qui|dans laquelle|où|(?!pendant|durant)\w+ant) ")
ITS_ARTICLE = re.compile(r"(?i)^(?:(?:et|puis|enfin|éventuellement),? )*(?:(?:une?|l[ea]s?|des|votre|vos) |l['’])?")
MARKERS = (r"\d+[.)]", r"[IVX]+ ?[-–.)]", r"[A-Z][.)]")
LEAST_SECTIONS, MOST_SECTIONS, LONGEST_TITLE = 3, 16, 10


def _title(item: str) -> str:
    """An article goes only where the item describes a part, and is not its title."""
    named = re.sub(r"(?i)^\W*(?:(?:chapitre|partie) \w{1,3} ?[-–—:.] ?)?", "", item)
    name = ITS_COMMENT.split(bare_title(named))[0].strip(" *,")
    name = name if re.match(r"L[ea'’]", name) and guess_kind(name) is Kind.MISSION else ITS_ARTICLE.sub("", name)
    return name[:1].upper() + (name[1:].lower() if name.isupper() and len(name) > 4 else name[1:])


def outline_in(items: list[str], is_announced: bool = False) -> list[str]:
    """They must have an introduction and a conclusion or, once announced, one usual part."""
    titles = [one for one in dict.fromkeys(map(_title, items)) if 0 < len(one.split()) <= LONGEST_TITLE]
    titles = [one for one in titles if not MADE_BY_EXPORT.match(fold(one))]
    kinds = {*map(guess_kind, titles)} - {Kind.MISSION}
    is_an_outline = kinds >= {Kind.INTRODUCTION, Kind.CONCLUSION} or (is_announced and kinds)
    return titles if is_an_outline and LEAST_SECTIONS <= len(titles) <= MOST_SECTIONS else []


def _candidates(lines: list[Line]) -> Iterator[tuple[list[str], str]]:
    """Yield each list, sentence or series of headings that may be one, with the words before it."""
    before = ""
    for is_item, run in groupby(lines, lambda line: line.item):
        own = list(run)
        for depth in (0, 1) if is_item else ():
            yield [one.text for one in own if one.depth == depth], before
        before = own[-1].text
    for sentence in (one for line in lines for one in sentences(line.text)):
        opening, _, listed = sentence.partition(":")
        yield re.split(r"[;,] | et (?=l|un)", listed), opening
    for level in range(6, 0, -1):
        headings = [(line.level == level, line.text) for line in lines if 0 < line.level <= level]
        yield from (([text for _, text in run], "") for _, run in groupby(headings, itemgetter(0)))
    yield [one.text for one in lines if one.item and one.number and not one.depth], ""
    for marker in MARKERS:
        is_a_part = re.compile(rf"{marker} |(?i:introduction|conclusion)\b").match
        marked = [one.text for one in lines if is_a_part(one.text)]
        yield marked, "plan" if marked and guess_kind(_title(marked[0])) is Kind.INTRODUCTION else ""


def outlines_in(lines: list[Line]) -> Iterator[Rule]:
    for items, before in _candidates([line for line in lines if line.text]):
        if titles := outline_in(items, bool(ANNOUNCES.search(fold(before)))):
            clues = bool(outline_in(items))
            yield Rule("plan_impose", titles, " / ".join(map(str.strip, items)), clues=clues)
