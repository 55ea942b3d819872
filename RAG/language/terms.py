"""What a sentence is about, as a set that another sentence's can be compared with."""

from functools import lru_cache

from RAG.language.quantities import find_quantities
from RAG.language.text import STOP_WORDS, stem, words
from RAG.weeks.labels import CARDINALS

# Verbs and links that any report adds to any fact.
LIGHT_WORDS = {
    stem(word)
    for word in """
    permis permettre permet fait faire mis mettre pu pouvoir peut pouvait doit devait devoir fallu fallait faut
    realise effectue mene place grace aide moyen cours lors suite ensuite enfin alors egalement desormais cependant
    toutefois notamment afin fin environ pres seul seule plusieurs quelques semaine stage travail premier premiere
    appele nomme donne lieu propos sujet cadre agit consiste ayant etaient""".split()
}


@lru_cache(maxsize=20_000)
def terms(text: str) -> frozenset[str]:
    """What a sentence is about: its stems, cut short so that a verb meets its noun, and its figures."""
    kept = (word for word in words(text) if word not in STOP_WORDS and word not in CARDINALS and not word.isdecimal())
    found = {root[:6] for word in kept if len(word) > 1 and (root := stem(word)) not in LIGHT_WORDS}
    return frozenset(found | {f"#{figure.value:g}" for figure in find_quantities(text) if figure.value != 1})
