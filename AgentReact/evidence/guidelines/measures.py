"""The length, the page and the talk, as guidelines state them. Patterns match folded text, with numbers in digits."""

import re
from collections.abc import Iterator

from AgentReact.evidence.guidelines.rule import SchoolRule, length_rule
from RAG.language.numbers import spelled_numbers
from RAG.language.quantities import ROUGH
from RAG.language.text import fold, sentences
from RAG.sources.readers.lines import Line

IN_DIGITS = {"(?:un|1) et demi": "1,5", "(?<=interligne )et demi": "1,5", "quart d'heure": "15 minutes"}
IN_DIGITS |= {
    "demi.heure": "30 minutes",
    "centimetres?": "cm",
    r" cm et demi": ",5 cm",
    "1 ?1⁄2|1½": "1,5",
    **{word: str(ROUGH[word]) for word in ROUGH},
}
NUMBER = r"(?<![\d.,])(\d{1,3}(?:[.,]\d{1,2})?)(?!\d)"
RANGE = rf"(?:{NUMBER}(?: pages)?\W*(?:a|et|-|–|ou) ?)?{NUMBER}"
PAGES, MINUTES = (re.compile(rf"{RANGE} ?(?:de )?(?:{unit})") for unit in (r"pages|p\.", r"(?:min(?:utes?)?|mn)\b"))
AT_MOST = r"max\w*|au plus|depass\w+|exced\w+|limitee?|plus de"
AT_LEAST = r"minim\w+|au moins|moins de"
OF_A_PART = re.compile(
    r"\b(?:annexes?|introduction|conclusion|resume|partie|chapitre|presentation de|intermediaire|etonnement|synthese"
    r"|bibliographi\w+|liminaires)\b"
)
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
SIZE = re.compile(
    rf"(?:{FONT.pattern}|police|taille|corps|caracteres?)\D{{1,25}}(9|1[0-4])\b(?! pages)"
    r"|\b(1[0-4]) ?(?:pts?|points)\b"
)
SPACING = re.compile(
    r"(simple|double|1[.,]\d+) (?:comme |d')?interligne|(?:interlign|espacement|espace entre les lignes)\D{0,30}?"
    rf"(?:{NUMBER}(?! ?(?:pt|point|cm|[.,]\d))|(simple|double))"
)
MARGIN = re.compile(rf"{NUMBER} ?(cm|mm)\b")
SIDES = (r"haut|superieur", r"droit", r"\bbas|inferieur", r"gauche")
LEAST_PAGES = 5


def _in_digits(sentence: str) -> str:
    """`trente (30)` is one number."""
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
    """Find the pages that these words stand before, or just after."""
    after, before = (
        rf"\b(?:{words})\b[^\d,;]{{0,14}}(\d+)\b(?! ?(?:mots|mo\b|%))",
        rf"(\d+) (?:pages |p\. )?\W?(?:au )?(?:{words})",
    )
    found = re.findall(f"{before}|{after}", text)
    return next((pages for one in found if (pages := int("".join(one))) >= LEAST_PAGES), 0)


def _pages(text: str, sentence: str) -> Iterator[SchoolRule]:
    stated = next((one for one in PAGES.finditer(text) if _number(one[2]) >= LEAST_PAGES), None)
    least, most = (_bound(AT_LEAST, text), _bound(AT_MOST, text)) if stated or "de pages" in text else (0, 0)
    if stated and (stated[1] or not (least or most)):
        least, most = sorted(int(_number(one or stated[2])) for one in stated.groups())
    subject = LEFT_OUT.sub("", text[: stated.start()] if stated else text)
    if (least or most) and (OF_THE_WHOLE.search(subject) or not OF_A_PART.search(subject)):
        clues = bool(OF_THE_WHOLE.search(subject)) + 2 * bool(PRESCRIBES.search(text) or least != most)
        yield length_rule(least, most, sentence, clues)


