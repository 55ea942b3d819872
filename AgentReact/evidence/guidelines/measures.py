"""The length, the page and the talk, as guidelines state them. Patterns match folded text, with numbers in digits."""

import re
from collections.abc import Iterator

from AgentReact.evidence.guidelines.rule import SchoolRule, length_rule
from AgentReact.report.slides import LEAST_MINUTES, MOST_MINUTES
from RAG.language.numbers import spelled_numbers
from RAG.language.quantities import ROUGH
from RAG.language.text import fold, sentences
from RAG.sources.readers.lines import Line

IN_DIGITS = {
    "(?:un|1) et demi": "1,5",
    "(?<=interligne )et demi": "1,5",
    "quart d'heure": "15 minutes",
    "demi.heure": "30 minutes",
    "centimetres?": "cm",
    r" cm et demi": ",5 cm",
    "1 ?1⁄2|1½": "1,5",
    **{word: str(ROUGH[word]) for word in ROUGH},
}
NUMBER = r"(?<![\d.,])(\d{1,3}(?:[.,]\d{1,2})?)(?!\d)"
# `30`, `20 a 30`, `20 pages et 30`
RANGE = rf"(?:{NUMBER}(?: pages)?\W*(?:a|et|-|–|ou) ?)?{NUMBER}"
PAGES, MINUTES = (re.compile(rf"{RANGE} ?(?:de )?(?:{unit})") for unit in (r"pages|p\.", r"(?:min(?:utes?)?|mn)\b"))
AT_MOST = r"max\w*|au plus|depass\w+|exced\w+|limitee?|plus de"
AT_LEAST = r"minim\w+|au moins|moins de"
OF_A_PART = re.compile(
    r"\b(?:annexes?|introduction|conclusion|resume|partie|chapitre|presentation de|intermediaire|etonnement|synthese"
    r"|bibliographi\w+|liminaires)\b"
)
# A line that opens so is about that part, even if it goes on to say `rapport`.
OPENS_ON_A_PART = re.compile(
    r"\W*(?:(?:\w+(?:ere|eme)|\d+e|seconde) (?:partie|chapitre)|(?:partie|chapitre) [\divx]+\b)"
)
# What a page count excludes, and is therefore not about: `hors annexes`.
LEFT_OUT = re.compile(r"\b(?:hors|sans(?: compter)?|de l'introduction a)\b[^,;:)]{0,40}")
OF_THE_WHOLE = re.compile(r"\b(?:rapport|memoire|document|corps|volume|longueur|total|taille)")
PRESCRIBES = re.compile(r"\b(?:doit|devra|attend\w+|compte\w*|comport\w+|hors|faut)\b")
OF_OTHER_TEXT = re.compile(r"\b(?:titres?|notes?|legendes?|citations?|diapo\w*|transparents?|slides?|code|poster)\b")
OF_THE_TALK = re.compile(r"soutenance|expos|oral")
FONTS = (
    "Times New Roman, Arial, Calibri, Cambria, Garamond, Verdana, Tahoma, Helvetica, Georgia, Aptos, Century Gothic, "
    "Trebuchet MS, Palatino, Book Antiqua, Liberation Serif, Liberation Sans, Computer Modern, Latin Modern"
).split(", ")
FONT = re.compile(rf"(?<!pas de )(?<!pas d')\b({'|'.join(FONTS).lower()}|times)\b")
# `arial 11`, `taille 12`, `12 pt`
SIZE = re.compile(
    rf"(?:{FONT.pattern}|police|taille|corps|caracteres?)\D{{1,25}}(9|1[0-4])\b(?! pages)"
    r"|\b(1[0-4]) ?(?:pts?|points)\b"
)
# `interligne 1,5`, `double interligne`
SPACING = re.compile(
    r"(simple|double|1[.,]\d+) (?:comme |d')?interligne|(?:interlign|espacement|espace entre les lignes)\D{0,30}?"
    rf"(?:{NUMBER}(?! ?(?:pt|point|cm|[.,]\d))|(simple|double))"
)
MARGIN = re.compile(rf"{NUMBER} ?(cm|mm)\b")
SIDES = (r"haut|superieur", r"droit", r"\bbas|inferieur", r"gauche")  # top, right, bottom, left
# A figure outside these bounds is about something else.
LEAST_PAGES = 5
LEAST_MARGIN, MOST_MARGIN = 0.5, 6  # centimetres
LEAST_SPACING, MOST_SPACING = 1, 3


def _in_digits(sentence: str) -> str:
    """Fold a sentence and write its numbers in digits. `trente (30)` is one number."""
    text = fold(sentence)
    for number in reversed(spelled_numbers(text)):
        if not number.is_ordinal and number.value != 1:
            after = re.sub(r"^ \(\d+\)", "", text[number.end :])
            text = f"{text[: number.start]}{number.value:g}{after}"
    for pattern, digits in IN_DIGITS.items():
        text = re.sub(pattern, digits, text)
    return text


def _number(text: str, divisor: int = 1) -> float:
    value = float(text.replace(",", ".")) / divisor
    return int(value) if value.is_integer() else value


def _bound(words: str, text: str) -> int:
    """Return the number of pages just before or after the pattern `words`, such as `AT_MOST`, or else 0."""
    number_before = rf"(\d+) (?:pages |p\. )?\W?(?:au )?(?:{words})"
    number_after = rf"\b(?:{words})\b[^\d,;]{{0,14}}(\d+)\b(?! ?(?:mots|mo\b|%))"
    for before, after in re.findall(f"{number_before}|{number_after}", text):
        pages = int(before or after)
        if pages >= LEAST_PAGES:
            return pages
    return 0


