"""What a sentence is about, as a set that another sentence's can be compared with."""

from functools import lru_cache

from RAG.language.lists import word_list
from RAG.language.numbers import is_cardinal
from RAG.language.quantities import find_quantities
from RAG.language.text import STOP_WORDS, stem, words

LIGHT_WORDS = set(map(stem, word_list("light_words")))
STEM_LENGTH = 6  # Stems are cut short, so that a verb and its noun give the same term.


@lru_cache(maxsize=20_000)
def terms(text: str) -> frozenset[str]:
    """Return the figures of a text, and the stems of its words that carry meaning."""
    kept = (word for word in words(text) if word not in STOP_WORDS and not is_cardinal(word) and not word.isdecimal())
    stems = {stem(word) for word in kept if len(word) > 1} - LIGHT_WORDS
    figures = {figure.term for figure in find_quantities(text) if figure.value != 1}
    return frozenset({root[:STEM_LENGTH] for root in stems} | figures)
