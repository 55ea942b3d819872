"""What a sentence is about, as a set that another sentence's can be compared with."""

from functools import lru_cache

from RAG.language.lists import word_list
from RAG.language.numbers import is_cardinal
from RAG.language.quantities import find_quantities
from RAG.language.text import STOP_WORDS, stem, words

LIGHT_WORDS = set(map(stem, word_list("light_words")))


@lru_cache(maxsize=20_000)
def terms(text: str) -> frozenset[str]:
    """Return its stems, cut short so that a verb meets its noun, and its figures."""
    kept = (word for word in words(text) if word not in STOP_WORDS and not is_cardinal(word) and not word.isdecimal())
    found = {root[:6] for word in kept if len(word) > 1 and (root := stem(word)) not in LIGHT_WORDS}
    return frozenset(found | {figure.term for figure in find_quantities(text) if figure.value != 1})
