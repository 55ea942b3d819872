"""Putting the student's private passages back into a text that a writer revised without seeing them."""

import re

from AgentReact.report.gates import without_private_passages
from AgentReact.report.markdown import comments_in
from AgentReact.report.merging.chunks import Chunk, chunks, joined, paired
from RAG.privacy.markdown_asides import Removal
from RAG.privacy.masking import Masker


def _as_a_comment(passage: str) -> str:
    """An aside may rest on the lines around it to be known as one. A comment is private anywhere."""
    if comments_in(passage) == [(0, len(passage))]:
        return passage
    return f"<!-- {re.sub('--+>', '→', passage)} -->"


def _rows_of(chunk: Chunk) -> range:
    return range(chunk.start, chunk.start + chunk.text.count("\n") + 1)


def _is_within(passage: Removal, chunk: Chunk) -> bool:
    return passage.line in _rows_of(chunk) and passage.line + passage.text.count("\n") in _rows_of(chunk)


def with_private_passages(revised: str, original: str, mask: Masker) -> str:
    """A paragraph that did not change is put back as it was. Any other passage follows the paragraph that it did."""
    public, passages = without_private_passages(original, mask)
    passages = [passage for passage in passages if passage.text not in revised]
    if not passages:
        return revised
    rows, old, new = original.split("\n"), chunks(public), chunks(revised)
    new_of = paired(old, new).new_of
    following: dict[int, list[Chunk]] = {}
    unchanged = [(old[was], at) for was, at in new_of.items() if old[was].text == new[at].text]
    for passage in passages:
        home = next(((chunk, at) for chunk, at in unchanged if _is_within(passage, chunk)), None)
        if home and all(_is_within(other, home[0]) for other in passages if other.line in _rows_of(home[0])):
            chunk, at = home
            new[at] = new[at].saying("\n".join(rows[row] for row in _rows_of(chunk)))
            continue
        above = [was for was in new_of if old[was].start <= passage.line]
        place = new_of[max(above)] if above else -1
        following.setdefault(place, []).append(Chunk(_as_a_comment(passage.text), "other"))
    pieces = following.get(-1, [])
    for at, chunk in enumerate(new):
        pieces += [chunk, *following.get(at, [])]
    return joined(pieces, revised)
