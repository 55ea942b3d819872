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

TOKEN = re.compile(r"[^\W_][\w+#]*(?:(?:[-.]|(?<=[A-Z])[/&](?=[A-Z]))[^\W_][\w+#]*)*")
NOT_PROSE = re.compile(r"\[[^\[\]]{0,300}\]|https?://\S+")
TITLES = {"m", "mm", "mme", "mlle", "mr", "mrs", "ms", "dr", "pr", "monsieur", "madame", "docteur", "professeur"}
EVERYDAY = word_list("everyday")
PRONOUNS = {"rien", "personne", "chacun", "chacune", "beaucoup", "certains", "tel", "telle"}
JOINS = (" ", " Le ", " La ", " De ")  # between the words of one name
OPENING = re.compile(r"(?:^|[:.!?…«\"“(|•—–→]|\s-|^-)[\s*_`]*$")
# A word with no article before one of these is the sentence's subject, so a name: `Tableau a servi à…`.
VERB_FOLLOWS = re.compile(
    r" (?:(?:m|s|n|l)['’]|nous |lui |me )?(?:a|ont|avait|est|était|sert|permet|servait|permettait)\b"
)


@cache
def lexicon(language: str) -> frozenset[str]:
    """The common words of a language, in lower case, with and without their accents."""
    packed = resources.files("spellchecker").joinpath(f"resources/{language}.json.gz").read_bytes()
    entries = json.loads(gzip.decompress(packed))
    return frozenset([*entries, *fold("\n".join(word for word in entries if not word.isascii())).split("\n")])


@cache
def first_names() -> frozenset[str]:
    return frozenset(resources.files(__package__).joinpath("first_names.txt").read_text(encoding="utf-8").split())


@lru_cache(maxsize=50_000)
def is_common(word: str, english: bool = False) -> bool:
    parts = fold(word).split("-")
    known = lexicon("en" if english else "fr")
    # The word list lacks some inflections, and words made with re-.
    forms = [
        (part, part.removesuffix("s"), re.sub(r"e?s?$", "", part), re.sub("^(re|pre|de)", "", part)) for part in parts
    ]
    return all(any(form in known or form in STOP_WORDS for form in variants) for variants in forms)


def _commonest_words(text: str) -> tuple[int, int]:
    english = len(re.findall(r"(?i)\b(?:the|and|of|with|was|were|to|for|is|my|we|it)\b", text))
    return english, len(re.findall(r"(?i)\b(?:le|la|les|de|des|du|et|un|une|est|avec|pour|j|je|en)\b", text))


def is_english(text: str) -> bool:
    english, french = _commonest_words(text)
    return english > french


def language_of(text: str) -> str:
    """Return `fr` or `en`, or nothing for a text too short or too mixed to tell."""
    english, french = _commonest_words(text)
    return "en" if english > 2 * french + 3 else "fr" if french > 2 * english + 3 else ""


@dataclass(frozen=True)
class Name:
    text: str
    start: int
    end: int
    opens_sentence: bool = False


def has_odd_shape(word: str) -> bool:
    """`GitLab`, `SQL`, `STM32`, `draw.io`: a name wherever it stands."""
    if not word[0].isalpha():
        return False
    return bool(re.search(r"[^-\s][A-Z]|[A-Za-z]{2}\d|[a-z]{2}\.[a-z]{2}|\w[+#]", word))


def _is_name(token: re.Match[str], sentence: str, known: Container[str], english: bool) -> bool:
    word, before = token[0], sentence[max(0, token.start() - 12) : token.start()]
    folded = fold(word)
    if folded in EVERYDAY or folded in TITLES or re.fullmatch(r"[sjw]\d+|.", folded):
        return False
    if re.search(r"\d ?°?$|/$", before) and len(word) <= 3:  # a unit
        return False
    if re.match(r"['’][a-z]", sentence[token.end() :]) and not english:  # `Aujourd'hui`, `Quelqu'un`
        return False
    if word.isupper() and len(word) > 3 and word.isalpha() and is_common(word) and folded not in known:
        return False
    if has_odd_shape(word):
        return True
    if not word[0].isupper() or folded in STOP_WORDS or (english and (folded in MONTHS or folded in WEEKDAYS)):
        return False
    if not OPENING.search(before) or re.search(r"\b(?:M|Mme|Dr|Pr)\. $", before):
        return folded not in WEEKDAYS and not (folded in MONTHS and len(folded) > 3)
    if folded in known or folded in first_names() or not is_common(word, english):
        return True
    is_subject = VERB_FOLLOWS.match(sentence, token.end()) and not re.search(r"(?:er|ir|re|ment|ant)$", folded)
    return bool(is_subject) and folded not in PRONOUNS


def find_names(sentence: str, known: Container[str] = (), english: bool = False) -> list[Name]:
    """`known` holds folded words that are names elsewhere: at the start of a sentence, a capital tells nothing."""
    sentence = NOT_PROSE.sub(lambda match: "·" * len(match[0]), sentence)
    names: list[Name] = []
    for token in TOKEN.finditer(sentence):
        if not _is_name(token, sentence, known, english):
            continue
        last = names[-1] if names else None
        if last and token.start() - last.end < 6 and sentence[last.end : token.start()] in JOINS:
            names[-1] = Name(sentence[last.start : token.end()], last.start, token.end(), last.opens_sentence)
        else:
            opens = bool(OPENING.search(sentence[max(0, token.start() - 12) : token.start()]))
            names.append(Name(token[0], *token.span(), opens_sentence=opens))
    return names
