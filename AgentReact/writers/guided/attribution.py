"""Citing a model's prose. Among the sources that code gave it, code finds the one that each sentence retells."""

from dataclasses import replace

from AgentReact.evidence.corpus import Corpus
from AgentReact.report.citations import keys_in
from AgentReact.writers.revising import TypedSentence, rewrite_sentences
from RAG.language.terms import terms

LEAST_SHARE, LEAST_TERMS = 0.35, 2  # of a sentence, that a statement must hold to be its source


def with_citations(draft: str, given: str, corpus: Corpus) -> str:
    """Cite the draft's sentences from the sources in `given`, the model's input. Its own citations of these stay."""
    sources = corpus.cited(dict.fromkeys(keys_in(given)))
    allowed = {source.key for source in sources}

    def closest_keys(text: str) -> tuple[str, ...]:
        sentence_terms = terms(text)
        matches = corpus.matches(sentence_terms, sources)
        if not matches:
            return ()
        statement, share = matches[0]
        if share < LEAST_SHARE or len(sentence_terms & statement.terms) < LEAST_TERMS:
            return ()
        weeks_or_file = statement.sources[: len(statement.weeks) or 1]
        return tuple(source.key for source in weeks_or_file if source.key in allowed)

    def attributed(sentences: list[TypedSentence]) -> list[TypedSentence]:
        return [
            (text, replace(claim, keys=tuple(key for key in claim.keys if key in allowed) or closest_keys(text)))
            for text, claim in sentences
        ]

    return rewrite_sentences(draft, attributed)
