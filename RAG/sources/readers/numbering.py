"""The numbers that a word processor puts before paragraphs, and does not store."""

from collections import defaultdict
from dataclasses import replace

from RAG.sources.readers.lines import Line

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5}
ROMAN |= {"iv": 4, "i": 1}


def spelled(count: int, form: str) -> str:
    """Spell a count in figures, letters or Roman numerals. `form` is how 1 is spelled: `1`, `a`, `A`, `i` or `I`."""
    if form not in ("a", "A", "i", "I") or not 0 < count < 4000:
        return str(count)
    if form in "aA":
        text = chr(ord("a") + (count - 1) % 26)
    else:
        text = ""
        for letters, value in ROMAN.items():
            times, count = divmod(count, value)
            text += letters * times
    return text.upper() if form.isupper() else text


class Counters:
    """The current count of each numbered list, at each depth."""

    def __init__(self) -> None:
        self._lists: defaultdict[object, dict[int, int]] = defaultdict(dict)

    def restart(self, name: object) -> None:
        self._lists.pop(name, None)

    def next(self, name: object, depth: int, start: int = 1) -> dict[int, int]:
        """Count one more at this depth of a list, and return the count at each depth."""
        above = {level: count for level, count in self._lists[name].items() if level <= depth}
        self._lists[name] = above | {depth: above.get(depth, start - 1) + 1}
        return self._lists[name]


def labelled(line: Line, label: str) -> Line:
    """Give a line its automatic label: as text if it has a word (`Semaine 3`, `S3`), or else as an item's number.

    A heading's bare number says nothing, and is dropped.
    """
    has_a_word = sum(map(str.isalpha, label.strip("ivxIVX"))) > 1
    if has_a_word or label.startswith("S"):
        return replace(line, text=f"{label.strip()} {line.text}".strip(), item=False, bold=True)
    return replace(line, number=label.strip()) if line.item and label else line
