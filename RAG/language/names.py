"""Finding the names of tools, people and organisations in a sentence."""

import gzip
import json
import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources

from RAG.language.dates import MONTHS, WEEKDAYS
from RAG.language.lists import word_list
from RAG.language.text import STOP_WORDS, fold

# A word, with the signs that a name may hold: `C++`, `draw.io`, `CI/CD`, `R&D`.
TOKEN = re.compile(r"[^\W_][\w+#]*(?:(?:[-.]|(?<=[A-Z])[/&](?=[A-Z]))[^\W_][\w+#]*)*")
NOT_PROSE = re.compile(r"\[[^\[\]]{0,300}\]|https?://\S+")  # square brackets and web addresses
TITLES = {"m", "mm", "mme", "mlle", "mr", "mrs", "ms", "dr", "pr", "monsieur", "madame", "docteur", "professeur"}
EVERYDAY = word_list("everyday")
PRONOUNS = {"rien", "personne", "chacun", "chacune", "beaucoup", "certains", "tel", "telle"}
JOINS = (" ", " Le ", " La ", " De ")  # between the words of one name
# Matches the text before a word that opens a sentence, a quotation or a list item.
OPENING = re.compile(r"(?:^|[:.!?…«\"“(|•—–→]|\s-|^-)[\s*_`]*$")
# A word with no article before one of these is the sentence's subject, so a name: `Tableau a servi à…`.
VERB_FOLLOWS = re.compile(
    r" (?:(?:m|s|n|l)['’]|nous |lui |me )?(?:a|ont|avait|est|était|sert|permet|servait|permettait)\b"
)


@cache
def lexicon(language: str) -> frozenset[str]:
    """Load the common words of a language, in lower case, with and without their accents."""
    packed = resources.files("spellchecker").joinpath(f"resources/{language}.json.gz").read_bytes()
    entries = json.loads(gzip.decompress(packed))
    accented = "\n".join(word for word in entries if not word.isascii())
    return frozenset([*entries, *fold(accented).split("\n")])


@cache
def first_names() -> frozenset[str]:
    return frozenset(resources.files(__package__).joinpath("first_names.txt").read_text(encoding="utf-8").split())


@lru_cache(maxsize=50_000)
def is_common(word: str, english: bool = False) -> bool:
    """Tell whether the word, or each part of a hyphenated word, is in the dictionary."""
    known = lexicon("en" if english else "fr")
    for part in fold(word).split("-"):
        # The word list lacks some inflections, and words made with re-.
        singular = part.removesuffix("s")
        forms = (part, singular, singular.removesuffix("e"), re.sub("^(re|pre|de)", "", part))
        if not any(form in known or form in STOP_WORDS for form in forms):
            return False
    return True


def _count_commonest_words(text: str) -> tuple[int, int]:
    """Count the commonest English words in the text, then the commonest French words."""
    english = re.findall(r"(?i)\b(?:the|and|of|with|was|were|to|for|is|my|we|it)\b", text)
    french = re.findall(r"(?i)\b(?:le|la|les|de|des|du|et|un|une|est|avec|pour|j|je|en)\b", text)
    return len(english), len(french)


def is_english(text: str) -> bool:
    english, french = _count_commonest_words(text)
    return english > french


def language_of(text: str) -> str:
    """Return `fr` or `en`, or nothing for a text too short or too mixed to tell."""
    english, french = _count_commonest_words(text)
    if english > 2 * french + 3:
        return "en"
    if french > 2 * english + 3:
        return "fr"
    return ""


@dataclass(frozen=True)
class Name:
    """A proper name, with its position in the sentence."""

    text: str
    start: int
    end: int
    opens_sentence: bool = False


def has_odd_shape(word: str) -> bool:
    """Tell whether the spelling alone makes the word a name: `GitLab`, `SQL`, `STM32`, `draw.io`."""
    if not word[0].isalpha():
        return False
    return bool(re.search(r"[^-\s][A-Z]|[A-Za-z]{2}\d|[a-z]{2}\.[a-z]{2}|\w[+#]", word))


def _text_before(token: re.Match[str]) -> str:
    return token.string[max(0, token.start() - 12) : token.start()]


def _is_name(token: re.Match[str], sentence: str, known: Container[str], english: bool) -> bool:
    word = token[0]
    before = _text_before(token)
    folded = fold(word)
    if folded in EVERYDAY or folded in TITLES or re.fullmatch(r"[sjw]\d+|.", folded):  # `S3`, `J12`, a lone letter
        return False
    if re.search(r"\d ?°?$|/$", before) and len(word) <= 3:  # a unit
        return False
    if re.match(r"['’][a-z]", sentence[token.end() :]) and not english:  # `Aujourd'hui`, `Quelqu'un`
        return False
    if word.isupper() and len(word) > 3 and word.isalpha() and is_common(word) and folded not in known:
        return False  # an ordinary word in capitals
    if has_odd_shape(word):
        return True
    if not word[0].isupper() or folded in STOP_WORDS or (english and (folded in MONTHS or folded in WEEKDAYS)):
        return False
    if not OPENING.search(before) or re.search(r"\b(?:M|Mme|Dr|Pr)\. $", before):
        return folded not in WEEKDAYS and not (folded in MONTHS and len(folded) > 3)
    if folded in known or folded in first_names() or not is_common(word, english):
        return True
    is_subject = VERB_FOLLOWS.match(sentence, token.end()) and not folded.endswith(("er", "ir", "re", "ment", "ant"))
    return bool(is_subject) and folded not in PRONOUNS


def find_names(sentence: str, known: Container[str] = (), english: bool = False) -> list[Name]:
    """Find the proper names. `known` holds folded names seen elsewhere, to judge a sentence's first word."""
    sentence = NOT_PROSE.sub(lambda match: "·" * len(match[0]), sentence)
    names: list[Name] = []
    for token in TOKEN.finditer(sentence):
        if not _is_name(token, sentence, known, english):
            continue
        last = names[-1] if names else None
        if last and token.start() - last.end < 6 and sentence[last.end : token.start()] in JOINS:
            names[-1] = Name(sentence[last.start : token.end()], last.start, token.end(), last.opens_sentence)
        else:
            opens = bool(OPENING.search(_text_before(token)))
            names.append(Name(token[0], *token.span(), opens_sentence=opens))
    return names
