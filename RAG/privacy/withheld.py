"""Sentences that the student marked as private, found again wherever they had already been copied."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from RAG.language.private_markers import ALL_MARKERS
from RAG.language.text import WORD, fold, padded, sentences, words

LEAST_WORDS = 5  # A shorter run is said again by chance.


def private_sentences(asides: Iterable[str], public_text: str) -> list[str]:
    """Cut the asides into sentences, without their markers. One that the public notes say too is no secret."""
    unmarked = (ALL_MARKERS.refusal.sub("\n", ALL_MARKERS.label.sub("\n", aside)) for aside in asides)
    found = dict.fromkeys(sentence for aside in unmarked for sentence in sentences(aside))
    public = padded(public_text) if found else ""
    return [sentence for sentence in found if words(sentence) and padded(sentence) not in public]


class Withheld:
    """Finds these sentences by their words, whatever the case and the punctuation."""

    def __init__(self, private: Iterable[str] = ()) -> None:
        self.sentences = tuple(private)
        self._by_opening: defaultdict[tuple[str, ...], list[list[str]]] = defaultdict(list)
        for said in sorted(map(words, self.sentences), key=len, reverse=True):
            if len(said) >= LEAST_WORDS:
                self._by_opening[tuple(said[:LEAST_WORDS])].append(said)

    def spans_in(self, text: str) -> Iterator[tuple[int, int]]:
        found = list(WORD.finditer(text)) if self._by_opening else []
        said, at = [fold(word[0]) for word in found], 0
        while at < len(said):
            candidates = self._by_opening.get(tuple(said[at : at + LEAST_WORDS]), [])
            size = next((len(sentence) for sentence in candidates if said[at : at + len(sentence)] == sentence), 0)
            if size:
                yield found[at].start(), found[at + size - 1].end()
            at += size or 1
