"""Finding a confidential term, however it was listed and however the notes spell it."""

import re
from functools import cache

from RAG.language.text import fold

# Between a term's words: spaces, dashes, emphasis, quotation marks, a line's end, in a diagram or a quotation too.
SEPARATOR = r"[\s_*`'’\"«»“”\u2010-\u2015./-]"
BETWEEN = rf"(?:{SEPARATOR}|<br ?/?>|\\n|(?<=\n)>){{0,6}}"
LATIN = [*range(0x61, 0x250), *range(0x1E00, 0x1F00)]  # Unicode's blocks of Latin letters, from `a` on
LIGATURES = {"oe": "œ", "ae": "æ"}
PLURAL = r"(?-i:[sx]|[SX](?![a-z]))?"  # The S of `HeliosService` is the next word's.


def listed_terms(item: str) -> list[str]:
    """Split one item of the student's list into its terms, without their quotation marks."""
    pieces = [piece.strip(" \u00a0\u202f«»“”\"'*`") for piece in re.split(r"[,;\n]", item)]
    return [piece for piece in pieces if re.search(r"[^\W_]", piece)]


@cache
def _spellings_of(letter: str) -> str:
    same = {letter} | {variant for variant in map(chr, LATIN) if fold(variant) == fold(letter)}
    return f"[{re.escape(''.join(sorted(same)))}]"


def any_spelling(word: str) -> str:
    """Return a pattern for the word, with any accents or none, and with or without its ligatures."""
    spelled = word.lower().replace("œ", "oe").replace("æ", "ae")
    pieces = [(piece, "".join(map(_spellings_of, piece))) for piece in re.findall(r"[oa]e|.", spelled)]
    return "".join(f"(?:{LIGATURES[piece]}|{letters})" if piece in LIGATURES else letters for piece, letters in pieces)


def _word_pattern(word: str) -> str:
    """Return a pattern for the word, singular or plural, with or without its accents."""
    singular = re.sub(r"(?i)(?<=\w{3})[sx]$", "", word)
    root = re.sub(r"(?i)(?<=\w{3})a[lu]$", "", singular)  # `journal` and `journaux` share `journ`.
    ending = "(?:a[lu])" if root != singular else ""
    return any_spelling(root) + ending + (PLURAL if len(word) > 3 else r"(?:s\b)?")


def term_pattern(term: str) -> str:
    """Return a pattern for the term in any case, accents, number and spacing, even inside a longer word."""
    pieces = [piece for piece in re.split(SEPARATOR, term) if piece]
    return "(?i)" + BETWEEN.join(map(_word_pattern, pieces))
