"""Finding a confidential term, however it was listed and however the notes spell it."""

import re
from functools import cache

from RAG.language.text import fold

# Between two of its words: spaces, dashes, emphasis, quotation marks, a line's end, in a diagram or a quotation too.
SEPARATOR = r"[\s_*`'’\"«»“”\u2010-\u2015./-]"
BETWEEN = rf"(?:{SEPARATOR}|<br ?/?>|\\n|(?<=\n)>){{0,6}}"
PLURAL = r"(?-i:[sx]|[SX](?![a-z]))?"  # The S of `HeliosService` is the next word's.


def listed_terms(item: str) -> list[str]:
    """One item of the list may hold several, or stand between quotation marks."""
    return [
        term
        for piece in re.split(r"[,;\n]", item)
        if (term := piece.strip(" \u00a0\u202f«»“”\"'*`")) and re.search(r"[^\W_]", term)
    ]


@cache
def any_spelling(letter: str) -> str:
    """Return a pattern for the letter, with any accent or none."""
    same = {letter} | {other for other in map(chr, range(0x61, 0x180)) if fold(other) == fold(letter)}
    return f"[{re.escape(''.join(sorted(same)))}]"


def _word_pattern(word: str) -> str:
    singular = re.sub(r"(?i)(?<=\w{3})[sx]$", "", word)
    letters = "(?:œ|oe)".join(
        "".join(map(any_spelling, piece))
        for piece in re.split("(?i)œ|oe", re.sub(r"(?i)(?<=\w{3})a[lu]$", "", singular))
    )
    ending = "(?:a[lu])" if re.search(r"(?i)\w{3}a[lu]$", singular) else ""
    return letters + ending + (PLURAL if len(word) > 3 else r"(?:s\b)?")


def term_pattern(term: str) -> str:
    """It matches whatever the case, the accents, the number and the spacing, even inside a longer word."""
    pieces = [piece for piece in re.split(SEPARATOR, term) if piece]
    return "(?i)" + BETWEEN.join(map(_word_pattern, pieces))
