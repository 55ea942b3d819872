"""Putting the student's private passages back into a text that a writer revised without seeing them."""

import re

from AgentReact.report.gates import without_private_passages
from AgentReact.report.markdown import comments_in
from AgentReact.report.merging.chunks import Chunk, chunks, joined, paired
from RAG.privacy.markdown_asides import Removal
from RAG.privacy.masking import Masker


def _as_a_comment(passage: str) -> str:
    """Wrap a passage in a comment, which is private anywhere. An aside may be private only in its context."""
    if comments_in(passage) == [(0, len(passage))]:
        return passage
    return f"<!-- {re.sub('--+>', '→', passage)} -->"


def _rows_of(chunk: Chunk) -> range:
    return range(chunk.start, chunk.start + chunk.text.count("\n") + 1)


def _is_within(passage: Removal, chunk: Chunk) -> bool:
    return passage.line in _rows_of(chunk) and passage.line + passage.text.count("\n") in _rows_of(chunk)


def _has_only_whole_passages(chunk: Chunk, passages: list[Removal]) -> bool:
    """Tell whether every passage that starts in the chunk also ends in it."""
    return all(_is_within(passage, chunk) for passage in passages if passage.line in _rows_of(chunk))


def with_private_passages(revised: str, original: str, mask: Masker) -> str:
    """Put the private passages of `original` back into `revised`.

    An unchanged paragraph is restored as it was typed. Any other passage becomes a comment after its old paragraph.
    """
    public, passages = without_private_passages(original, mask)
    passages = [passage for passage in passages if passage.text not in revised]
    if not passages:
        return revised
    rows = original.split("\n")
    old, new = chunks(public), chunks(revised)
    new_of = paired(old, new).new_of
    unchanged = [old_index for old_index, new_index in new_of.items() if old[old_index].text == new[new_index].text]
    comments_after: dict[int, list[Chunk]] = {}  # by the index of a new chunk; -1 is the top of the text
    for passage in passages:
        home = next((index for index in unchanged if _is_within(passage, old[index])), None)
        if home is not None and _has_only_whole_passages(old[home], passages):
            typed = "\n".join(rows[row] for row in _rows_of(old[home]))
            new[new_of[home]] = new[new_of[home]].saying(typed)
            continue
        above = [index for index in new_of if old[index].start <= passage.line]
        place = new_of[max(above)] if above else -1
        comments_after.setdefault(place, []).append(Chunk(_as_a_comment(passage.text), "other"))
    pieces = comments_after.get(-1, [])
    for index, chunk in enumerate(new):
        pieces += [chunk, *comments_after.get(index, [])]
    return joined(pieces, revised)
