"""Telling whether letters inside a longer token are a name, as in a handle, or only spell it by chance."""

import re

from RAG.language.names import is_common

SHORTEST_IN_A_WORD = 5  # letters
SHORTEST_IN_AN_IDENTIFIER = 4
LONGEST_CONTEXT = 40  # characters read on each side
LOOKS_LIKE_AN_IDENTIFIER = re.compile(r"[@_\\\d]|\w[./]\w")


def _is_a_break(left: str, right: str) -> bool:
    """Tell whether a word can end between two characters: `Projet|Helios`, `KEROUAN|2025`."""
    is_one_run = (left.isalpha() and right.isalpha()) or (left.isdigit() and right.isdigit())
    return not is_one_run or (left.islower() and right.isupper())


def is_in_an_identifier(text: str, start: int, end: int) -> bool:
    """Tell whether `text[start:end]` is part of a path, a handle, an address or the like."""
    before = text[max(0, start - LONGEST_CONTEXT) : start]
    after = text[end : end + LONGEST_CONTEXT]
    token = re.split(r"\s", before)[-1] + text[start:end] + re.split(r"\s", after)[0]
    return bool(LOOKS_LIKE_AN_IDENTIFIER.search(token))


def stands_for_name(text: str, start: int, end: int) -> bool:
    """Tell whether `text[start:end]` means the name it spells: Morvan in `@imorvan`, not Total in `totalement`."""
    before = text[max(0, start - LONGEST_CONTEXT) : start]
    after = text[end : end + LONGEST_CONTEXT]
    name = text[start:end]
    opens = _is_a_break(before[-1:], name[0]) or (before[-1:].isupper() and name[:2].istitle())  # `API|Kerouan`
    closes = _is_a_break(name[-1], after[:1]) or (after[:2].istitle() and after[1:2].islower())  # `SNCF|Client`
    if opens and closes:
        return True
    if name[0].isdigit() or name[-1].isdigit():
        return False
    word = re.split(r"[\W\d_]", before)[-1] + name + re.split(r"[\W\d_]", after)[0]
    shortest = SHORTEST_IN_AN_IDENTIFIER if is_in_an_identifier(text, start, end) else SHORTEST_IN_A_WORD
    return len(name) >= shortest and not is_common(word) and not is_common(word, english=True)
