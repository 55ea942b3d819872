"""The school's rules, as its guidelines state them, each with the sentence that it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Any

from AgentReact.report.kinds import Kind, guess_kind
from AgentReact.report.titles import bare_title
from RAG.language.numbers import spelled_numbers
from RAG.language.quantities import ROUGH
from RAG.language.text import clip, fold, sentences
from RAG.notes import Notes
from RAG.sources.readers import Line
from RAG.sources.roles import FileRole
from RAG.weeks.paragraphs import unwrapped

NUMBER = r"(?<![\d.,])(\d{1,3}(?:[.,]\d{1,2})?)"
PAGES = re.compile(rf"(?:{NUMBER}(?: pages)?\W*(?:a|et|-|–|ou) ?)?{NUMBER} ?(?:de )?(?:pages|p\.)")
MINUTES = re.compile(rf"(?:{NUMBER} ?(?:a|et|-|–) ?)?{NUMBER} ?(?:de )?(?:min(?:utes?)?|mn)\b")
AT_MOST = re.compile(r"\bmax|au plus|depass|exced|limite|pas plus")
AT_LEAST = re.compile(r"\bmini|au moins")
OF_A_PART = re.compile(r"\b(?:introduction|conclusion|resume|partie|chapitre|presentation de|intermediaire|etonnement)")
OF_THE_WHOLE = re.compile(r"\b(?:rapport|memoire|document|corps|volume|longueur|total|taille)")
OF_OTHER_TEXT = re.compile(r"\b(?:titres?|notes? de bas|legendes?|citations?|diapo\w*|transparents?|slides?|code)\b")
FONTS = (
    "Times New Roman, Times, Arial, Calibri, Cambria, Garamond, Verdana, Tahoma, Helvetica, Georgia, Aptos, "
    "Century Gothic, Trebuchet MS, Palatino"
).split(", ")
FONT = re.compile(rf"\b({'|'.join(FONTS).lower()})\b")
SIZE = re.compile(
    rf"(?:{FONT.pattern}|police|taille|corps|caracteres?)\D{{1,25}}(9|1[0-4])\b(?! pages)"
    r"|\b(1[0-4]) ?(?:pts?|points)\b"
)
SPACING = re.compile(
    r"(simple|double) interligne|(?:interlign|espacement|espace entre les lignes)\D{0,30}?"
    rf"(?:{NUMBER}(?! ?(?:pt|point|cm))|(simple|double))"
)
MARGIN = re.compile(rf"{NUMBER} ?cm")
SIDES = (r"haut|superieur", r"droit", r"\bbas|inferieur", r"gauche")
COMPUTED = re.compile(
    r"pages? de|premiere de|couverture|titre\b|sommaire|tables? des|listes? des (?:fig|tab|illus)"
    r"|quatrieme|4e|index|plan\b"
)
FRAME = (Kind.INTRODUCTION, Kind.CONCLUSION)
LEAST_PAGES, MOST_SECTIONS, LONGEST_TITLE = 5, 16, 10


@dataclass(frozen=True)
class Rule:
    table: str  # in stage.toml
    key: str
    value: Any
    sentence: str
    source: str = ""
    bounds: tuple[int, int] = (0, 0)  # of the pages; 0 for an open end
    is_plain: bool = False  # It is plainly about the whole report, or the talk alone.


def _in_digits(sentence: str) -> str:
    text = fold(sentence).replace("un et demi", "1,5")
    for number in reversed(spelled_numbers(text)):
        if not number.is_ordinal and number.value != 1:
            text = f"{text[: number.start]}{number.value:g}{text[number.end :]}"
    return re.sub("|".join(ROUGH), lambda rough: str(ROUGH[rough[0]]), text).replace("1 et demi", "1,5")


def _number(text: str) -> float:
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else value


def _pages(text: str, sentence: str) -> Iterator[Rule]:
    found = [one for one in PAGES.finditer(text) if _number(one[2]) >= LEAST_PAGES]
    if not found or (
        OF_A_PART.search(text, 0, found[0].start()) and not OF_THE_WHOLE.search(text, 0, found[0].start())
    ):
        return
    values = [int(_number(one)) for one in (found[0][1], found[0][2]) if one]
    least, most, near = min(values), max(values), text[max(0, found[0].start() - 45) : found[0].end() + 25]
    if least == most and AT_LEAST.search(near) and found[1:] and AT_MOST.search(text):
        most = int(_number(found[1][2]))
    elif least == most and (AT_LEAST.search(near) or AT_MOST.search(near)):
        least, most = (least, 0) if AT_LEAST.search(near) else (0, most)
    aim = (least + most) // 2 if least and most else round(1.1 * least or 0.9 * most)
    yield Rule("rapport", "pages", aim, sentence, bounds=(least, most), is_plain=bool(OF_THE_WHOLE.search(text)))


def _margins(text: str, sentence: str) -> Iterator[Rule]:
    after = text.partition("marge")[2]
    values = [_number(one) for one in MARGIN.findall(after) or re.findall(rf"^s?\D{{1,12}}{NUMBER}", after)]
    if len(set(values)) > 1:
        clauses = [(one, MARGIN.search(one)) for one in re.split(r"[;/]|, |(?<=cm) et (?=\d)|\bet de (?=\d)", after)]
        named = ([_number(size[1]) for one, size in clauses if size and re.search(side, one)] for side in SIDES)
        values = [next(iter(sizes), 0) for sizes in named]
    if values and all(0.5 <= one <= 6 for one in values):
        yield Rule("export", "marges", values if len(set(values)) > 1 else values[0], sentence)


def _talk(text: str, context: str, sentence: str) -> Iterator[Rule]:
    """The questions' minutes, and the whole defence's, are not the talk's."""
    found, scores = list(MINUTES.finditer(text)), {}
    for at, one in enumerate(found):
        before, after = text[found[at - 1].end() if at else 0 : one.start()][-70:], text[one.end() :][:28]
        own = after if re.match(r"\W*(?:de|d'|pour)", after) else before
        is_talk = bool(re.search(r"expos|present|oral|parole", own))
        if not re.search(r"question|echange|discussion|deliber|entretien", own[-35:]) and re.search(
            r"soutenance|expos|oral", context
        ):
            scores[int(_number(one[2]))] = is_talk
    if scores and 3 <= (minutes := max(scores, key=scores.__getitem__)) <= 60:
        yield Rule("soutenance", "minutes", minutes, sentence, is_plain=scores[minutes])


