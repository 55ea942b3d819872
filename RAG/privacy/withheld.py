"""Sentences that the student marked as private, found again wherever they had already been copied."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from RAG.language.private_markers import ALL_MARKERS
from RAG.language.text import WORD, fold, padded, sentences, words

LEAST_WORDS = 5  # A shorter run is said again by chance.


def private_sentences(asides: Iterable[str], public_text: str) -> list[str]:
    """Cut the asides into sentences, without their markers. Leave out any that the public notes also hold."""
    unmarked = (ALL_MARKERS.refusal.sub("\n", ALL_MARKERS.label.sub("\n", aside)) for aside in asides)
    candidates = dict.fromkeys(sentence for aside in unmarked for sentence in sentences(aside))
    public = padded(public_text) if candidates else ""
    return [sentence for sentence in candidates if words(sentence) and padded(sentence) not in public]


class Withheld:
    """Finds private sentences in a text by their words, whatever the case and the punctuation."""

    def __init__(self, private: Iterable[str] = ()) -> None:
        self.sentences = tuple(private)
        self._by_opening: defaultdict[tuple[str, ...], list[list[str]]] = defaultdict(list)
        for sentence in sorted(map(words, self.sentences), key=len, reverse=True):
            if len(sentence) >= LEAST_WORDS:
                self._by_opening[tuple(sentence[:LEAST_WORDS])].append(sentence)

    def spans_in(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield where each private sentence starts and ends in the text. The longest match wins."""
        if not self._by_opening:
            return
        tokens = list(WORD.finditer(text))
        folded = [fold(token[0]) for token in tokens]
        index = 0
        while index < len(folded):
            for sentence in self._by_opening.get(tuple(folded[index : index + LEAST_WORDS]), []):
                end = index + len(sentence)
                if folded[index:end] == sentence:
                    yield tokens[index].start(), tokens[end - 1].end()
                    index = end
                    break
            else:
                index += 1
