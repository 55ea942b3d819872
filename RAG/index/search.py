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
MOST_QUERY_TERMS = 50
KEYWORD_WEIGHT = 0.75  # beside a cosine
PAIR_WEIGHT = 0.4  # of `_shared_pairs`, beside a cosine
SHORTLIST = 14
WEAK_BELOW = -3.0  # a logit of the cross-encoder
ALL_KEYWORDS = 0.8  # The cross-encoder learnt from questions, and doubts a bare keyword even where it stands.
FEW_KEYWORDS = 0.3  # the share of the query that the best passage has


class Effort(NamedTuple):
    """How much the cross-encoder reads for one query, and how far it is trusted."""

    margin: float  # Candidates this close to the best fused score are judged.
    words: int  # the most that the cross-encoder reads, since its time goes with them
    fused_weight: float  # beside its logit


USUAL = Effort(margin=0.3, words=900, fused_weight=3)
# With no word in common, the cross-encoder is no surer than the vectors, and the two do best together.
WITHOUT_KEYWORDS = Effort(margin=1.0, words=1_300, fused_weight=20)


@dataclass(frozen=True)
class Hit:
    """A search result. It is `weak` if nothing shows that the passage answers the query."""

    passage: Passage
    score: float
    weak: bool

    def to_json(self) -> dict[str, Any]:
        passage = self.passage
        place = {"source": passage.source, "week": passage.week, "heading": passage.heading, "page": passage.page}
        return place | {"text": passage.text, "score": round(self.score, 2), "weak": self.weak}


class Candidate(NamedTuple):
    """A passage before reranking. Its `fused` score adds up its cosine, its keywords and its word pairs."""

    passage: Passage
    fused: float
    keywords: float


def _keyword_scores(query: str, catalogue: Catalogue) -> dict[str, float]:
    """Return each content's BM25 as a share of the query's weight, so that a few matched keywords count for little."""
    terms = list(dict.fromkeys(stems(query)[:MOST_QUERY_TERMS]))
    size = catalogue.size()
    counts = map(catalogue.holders, terms)
    query_weight = sum(max(1e-6, math.log((size - count + 0.5) / (count + 0.5))) for count in counts)
    return {key: score / query_weight for key, score in catalogue.matches(terms).items()}


def _shared_pairs(query: str, text: str) -> float:
    """Return the share of the query's consecutive words that `text` has side by side too."""
    pairs = set(pairwise(words(query)))
    return len(pairs.intersection(pairwise(words(text)))) / (len(pairs) or 1)


def _keys_in(weeks: Collection[int], index: Index) -> set[str]:
    """Return the keys of the contents that stand in one of these weeks."""
    return {key for key, copies in index.places.items() for passage in copies if set(weeks) & set(passage.weeks)}


def _candidates(index: Index, query: str, limit: int, weeks: Collection[int]) -> tuple[list[Candidate], Effort]:
    """Return the shortlist, best first, and the effort that reranking it deserves."""
    catalogue = index.catalogue
    among = _keys_in(weeks, index) if weeks else None
    if among == set() or not catalogue.size():
        return [], USUAL
    keywords = _keyword_scores(query, catalogue)
    store = index.vectors  # It is opened first, while the embedder may still be loading.
    vector = index.encoders.embedder.embed([query])[0]
    cosines = store.nearest(vector, max(NEAREST_WINDOWS, 4 * limit), among)
    leaders = [key for key in keywords if among is None or key in among][:KEYWORD_CANDIDATES]
    effort = USUAL if leaders and keywords[leaders[0]] >= FEW_KEYWORDS else WITHOUT_KEYWORDS
    cosines |= store.similarity(vector, catalogue.windows([key for key in leaders if key not in cosines]))
    fused = {key: cosine + KEYWORD_WEIGHT * keywords.get(key, 0) for key, cosine in cosines.items()}
    shortlist = sorted(fused, key=lambda key: (-fused[key], key))[: max(limit, SHORTLIST)]
    candidates = []
    for key in shortlist:
        for passage in index.places.get(key, []):  # After a crash, Chroma may hold a content that is gone.
            if not weeks or set(weeks) & set(passage.weeks):
                score = fused[key] + PAIR_WEIGHT * _shared_pairs(query, passage.text)
                candidates.append(Candidate(passage, score, keywords.get(key, 0)))
    return sorted(candidates, key=lambda candidate: -candidate.fused), effort


def _search(index: Index, query: str, limit: int, weeks: Collection[int]) -> list[Hit]:
    query = index.speller.respelt(query)
    candidates, effort = _candidates(index, query, limit, weeks)
    if not candidates:
        return []
    texts: list[str] = []
    words_read = 0
    for passage, fused, _ in candidates:
        words_read += len(passage.text.split()) + len(query.split())
        if fused < candidates[0].fused - effort.margin or (texts and words_read > effort.words):
            break
        texts.append(titled(passage, passage.text))
    logits = index.encoders.reranker.judge(query, texts)
    weight = effort.fused_weight
    hits = [
        Hit(passage, logit + weight * fused, weak=logit < WEAK_BELOW and keywords < ALL_KEYWORDS)
        for (passage, fused, keywords), logit in zip(candidates, logits, strict=False)
    ]
    hits.sort(key=lambda hit: -hit.score)
    # The candidates that were not judged follow, marked weak, with scores below the last one judged.
    floor = min(hits[-1].score, WEAK_BELOW) - weight * candidates[len(hits) - 1].fused
    hits += [Hit(passage, floor + weight * fused, weak=True) for passage, fused, _ in candidates[len(hits) :]]
    return hits[:limit]


def search(index: Index, passages: list[Passage], query: str, limit: int = 5, weeks: Collection[int] = ()) -> list[Hit]:
    return index.use(passages, lambda: _search(index, query, limit, weeks)) if query.strip() else []
