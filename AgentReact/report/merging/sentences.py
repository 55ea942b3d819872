"""A sentence that one side took to another paragraph, while the other side edited it."""

from collections.abc import Callable
from dataclasses import dataclass

from AgentReact.report.citations import CITATION, blank_citations, cited, keys_in, without_citations
from AgentReact.report.merging.chunks import OPENING, Chunk, chunks, paired
from AgentReact.report.merging.pairing import Pairable, pair
from RAG.language.text import sentence_spans


@dataclass(frozen=True)
class PlacedSentence:
    text: str
    home: int  # its chunk's place in the base, or -1


def _sentences(side: list[Chunk], homes: dict[int, int]) -> list[PlacedSentence]:
    found = []
    for at, chunk in ((at, one) for at, one in enumerate(side) if one.family == "prose"):
        text = OPENING.sub("", chunk.text, count=1)
        spans = sentence_spans(blank_citations(text))
        found += [PlacedSentence(text[start:end].strip(), homes.get(at, -1)) for start, end in spans]
    return found


def _fates(base: list[Chunk], text: str) -> tuple[list[PlacedSentence], dict[int, PlacedSentence]]:
    side = chunks(text)
    homes = paired(base, side).old_of
    old, new = _sentences(base, {at: at for at in range(len(base))}), _sentences(side, homes)
    pairing = pair(*([Pairable(None, without_citations(one.text)) for one in each] for each in (old, new)))
    return old, {was: new[at] for at, was in pairing.old_of.items()}


def with_edits_carried(base: str, ours: str, theirs: str, choose: Callable[[str, str], str]) -> tuple[str, str, str]:
    """Make such an edit in all three texts, so that only the move is left to merge."""
    (old, mine), (_, others), texts = _fates(chunks(base), ours), _fates(chunks(base), theirs), [base, ours, theirs]
    both = mine.keys() & others.keys()
    broken_up = {old[at].home for at in both if len({one.home for one in (old[at], mine[at], others[at])}) > 1}
    for at in (at for at in sorted(both) if old[at].home in broken_up):
        three = [one.text for one in (old[at], mine[at], others[at])]
        was, said, told = map(without_citations, three)
        if said == told or any(text.count(one) != 1 for text, one in zip(texts, three, strict=True)):
            continue
        edited = three[2] if said == was else three[1] if told == was else choose(three[1], three[2])
        keys = [key for one in three for key in keys_in(one)]
        edited = cited(edited, keys) if keys and not CITATION.search(edited) else edited
        texts = [text.replace(one, edited) for text, one in zip(texts, three, strict=True)]
    return texts[0], texts[1], texts[2]
