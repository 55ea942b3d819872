"""People's names, which a hosted model reads as numbers, and which come back in what it writes."""

import re

from RAG.language.names import TITLES, is_common
from RAG.language.text import STOP_WORDS, fold
from RAG.privacy.gluing import LOOKS_LIKE_AN_IDENTIFIER, names_it
from RAG.privacy.terms import any_spelling

PSEUDONYM = re.compile(r"(?i)\[personne (\d+[a-z]?)\]|\bpersonne (\d+[a-z])\b|(?-i:\bPersonne) (\d+)\b")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def _is_glued(found: re.Match[str]) -> bool:
    return found.string[found.start() - 1 : found.start()].isalpha() or found.string[found.end() :][:1].isalpha()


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
        spellings = ("".join(map(any_spelling, word)) for word in sorted(self._numbers, key=len, reverse=True))
        self._pattern = re.compile("|".join(spellings), re.IGNORECASE)

    def __bool__(self) -> bool:
        return bool(self._names)

    def _pseudonym(self, found: re.Match[str]) -> str:
        """`pierre` is a stone, `nadia` a name typed in haste, and `@nroux` or `pierre.roux` a person's handle."""
        word, text = found[0], found.string
        around = text[max(0, found.start() - 2) : found.end() + 2]
        is_a_plain_word = word.islower() and is_common(word) and not LOOKS_LIKE_AN_IDENTIFIER.search(around)
        if not names_it(text, *found.span()) or (is_a_plain_word and not _is_glued(found)):
            return word
        return f"[personne {self._numbers[fold(word)]}]"

    def hidden(self, text: str) -> str:
        return self._pattern.sub(self._pseudonym, text) if self._numbers else text

    def restored(self, text: str) -> str:
        return PSEUDONYM.sub(lambda found: self._names.get((found[1] or found[2] or found[3]).lower(), found[0]), text)
