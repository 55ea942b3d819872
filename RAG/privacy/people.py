"""People's names, which a hosted model reads as numbers, and which come back in what it writes."""

import re

from RAG.language.names import TITLES, is_common
from RAG.language.text import STOP_WORDS, fold
from RAG.privacy.gluing import LOOKS_LIKE_AN_IDENTIFIER, stands_for_name
from RAG.privacy.terms import any_spelling

# `[personne 1a]`, or what a model makes of it without the brackets: `personne 1a`, `Personne 1`.
PSEUDONYM = re.compile(r"(?i)\[personne (\d+[a-z]?)\]|\bpersonne (\d+[a-z])\b|(?-i:\bPersonne) (\d+)\b")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def _is_glued(match: re.Match[str]) -> bool:
    """Tell whether a letter touches the match on either side."""
    return match.string[match.start() - 1 : match.start()].isalpha() or match.string[match.end() :][:1].isalpha()


class Pseudonyms:
    """Swaps names for `[personne 1a]` and back, word by word, so that `Nadia` does not return as `Nadia Roux`."""

    def __init__(self, names: list[str]) -> None:
        self._names: dict[str, str] = {}  # by their numbers
        self._numbers: dict[str, str] = {}  # by the folded word
        for number, name in enumerate(names, 1):
            words = [word for word in WORD.findall(name) if fold(word) not in STOP_WORDS | TITLES and len(word) > 1]
            letters = "abcdefgh" if len(words) > 1 else [""]
            for letter, word in zip(letters, words, strict=False):
                self._names[f"{number}{letter}"] = word
                self._numbers.setdefault(fold(word), f"{number}{letter}")
            self._names.setdefault(str(number), name)
        spellings = map(any_spelling, sorted(self._numbers, key=len, reverse=True))
        self._pattern = re.compile("|".join(spellings), re.IGNORECASE)

    def __bool__(self) -> bool:
        return bool(self._names)

    def _pseudonym(self, match: re.Match[str]) -> str:
        """Return a word's pseudonym if it names a person: `nadia`, `@nroux` or `pierre.roux`, but not `pierre`."""
        word, text = match[0], match.string
        around = text[max(0, match.start() - 2) : match.end() + 2]
        is_a_plain_word = word.islower() and is_common(word) and not LOOKS_LIKE_AN_IDENTIFIER.search(around)
        if not stands_for_name(text, *match.span()) or (is_a_plain_word and not _is_glued(match)):
            return word
        return f"[personne {self._numbers[fold(word)]}]"

    def hidden(self, text: str) -> str:
        """Replace each name by its pseudonym."""
        return self._pattern.sub(self._pseudonym, text) if self._numbers else text

    def restored(self, text: str) -> str:
        """Replace each known pseudonym by its name."""
        return PSEUDONYM.sub(self._real_name, text)

    def _real_name(self, match: re.Match[str]) -> str:
        number = match[1] or match[2] or match[3]
        return self._names.get(number.lower(), match[0])
