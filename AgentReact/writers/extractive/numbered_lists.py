"""Find lists whose numbers were typed by hand: `1.`, `II -`, `b)`."""

import re

from RAG.sources.readers.lines import Line

ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
RANK = r"(?P<rank>\d\d?|[IVX]{1,4}|[A-Ha-h])"
SIGN = r"(?:\s?[^\w\s«\"'’(])"
NUMBER = re.compile(rf"[*_(\[]*{RANK}{SIGN}+\s*(?=[^\W\d]|[«\"])")  # `b) `, before a word

NumberedList = dict[int, str]  # the text of each item, without its number, by the index of its line


def _numerals_and_rank(typed: str) -> tuple[str, int]:
    """Return the kind of numerals that a number is written in, and its value."""
    if typed in ROMAN:
        return "roman", ROMAN.index(typed) + 1
    if len(typed) == 1 and typed.isalpha():
        return "capitals" if typed.isupper() else "letters", ord(typed.lower()) - ord("a") + 1
    return "digits", int(typed) if typed.isdecimal() else 0


def numbered_lists(lines: list[Line]) -> list[NumberedList]:
    """Gather the lines that count from one in the same style. A list comes before the lists nested in it."""
    lists: list[NumberedList] = []
    open_lists: dict[tuple[str, int], NumberedList] = {}
    for index, line in enumerate(lines):
        text = f"{line.number} {line.text}".strip()
        number = NUMBER.match(text)
        if not number:
            continue
        numerals, rank = _numerals_and_rank(number["rank"])
        style = numerals, line.depth
        if rank == 1:
            open_lists[style] = {}
            lists.append(open_lists[style])
        if style in open_lists and rank == len(open_lists[style]) + 1:
            open_lists[style][index] = text[number.end() :]
    return lists
