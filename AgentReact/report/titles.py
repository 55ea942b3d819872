"""Comparing titles, whatever their numbers, case and accents."""

import re
from functools import lru_cache

from RAG.language.quantities import SYMBOLS, UNITS
from RAG.language.text import fold

# `2.1 `, `3. `, `IV) `, `B - `
NUMBERING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){1,4}\.?|(?:\d{1,2}|[IVX]{1,4}|[A-H])(?:[.)/]| [-–]))\s+")
A_UNIT = re.compile(r"[kKMGTmµ]?(?:Hz|Wh?|V|Ah|Pa|[oB]|bps|bits?|b/s)\b|[°%€]")


def one_line(title: str) -> str:
    """Put a title on one line, without its `#` or the asterisks around it."""
    line = " ".join(title.split()).lstrip("# ")
    return line.strip("*").strip() if line.startswith("*") and line.endswith("*") else line


def _number_of(title: str) -> str:
    """Return the numbering that opens a title, or an empty string: `2.4 GHz` and `E. coli` have none."""
    if not (number := NUMBERING.match(title)):
        return ""
    rest = title[number.end() :]
    is_decimal = re.fullmatch(r"\d+\.\d+ ", number[0])
    word = rest.partition(" ")[0]
    is_a_measure = is_decimal and (A_UNIT.match(rest) or word in SYMBOLS or (word.islower() and fold(word) in UNITS))
    is_an_initial = re.fullmatch(r"[A-Z]\. ", number[0]) and rest[:1].islower()
    return "" if is_a_measure or is_an_initial else number[0]


def bare_title(title: str) -> str:
    """Put a title on one line, without its Markdown marks and its numbering."""
    line = one_line(title)
    return line.removeprefix(_number_of(line))


def bare_titles(titles: list[str]) -> list[str]:
    """Strip the marks and the numbering from the headings of one text.

    The opening of `C. Martin` or `3.5 Sonnet` counts as numbering only if another heading is numbered the same way.
    """
    lines = list(map(one_line, titles))
    numbers = list(map(_number_of, lines))

    def is_in_a_series(number: str) -> bool:
        if re.fullmatch(r"[B-HVX]\. ", number):
            return "A. " in numbers or "I. " in numbers
        is_doubtful = re.fullmatch(r"\d+\.(?!1 )\d+ ", number)
        return not is_doubtful or sum(prefix[:1].isdecimal() for prefix in numbers) > 1

    return [
        line.removeprefix(number) if is_in_a_series(number) else line
        for line, number in zip(lines, numbers, strict=True)
    ]


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    """Return the form in which titles are compared: `2. Résumé` is `resume`."""
    return " ".join(re.findall(r"[\w+#]+", fold(bare_title(title)))) or title.strip()
