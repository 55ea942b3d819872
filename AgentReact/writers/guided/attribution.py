"""Citing a model's prose. Among the sources that code gave it, code finds the one that each sentence retells."""

from dataclasses import replace

from AgentReact.evidence.corpus import Corpus
from AgentReact.report.citations import keys_in
from AgentReact.writers.revising import Written, each_line
from RAG.language.terms import terms

LEAST_SHARE, LEAST_TERMS = 0.35, 2  # of a sentence, that a statement must hold to be its source


def with_citations(draft: str, given: str, corpus: Corpus) -> str:
    """`given` is the text that the model wrote from. A citation of its own stays, if it is to a source that it had."""
    sources = corpus.cited(dict.fromkeys(keys_in(given)))
    allowed = {source.key for source in sources}

    def found_for(text: str) -> tuple[str, ...]:
        said = terms(text)
        best = [one for one, share in corpus.matches(said, sources)[:1] if share >= LEAST_SHARE]
        held = [one for one in best if len(said & one.terms) >= LEAST_TERMS]
        return tuple(
            source.key for one in held for source in one.sources[: len(one.weeks) or 1] if source.key in allowed
        )

    def attributed(sentences: list[Written]) -> list[Written]:
        return [
            (text, replace(claim, keys=tuple(key for key in claim.keys if key in allowed) or found_for(text)))
            for text, claim in sentences
        ]

    return each_line(draft, attributed)
