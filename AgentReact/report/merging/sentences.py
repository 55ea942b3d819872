"""Merging a sentence that one side took to another paragraph while the other side edited it."""

from collections.abc import Callable
from dataclasses import dataclass

from AgentReact.report.citations import CITATION, cited, keys_in, without_citations
from AgentReact.report.merging.chunks import Chunk, chunks, paired
from AgentReact.report.merging.pairing import Pairable, pair


@dataclass(frozen=True)
class PlacedSentence:
    """A sentence, and the paragraph that holds it."""

    text: str
    home: int  # that paragraph's position among the chunks of the base; -1 for a new paragraph


def _sentences(side: list[Chunk], homes: dict[int, int]) -> list[PlacedSentence]:
    sentences = []
    for index, chunk in enumerate(side):
        if chunk.family == "prose":
            sentences += [PlacedSentence(text.strip(), homes.get(index, -1)) for text in chunk.sentences]
    return sentences


def _follow_sentences(base: list[Chunk], old: list[PlacedSentence], text: str) -> dict[int, PlacedSentence]:
    """Find what each of `old`, the sentences of `base`, has become in `text`."""
    edited = chunks(text)
    new = _sentences(edited, paired(base, edited).old_of)
    pairing = pair(*([Pairable(None, without_citations(sentence.text)) for sentence in side] for side in (old, new)))
    return {old_index: new[new_index] for new_index, old_index in pairing.old_of.items()}


def with_edits_carried(base: str, ours: str, theirs: str, choose: Callable[[str, str], str]) -> tuple[str, str, str]:
    """Copy into all three texts the edits made to a paragraph that lost a sentence, so only the move is left."""
    base_chunks = chunks(base)
    old = _sentences(base_chunks, {index: index for index in range(len(base_chunks))})
    in_ours, in_theirs = (_follow_sentences(base_chunks, old, text) for text in (ours, theirs))
    triples = [(old[index], in_ours[index], in_theirs[index]) for index in sorted(in_ours.keys() & in_theirs.keys())]
    broken_up = {triple[0].home for triple in triples if len({sentence.home for sentence in triple}) > 1}
    texts = [base, ours, theirs]
    for triple in triples:
        if triple[0].home not in broken_up:
            continue
        versions = [sentence.text for sentence in triple]
        base_words, our_words, their_words = map(without_citations, versions)
        is_ambiguous = any(text.count(version) != 1 for text, version in zip(texts, versions, strict=True))
        if our_words == their_words or is_ambiguous:
            continue
        _, our_version, their_version = versions
        if our_words == base_words:
            edited = their_version
        elif their_words == base_words:
            edited = our_version
        else:
            edited = choose(our_version, their_version)
        keys = [key for version in versions for key in keys_in(version)]
        if keys and not CITATION.search(edited):
            edited = cited(edited, keys)
        texts = [text.replace(version, edited) for text, version in zip(texts, versions, strict=True)]
    return texts[0], texts[1], texts[2]
