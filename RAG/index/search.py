"""Keywords and vectors find the candidates; the cross-encoder judges the close ones."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from RAG.index.catalogue import Catalogue
from RAG.index.indexing import Index, titled
from RAG.language.text import stems, words
from RAG.weeks.paragraphs import Passage

NEAREST_WINDOWS = 80
KEYWORD_CANDIDATES = 30
KEYWORD_WEIGHT = 0.75  # beside a cosine
PAIR_WEIGHT = 0.4
SHORTLIST = 14
WEAK_BELOW = -3.0
ALL_KEYWORDS = 0.8  # The cross-encoder learnt from questions, and doubts a bare keyword even where it stands.
FEW_KEYWORDS = 0.3  # the share of the query that the best passage has


class Effort(NamedTuple):
    within: float  # Those this close to the best fused score are judged.
    words: int  # The cross-encoder's time goes with the words that it reads.
    fused_weight: float  # beside its logit


# With no word in common, the cross-encoder is no surer than the vectors, and the two do best together.
USUAL, WITHOUT_KEYWORDS = Effort(0.3, 900, 3), Effort(1.0, 1_300, 20)


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    weak: bool

    def to_json(self) -> dict[str, Any]:
        passage = self.passage
        place = {"source": passage.source, "week": passage.week, "heading": passage.heading, "page": passage.page}
        return place | {"text": passage.text, "score": round(self.score, 2), "weak": self.weak}


class Candidate(NamedTuple):
    passage: Passage
    fused: float
    keywords: float


def _keyword_scores(query: str, catalogue: Catalogue) -> dict[str, float]:
    """BM25 as a share of the whole query's weight, so that keywords count for little when few of them are found."""
    terms = list(dict.fromkeys(stems(query)[:50]))
    size = catalogue.size()
    counts = map(catalogue.holders, terms)
    whole = sum(max(1e-6, math.log((size - count + 0.5) / (count + 0.5))) for count in counts)
    return {key: score / whole for key, score in catalogue.matches(terms).items()}


def _shared_pairs(query: str, text: str) -> float:
    """The share of the query's consecutive words that `text` has side by side too."""
    pairs = set(pairwise(words(query)))
    return len(pairs.intersection(pairwise(words(text)))) / (len(pairs) or 1)


def _candidates(index: Index, query: str, limit: int, weeks: Collection[int]) -> tuple[list[Candidate], Effort]:
    catalogue = index.catalogue
    among = catalogue.keys_in(weeks) if weeks else None
    if among == set() or not catalogue.size():
        return [], USUAL
    keywords = _keyword_scores(query, catalogue)
    vector = index.encoders.embedder.embed([query])[0]
    cosines = index.vectors.nearest(vector, max(NEAREST_WINDOWS, 4 * limit), among)
    leaders = [key for key in keywords if among is None or key in among][:KEYWORD_CANDIDATES]
    effort = USUAL if leaders and keywords[leaders[0]] >= FEW_KEYWORDS else WITHOUT_KEYWORDS
    cosines |= index.vectors.similarity(vector, catalogue.windows([key for key in leaders if key not in cosines]))
    fused = {key: cosine + KEYWORD_WEIGHT * keywords.get(key, 0) for key, cosine in cosines.items()}
    found = [
        Candidate(passage, fused[key] + PAIR_WEIGHT * _shared_pairs(query, passage.text), keywords.get(key, 0))
        for key in sorted(fused, key=lambda key: (-fused[key], key))[: max(limit, SHORTLIST)]
        for passage in catalogue.passages(key)
        if not weeks or set(weeks) & set(passage.weeks)
    ]
    return sorted(found, key=lambda candidate: -candidate.fused), effort


def _search(index: Index, query: str, limit: int, weeks: Collection[int]) -> list[Hit]:
    query = index.speller.respelt(query)
    candidates, effort = _candidates(index, query, limit, weeks)
    if not candidates:
        return []
    texts: list[str] = []
    read = 0
    for passage, fused, _ in candidates:
        read += len(passage.text.split()) + len(query.split())
        if fused < candidates[0].fused - effort.within or (texts and read > effort.words):
            break
        texts.append(titled(passage, passage.text))
    logits, weight = index.encoders.reranker.judge(query, texts), effort.fused_weight
    hits = [
        Hit(passage, logit + weight * fused, weak=logit < WEAK_BELOW and keywords < ALL_KEYWORDS)
        for (passage, fused, keywords), logit in zip(candidates, logits, strict=False)
    ]
    hits.sort(key=lambda hit: -hit.score)
    # Nothing vouches for the others: they follow, marked weak, with scores below the last one judged.
    floor = min(hits[-1].score, WEAK_BELOW) - weight * candidates[len(hits) - 1].fused
    hits += [Hit(passage, floor + weight * fused, weak=True) for passage, fused, _ in candidates[len(hits) :]]
    return hits[:limit]


def search(index: Index, passages: list[Passage], query: str, limit: int = 5, weeks: Collection[int] = ()) -> list[Hit]:
    return index.use(passages, lambda: _search(index, query, limit, weeks)) if query.strip() else []
