"""Words and sentences, in French and English."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

from RAG.language.lists import word_list

STOP_WORDS = word_list("stop_words")
WORD = re.compile(r"[^\W_]+")
# Final punctuation, with its closing quote. The group is the first letter of the next word.
SENTENCE_END = re.compile(r"(?<![.!?…])[.!?…]++(?:\s?[»\"”)])?(?=\s+(?:[«\"“(*`\[]+\s?)?(\w))")
ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|MM|Mme|Mlle|Mr|Dr|Pr|St|al|cf|ex|env|p|pp|vs|fig|réf|art|no|tél|p\.ex|e\.g|i\.e)$"
)
LONGEST_BRACKET = 80  # characters; inside one, `resp. de quai` ends no sentence
PLAIN_FORMS = {"œ": "oe", "æ": "ae", "’": "'", "ʼ": "'", "\u00a0": " ", "\u202f": " ", "\u2009": " "}
ACCENTS = re.compile("[\u0300-\u036f]")

_stemmer = Stemmer.Stemmer("french")
_stemming = threading.Lock()  # The stemmer has state, and weeks are prepared in threads.


def fold(text: str) -> str:
    """Return the text in lower case, without accents, ligatures or typographic apostrophes and spaces."""
    if text.isascii():
        return text.lower()
    folded = ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    for fancy, plain in PLAIN_FORMS.items():  # str.translate is ten times slower.
        folded = folded.replace(fancy, plain)
    return folded


def fold_in_place(text: str) -> str:
    """Fold the text but keep `œ` and `æ` as one letter, so that positions still match the original."""
    return fold(text.lower().replace("œ", "e").replace("æ", "e"))


def span_of_words(wanted: list[str], folded: str) -> tuple[int, int] | None:
    """Find where a folded text has these words in a row, whatever the spaces and signs between them."""
    if not wanted or wanted[0] not in folded:
        return None
    match = re.search(r"(?<![^\W_])" + r"[\W_]*".join(wanted) + r"(?![^\W_])", folded)
    return match.span() if match else None


def words(text: str) -> list[str]:
    """Return the folded words of the text."""
    return WORD.findall(fold(text))


def padded(text: str) -> str:
    """Return the folded words with a space on each side, so that `in` finds only whole words."""
    return f" {' '.join(words(text))} "


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Return the French stem of a word, the same whether or not it was typed with its accents."""
    # The stemmer knows -ée and -és only with their accent.
    plain = re.sub(r"(?<=\w{3})ees?$", "e", fold(word))
    with _stemming:
        return str(_stemmer.stemWord(plain))


def stems(text: str) -> list[str]:
    """Return the stems of the words that are not stop words."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def initials(text: str) -> str:
    return "".join(word[0] for word in words(text) if word not in STOP_WORDS)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return where each sentence of a line starts and ends."""
    spans = []
    start = 0
    for end in SENTENCE_END.finditer(text):
        abbreviated = end[0] == "." and ABBREVIATION.search(text, max(0, end.start() - 5), end.start())
        if abbreviated and text[end.start() - 2 : end.start() - 1] != "°":  # The C of `20 °C.` is no initial.
            continue
        before = text[max(start, end.start() - LONGEST_BRACKET) : end.end()]
        is_in_brackets = before.rfind("(") > before.rfind(")") and ")" in text[end.end() : end.end() + LONGEST_BRACKET]
        if (end[0] == "." and not is_in_brackets) or not end[1].islower():
            spans.append((start, end.end()))
            start = end.end()
    spans.append((start, len(text)))
    return [(start, end) for start, end in spans if text[start:end].strip()]


def sentences(text: str) -> list[str]:
    return [line[start:end].strip() for line in text.split("\n") for start, end in sentence_spans(line)]


def capitalised(text: str) -> str:
    """Capitalise `text`, unless it starts with a name such as `iPad`."""
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first.islower() and "." not in first[:-1] else text


def finished(text: str) -> str:
    """Give a jotted line its capital and its full stop."""
    text = capitalised(re.sub(r" +(?=[,.)](?:\s|$))|(?<=\() +| +(?= )", "", text).strip().rstrip(" ;,"))
    text = re.sub(r" ?!{2,}$|(?<!\.)\.\.$", ".", text)
    return text if re.search(r"[.!?…:][ »\"”)]*$", text) else f"{text}."


def clip(text: str, size: int) -> str:
    """Put the text on one line, cut to at most `size` characters."""
    line = " ".join(text.split())
    return line if len(line) <= size else line[: size - 1].rstrip() + "…"


def number_ranges(numbers: Iterable[int]) -> str:
    """Write numbers as ranges: `1-3, 7` for 1, 2, 3 and 7."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def parse_ranges(text: str) -> list[int]:
    """Return the numbers that ranges such as `1-3, 7`, `1 à 3` or `S1-S3` cover."""
    ranges = re.findall(r"(?<!\d)(\d{1,3})(?!\d)(?:\s?(?:-|–|à)\s?S?(\d{1,3}))?", text)
    return sorted({number for first, last in ranges for number in range(int(first), int(last or first) + 1)})
