"""Comparing titles, whatever their numbers, case and accents."""

import re
from functools import lru_cache

from RAG.language.quantities import SYMBOLS, UNITS
from RAG.language.text import fold

NUMBERING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){1,4}\.?|(?:\d{1,2}|[IVX]{1,4}|[A-H])(?:[.)/]| [-–]))\s+")
A_UNIT = re.compile(r"[kKMGTmµ]?(?:Hz|Wh?|V|Ah|Pa|[oB]|bps|bits?|b/s)\b|[°%€]")


def one_line(title: str) -> str:
    line = " ".join(title.split()).lstrip("# ")
    return line.strip("*").strip() if line.startswith("*") and line.endswith("*") else line


def _number_of(title: str) -> str:
    """`2.4 GHz` and `E. coli` have none."""
    if not (number := NUMBERING.match(title)):
        return ""
    rest, is_decimal = title[number.end() :], bool(re.fullmatch(r"\d+\.\d+ ", number[0]))
    word = rest.partition(" ")[0]
    is_a_measure = is_decimal and (A_UNIT.match(rest) or word in SYMBOLS or (word.islower() and fold(word) in UNITS))
    is_an_initial = re.fullmatch(r"[A-Z]\. ", number[0]) and rest[:1].islower()
    return "" if is_a_measure or is_an_initial else number[0]


def bare_title(title: str) -> str:
    """Put it on one line, without the marks and the number that its writer put before it."""
    line = one_line(title)
    return line.removeprefix(_number_of(line))


def bare_titles(titles: list[str]) -> list[str]:
    """Among the headings of one text, `C. Martin` or `3.5 Sonnet` is numbered only if another is, the same way."""
    lines = list(map(one_line, titles))
    numbers = list(map(_number_of, lines))

    def is_in_a_series(number: str) -> bool:
        if re.fullmatch(r"[B-HVX]\. ", number):
            return "A. " in numbers or "I. " in numbers
        is_doubtful = re.fullmatch(r"\d+\.(?!1 )\d+ ", number)
        return not is_doubtful or sum(other[:1].isdecimal() for other in numbers) > 1

    return [line.removeprefix(one) if is_in_a_series(one) else line for line, one in zip(lines, numbers, strict=True)]


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    return " ".join(re.findall(r"[\w+#]+", fold(bare_title(title)))) or title.strip()