def _length_rules(text: str, sentence: str) -> Iterator[SchoolRule]:
    """Yield the report's number of pages, if the sentence gives it for the whole and not for one part."""
    stated = next((match for match in PAGES.finditer(text) if _number(match[2]) >= LEAST_PAGES), None)
    least = most = 0
    if stated or "de pages" in text:
        least, most = _bound(AT_LEAST, text), _bound(AT_MOST, text)
    if stated and (stated[1] or not (least or most)):  # a range, or a figure that is no bound
        least, most = sorted(int(_number(figure or stated[2])) for figure in stated.groups())
    subject = LEFT_OUT.sub("", text[: stated.start()] if stated else text)
    is_of_the_whole = OF_THE_WHOLE.search(subject) and not OPENS_ON_A_PART.match(subject)
    if (least or most) and (is_of_the_whole or not OF_A_PART.search(subject)):
        clues = 1 if is_of_the_whole else 0
        if PRESCRIBES.search(text) or least != most:
            clues += 2
        yield length_rule(least, most, sentence, clues)


def _by_side(text: str, values: list[float]) -> list[float]:
    """Give each of the `SIDES` its margin. A figure that has no side's name is for the remaining sides."""
    any_side = "|".join(SIDES)
    pieces = MARGIN.split(text)[::3]  # the texts between the figures
    # In `2 cm, sauf à gauche (3 cm)`, the first figure has no name and the last has nothing after it.
    is_an_exception = re.search(r"sauf|excepte|hormis", text) and not re.search(any_side, pieces[-1])
    # The names come before every figure, or after every figure.
    names_come_first = is_an_exception or re.search(any_side, pieces[0])
    labelled = list(zip(pieces if names_come_first else pieces[1:], values, strict=False))
    default = next((value for label, value in labelled if not re.search(any_side, label)), 0)
    return [next((value for label, value in labelled if re.search(side, label)), default) for side in SIDES]


def _margin_rules(text: str, sentence: str) -> Iterator[SchoolRule]:
    """Yield the margins in centimetres: a single figure, or one for each side."""
    with_unit = MARGIN.findall(text) if "marge" in text else []
    values = [_number(figure, 10 if unit == "mm" else 1) for figure, unit in with_unit]
    values = values or [_number(figure) for figure in re.findall(rf"marges?\D{{1,12}}{NUMBER}", text)]
    named_sides = [side for side in SIDES if re.search(side, text)]
    if len(set(values)) > 1 or (with_unit and len(named_sides) == 1):
        values = _by_side(text, values)
    if values and all(LEAST_MARGIN <= value <= MOST_MARGIN for value in values):
        yield SchoolRule("marges", values if len(set(values)) > 1 else values[0], sentence)


def _talk_rules(text: str, sentence: str) -> Iterator[SchoolRule]:
    """Yield the talk's minutes, leaving out those of the questions and of the defence's other steps."""
    for clause in re.split(r"[;+(]|(?<=minutes) ?:|, | (?:puis|suivie?s?|dont|et) (?=\D|\d+ ?m)(?<!\d et )", text):
        stated = MINUTES.search(clause)
        is_another_step = re.search(r"question|interrog|echange|discussion|deliber|entretien|install|avance", clause)
        if not stated or is_another_step:
            continue
        minutes = int(_number(stated[2]))
        if LEAST_MINUTES <= minutes <= MOST_MINUTES:
            clues = 2 if re.search(r"expos|present|parl", clause) else 0
            if OF_THE_TALK.search(clause):
                clues += 1
            yield SchoolRule("minutes", minutes, sentence, clues=clues)


def _about_the_body(text: str) -> str:
    """Keep what a sentence says of the body text, and leave out what it says of titles, notes or slides."""
    if not (other_text := OF_OTHER_TEXT.search(text)):
        return text
    if back_to_body := re.search(r"(?:corps d|texte).*\d.*", text[other_text.end() :]):
        return back_to_body[0]
    return text[: other_text.start()]


def _layout_rules(text: str, sentence: str) -> Iterator[SchoolRule]:
    """Yield the font, size, line spacing and margins that a sentence gives."""
    body = _about_the_body(text)
    if font := FONT.search(body):
        yield SchoolRule("police", next(name for name in FONTS if name.lower().startswith(font[1])), sentence)
    if size := SIZE.search(body):
        yield SchoolRule("taille", int(size[2] or size[3]), sentence)
    if spacing := SPACING.search(text if re.search(r"\d|corps d|texte", body) else body):
        stated = spacing[spacing.lastindex or 0]
        value = {"simple": 1, "double": 2}.get(stated) or _number(stated)
        if LEAST_SPACING <= value <= MOST_SPACING:
            yield SchoolRule("interligne", value, sentence)
    yield from _margin_rules(text, sentence)


def _statements(lines: list[Line]) -> Iterator[tuple[str, str]]:
    """Yield each sentence with its context: its heading and its line, folded. A question is joined to its answer."""
    heading = question = ""
    for line in lines:
        if line.level or line.bold or line.text.endswith(":") or line.text.isupper():
            heading = fold(line.text)
        for sentence in sentences(line.text):
            if not sentence.endswith("?"):
                yield f"{question} {sentence}".strip(), f"{heading} {fold(line.text)}"
            question = sentence if sentence.endswith("?") else ""


def measures_in(lines: list[Line]) -> Iterator[SchoolRule]:
    """Yield the rules on length, layout and the talk that a school's guidelines state."""
    for sentence, context in _statements(lines):
        text = _in_digits(sentence)
        yield from _length_rules(text, sentence)
        yield from _layout_rules(text, sentence)
        if OF_THE_TALK.search(context):
            yield from _talk_rules(text, sentence)
