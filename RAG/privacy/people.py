"""People's names, which a hosted model reads as numbers, and which come back in what it writes."""

import re

from RAG.language.names import TITLES, is_common
from RAG.language.text import STOP_WORDS, fold

PSEUDONYM = re.compile(r"(?i)\[personne (\d+[a-z]?)\]|\bpersonne (\d+[a-z])\b|(?-i:\bPersonne) (\d+)\b")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Pseudonyms:
    """Each word of a name has its own, so that `Nadia` comes back as `Nadia`, and `Nadia Roux` as `Nadia Roux`."""

    def __init__(self, names: list[str]) -> None:
        self._names: dict[str, str] = {}  # by their numbers
        self._numbers: dict[str, str] = {}  # by the folded word
        for number, name in enumerate(names, 1):
            words = [word for word in WORD.findall(name) if fold(word) not in STOP_WORDS | TITLES and len(word) > 1]
            for letter, word in zip("abcdefgh" if len(words) > 1 else [""], words, strict=False):
                self._names[f"{number}{letter}"] = word
                self._numbers.setdefault(fold(word), f"{number}{letter}")
            self._names.setdefault(str(number), name)

    def __bool__(self) -> bool:
        return bool(self._names)

    def _hidden(self, found: re.Match[str]) -> str:
        """`pierre` is a stone, and `nadia` a name typed in haste. `dit-Nadia` hides its last word."""
        word = found[0]
        if (number := self._numbers.get(fold(word))) and not (word.islower() and is_common(word)):
            return f"[personne {number}]"
        return "-".join(WORD.sub(self._hidden, part) for part in word.split("-")) if "-" in word else word

    def hidden(self, text: str) -> str:
        return WORD.sub(self._hidden, text) if self else text

    def restored(self, text: str) -> str:
        return PSEUDONYM.sub(lambda found: self._names.get((found[1] or found[2] or found[3]).lower(), found[0]), text)
