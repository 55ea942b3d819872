"""People's names, which a hosted model reads as numbers, and which come back in what it writes."""

import re

from RAG.language.names import TITLES, is_common
from RAG.language.text import STOP_WORDS, fold
from RAG.privacy.gluing import LOOKS_LIKE_AN_IDENTIFIER, is_in_an_identifier, stands_for_name
from RAG.privacy.terms import any_spelling

# `[personne 1a]`, or what a model makes of it without the brackets: `personne 1a`, `Personne 1`.
PSEUDONYM = re.compile(r"(?i)\[personne (\d+[a-z]?)\]|\bpersonne (\d+[a-z])\b|(?-i:\bPersonne) (\d+)\b")
LETTER = re.compile(r"[^\W\d_]|[\[\]]")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
SHORTEST_NICKNAME = 4  # letters
NICKNAME_MARKS = "zyxwvu"  # one for each length, apart from the letters that mark a name's words


def _is_glued(match: re.Match[str]) -> bool:
    """Tell whether a letter touches the match on either side."""
    return match.string[match.start() - 1 : match.start()].isalpha() or match.string[match.end() :][:1].isalpha()


def _place_of(match: re.Match[str]) -> tuple[str, str]:
    """Return the signs on each side of a name or its pseudonym, with `a` for a letter or another pseudonym."""
    before, after = match.string[match.start() - 1 : match.start()], match.string[match.end() : match.end() + 2]
    after = after if after.startswith(".") else after[:1]  # A full stop is told from `.md` by what follows it.
    return LETTER.sub("a", before), LETTER.sub("a", after)


class Pseudonyms:
    """Swaps names for `[personne 1a]` and back, word by word, so that `Nadia` does not return as `Nadia Roux`."""

    def __init__(self, names: list[str]) -> None:
        self._names: dict[str, str] = {}  # by their numbers
        self._numbers: dict[str, str] = {}  # by the folded word
        # A path or a handle must come back letter for letter. These are its spellings, by number and place.
        self._spellings: dict[tuple[str, tuple[str, str]], str] = {}
        for number, name in enumerate(names, 1):
            words = [word for word in WORD.findall(name) if fold(word) not in STOP_WORDS | TITLES and len(word) > 1]
            letters = "abcdefgh" if len(words) > 1 else [""]
            for letter, word in zip(letters, words, strict=False):
                self._names[f"{number}{letter}"] = word
                self._numbers.setdefault(fold(word), f"{number}{letter}")
            self._names.setdefault(str(number), name)
        spellings = [any_spelling(word) for word in sorted(self._numbers, key=len, reverse=True)]
        nicknames = [rf"\b(?=(?-i:[A-ZÀ-Ý])){any_spelling(word)}\b" for word in self._add_nicknames(names)]
        self._pattern = re.compile("|".join(spellings + nicknames), re.IGNORECASE)

    def _add_nicknames(self, names: list[str]) -> list[str]:
        """Give a pseudonym to each way of cutting a first name short, such as `Raph`, and return them."""
        added = []
        for number in range(1, len(names) + 1):
            first_name = self._names.get(f"{number}a", self._names[str(number)])
            for mark, length in zip(NICKNAME_MARKS, range(SHORTEST_NICKNAME, len(first_name)), strict=False):
                short = first_name[:length]
                if short.isalpha() and fold(short) not in self._numbers and not is_common(short):
                    self._names[f"{number}{mark}"] = short
                    self._numbers[fold(short)] = f"{number}{mark}"
                    added.append(fold(short))
        return added

    def __bool__(self) -> bool:
        return bool(self._names)

    def _pseudonym(self, match: re.Match[str]) -> str:
        """Return a word's pseudonym if it names a person: `nadia`, `@nroux` or `pierre.roux`, but not `pierre`."""
        word, text = match[0], match.string
        around = text[max(0, match.start() - 2) : match.end() + 2]
        is_a_plain_word = word.islower() and is_common(word) and not LOOKS_LIKE_AN_IDENTIFIER.search(around)
        if not stands_for_name(text, *match.span()) or (is_a_plain_word and not _is_glued(match)):
            return word
        number = self._numbers[fold(word)]
        if is_in_an_identifier(text, *match.span()):
            self._spellings[number, _place_of(match)] = word
        return f"[personne {number}]"

    def hidden(self, text: str) -> str:
        """Replace each name by its pseudonym."""
        return self._pattern.sub(self._pseudonym, text) if self._numbers else text

    def restored(self, text: str) -> str:
        """Replace each known pseudonym by its name."""
        return PSEUDONYM.sub(self._real_name, text)

    def _real_name(self, match: re.Match[str]) -> str:
        number = (match[1] or match[2] or match[3]).lower()
        return self._spellings.get((number, _place_of(match))) or self._names.get(number, match[0])