def _of_the_page(text: str, sentence: str) -> Iterator[Rule]:
    own = text if re.search(r"texte|corps", text) or not OF_OTHER_TEXT.search(text[:60]) else ""
    if font := FONT.search(own):
        name = next(one for one in FONTS if one.lower().startswith(font[1]))
        yield Rule("export", "police", name, sentence)
    if size := SIZE.search(own):
        yield Rule("export", "taille", int(size[2] or size[3]), sentence)
    if spacing := SPACING.search(own):
        word = spacing[1] or spacing[3]
        if 1 <= (value := {"simple": 1, "double": 2}[word] if word else _number(spacing[2])) <= 3:
            yield Rule("export", "interligne", value, sentence)
    yield from _margins(text, sentence)


def _title(item: str) -> str:
    """Keep its name, without its article or what is said of it."""
    name = re.split(r" ?[:(;.]| [-–—] |, | (?:qui|dans laquelle|où|\w+ant) ", bare_title(re.sub(r"^\W+", "", item)))[0]
    name = re.sub(
        r"(?i)^(?:(?:et|puis|enfin|éventuellement),? )*(?:(?:une?|l[ea]s?|des|votre|vos) |l['’])?", "", name
    ).strip(" *,")
    return name[:1].upper() + name[1:].lower() if name.isupper() and len(name) > 4 else name[:1].upper() + name[1:]


def outline_in(items: list[str]) -> list[str]:
    """Return nothing unless they have an introduction and a conclusion. What export makes by itself is left out."""
    titles = [one for one in dict.fromkeys(map(_title, items)) if 0 < len(one.split()) <= LONGEST_TITLE]
    titles = [
        one
        for one in titles
        if not COMPUTED.match(fold(one)) and guess_kind(one) not in (Kind.BIBLIOGRAPHY, Kind.ANNEX)
    ]
    is_an_outline = {*map(guess_kind, titles)} >= {*FRAME} and len(FRAME) < len(titles) <= MOST_SECTIONS
    return titles if is_an_outline else []


def _outlines(lines: list[Line]) -> Iterator[Rule]:
    """It may be a list, a sentence, or the guidelines' own headings."""
    worded = [line for line in lines if line.text]
    lists = [list(run) for is_item, run in groupby(worded, lambda line: line.item) if is_item]
    runs = [[one.text for one in run if one.depth == depth] for run in lists for depth in (0, 1)]
    runs += [re.split(r"[;,] | et (?=l|un)", one.partition(":")[2]) for line in worded for one in sentences(line.text)]
    for level in range(6, 0, -1):
        headings = [(line.level == level, line.text) for line in worded if 0 < line.level <= level]
        runs += [[text for _, text in run] for _, run in groupby(headings, itemgetter(0))]
    runs.append([one.text for one in worded if one.item and one.number and not one.depth])
    for run in runs:
        if titles := outline_in(run):
            yield Rule("rapport", "plan_impose", titles, clip(" / ".join(one.strip() for one in run), 400))


def _rules_in(lines: list[Line]) -> Iterator[Rule]:
    heading = ""
    for line in lines:
        heading = fold(line.text) if line.level or line.bold or line.text.endswith(":") else heading
        for sentence in sentences(line.text):
            text = _in_digits(sentence)
            yield from (*_pages(text, sentence), *_talk(text, f"{heading} {fold(line.text)}", sentence))
            yield from (
                ()
                if re.search(r"soutenance|diapo", heading) and "rapport" not in heading
                else _of_the_page(text, sentence)
            )
    yield from _outlines(lines)


def find_rules(notes: Notes) -> list[Rule]:
    """Keep the first of each, or the first that is plainly about the whole report or the talk."""
    found: dict[str, Rule] = {}
    for entry in (one for one in notes.journal.entries if one.role is FileRole.GUIDELINES):
        for rule in _rules_in(unwrapped(entry.lines)):
            if rule.key not in found or rule.is_plain > found[rule.key].is_plain:
                found[rule.key] = replace(rule, source=entry.source, sentence=clip(rule.sentence, 400))
    return list(found.values())