def _margins(text: str, sentence: str) -> Iterator[SchoolRule]:
    """A side's name comes before every figure or after every one. A figure with none is for the other sides."""
    found = list(MARGIN.finditer(text)) if "marge" in text else []
    values = [_number(one[1], 10 if one[2] == "mm" else 1) for one in found]
    values = values or [_number(one) for one in re.findall(rf"marges?\D{{1,12}}{NUMBER}", text)]
    if len(set(values)) > 1 or (found and sum(bool(re.search(side, text)) for side in SIDES) == 1):
        pieces = MARGIN.split(text)[::3]
        # In `2 cm, sauf à gauche (3 cm)`, the first figure has no name and the last has nothing after it.
        is_an_exception = re.search(r"sauf|excepte|hormis", text) and not re.search("|".join(SIDES), pieces[-1])
        names_come_first = is_an_exception or re.search("|".join(SIDES), pieces[0])
        labels = list(zip(pieces if names_come_first else pieces[1:], values, strict=False))
        others = next((value for label, value in labels if not re.search("|".join(SIDES), label)), 0)
        values = [next((value for label, value in labels if re.search(side, label)), others) for side in SIDES]
    if values and all(0.5 <= one <= 6 for one in values):
        yield SchoolRule("marges", values if len(set(values)) > 1 else values[0], sentence)


def _talk(text: str, sentence: str) -> Iterator[SchoolRule]:
    """The questions' minutes, and the whole defence's, are not the talk's."""
    for clause in re.split(r"[;+(]|(?<=minutes) ?:|, | (?:puis|suivie?s?|dont|et) (?=\D|\d+ ?m)(?<!\d et )", text):
        found = MINUTES.search(clause)
        is_another_step = re.search(r"question|interrog|echange|discussion|deliber|entretien|install|avance", clause)
        if found and not is_another_step and 3 <= (minutes := int(_number(found[2]))) <= 60:
            clues = 2 * bool(re.search(r"expos|present|parl", clause)) + bool(OF_THE_TALK.search(clause))
            yield SchoolRule("minutes", minutes, sentence, clues=clues)


def _of_the_body(text: str) -> str:
    """Leave out what it says of titles, notes or slides."""
    if not (other := OF_OTHER_TEXT.search(text)):
        return text
    return later[0] if (later := re.search(r"(?:corps d|texte).*\d.*", text[other.end() :])) else text[: other.start()]


def _of_the_page(text: str, sentence: str) -> Iterator[SchoolRule]:
    own = _of_the_body(text)
    if font := FONT.search(own):
        yield SchoolRule("police", next(one for one in FONTS if one.lower().startswith(font[1])), sentence)
    if size := SIZE.search(own):
        yield SchoolRule("taille", int(size[2] or size[3]), sentence)
    if spacing := SPACING.search(text if re.search(r"\d|corps d|texte", own) else own):
        stated = spacing[spacing.lastindex or 0]
        if 1 <= (value := {"simple": 1, "double": 2}.get(stated) or _number(stated)) <= 3:
            yield SchoolRule("interligne", value, sentence)
    yield from _margins(text, sentence)


def _statements(lines: list[Line]) -> Iterator[tuple[str, str]]:
    """Yield each sentence with its heading. A question and its answer are one."""
    heading = question = ""
    for line in lines:
        if line.level or line.bold or line.text.endswith(":") or line.text.isupper():
            heading = fold(line.text)
        for sentence in sentences(line.text):
            if not sentence.endswith("?"):
                yield f"{question} {sentence}".strip(), f"{heading} {fold(line.text)}"
            question = sentence if sentence.endswith("?") else ""


def measures_in(lines: list[Line]) -> Iterator[SchoolRule]:
    for sentence, around in _statements(lines):
        text = _in_digits(sentence)
        yield from (*_pages(text, sentence), *_of_the_page(text, sentence))
        yield from _talk(text, sentence) if OF_THE_TALK.search(around) else ()
