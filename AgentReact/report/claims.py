"""A report's sentences, each with the citation that covers it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise

from AgentReact.report.citations import CITATION, GAP, blank_citations, keys_of
from AgentReact.report.figures.diagrams import BadDiagram, read_diagram
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind, Spec
from AgentReact.report.markdown import SIZE, Node
from AgentReact.report.outline import Outline, Part
from RAG.language.text import sentence_spans, words

EMPHASIS = re.compile(r"(?<![\d*])\*+|\*+(?![\d*])")  # but not the sign in `60*60`
TRAILING_CITATIONS = re.compile(rf"(?:\s*{CITATION.pattern})+")


@dataclass(frozen=True)
class Claim:
    """One sentence of the report, or one statement of a diagram, to be checked against its sources."""

    text: str  # without its citation
    raw: str  # as it is typed, on one line
    line: int
    keys: tuple[str, ...]  # of the sources that cover it
    cites: bool  # False if `keys` come from the citation of a later sentence.
    paragraph: str
    heading: str
    spec: Spec  # of the part that it stands in
    is_drawn: bool = False  # A diagram says it, and `raw` is that diagram's whole text.


def _paragraphs(blocks: list[Node], outline: Outline) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line's number and the lines of each paragraph, list item and table row."""
    for node in (node for block in blocks for node in block.walk()):
        if node.map and node.type in ("paragraph", "heading"):
            lines = node.children[0].content.split("\n")
            # Markdown reads as one paragraph the bullets pasted from Word, and a table with no rule.
            starts = [index for index, line in enumerate(lines) if index == 0 or line.lstrip().startswith(("•", "|"))]
            for start, end in pairwise([*starts, len(lines)]):
                yield node.map[0] + 1 + start, lines[start:end]
        elif node.map and node.type == "tr":
            yield node.map[0] + 1, [outline.shown_lines[node.map[0]]]


def _sentence_claims(lines: list[str], first_line: int, heading: str, spec: Spec) -> list[Claim]:
    """Split a paragraph into claims. A sentence that cites no note is covered by the paragraph's next citation."""
    text = " ".join(lines)
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    # Blanks keep positions, and let a citation after the full stop fall to the sentence before it.
    blanked = blank_citations(text)
    for no_words in (GAP, SIZE):
        blanked = no_words.sub(lambda match: " " * len(match[0]), blanked)
    spans = [(end - len(blanked[start:end].lstrip()), end) for start, end in sentence_spans(blanked)] or [(0, 0)]
    starts = [start for start, _ in spans]
    keys_by_sentence: list[list[str]] = [[] for _ in starts]
    for citation in CITATION.finditer(text):
        index = max(0, bisect_right(starts, citation.start()) - 1)
        keys_by_sentence[index] += keys_of(citation[1])
    sentences = []
    for (start, end), keys in zip(spans, keys_by_sentence, strict=True):
        plain = re.sub(r" ([.,])(?!\w)", r"\1", " ".join(EMPHASIS.sub("", blanked[start:end]).split()))
        line = first_line + bisect_right(line_starts, start) - 1
        raw_end = start + len(blanked[start:end].rstrip())
        if trailing := TRAILING_CITATIONS.match(text, raw_end):
            raw_end = trailing.end()
        raw = text[start:raw_end].strip()
        sentences.append(Claim(plain, raw, line, tuple(dict.fromkeys(keys)), bool(keys), text, heading, spec))
    for index in reversed(range(len(sentences) - 1)):
        own, following = sentences[index].keys, sentences[index + 1].keys
        if all(key.startswith("ref:") for key in own):  # A work says nothing of when, or of what was done.
            sentences[index] = replace(sentences[index], keys=tuple(dict.fromkeys([*own, *following])))
    return sentences


def _diagram_claims(figure: Figure, heading: str, spec: Spec) -> Iterator[Claim]:
    """Yield a diagram's statements, covered by its caption's citation. An unreadable diagram has none."""
    rows = figure.source.split("\n")
    raw = figure.source.strip()
    with suppress(BadDiagram):
        diagram = read_diagram(figure.source)
        paragraph = f"{figure.caption} ({', '.join(diagram.statements)})"
        for text in diagram.statements:
            # A statement stands on the last row that has the most of its words or, in a chart, of its value.
            sought = set(words(text.rpartition(" : ")[2] if diagram.chart else text))
            _, best_row = max((len(sought.intersection(words(row))), index) for index, row in enumerate(rows))
            line = figure.line + 1 + best_row
            yield Claim(text, raw, line, figure.keys, bool(figure.keys), paragraph, heading, spec, is_drawn=True)


def _claims_in(outline: Outline, blocks: list[Node], figures: list[Figure], heading: str, spec: Spec) -> list[Claim]:
    found: list[Claim] = []
    for first_line, lines in _paragraphs(blocks, outline):
        found += _sentence_claims(lines, first_line, heading, spec)
    for figure in figures:
        if figure.kind == "diagram":
            found += _diagram_claims(figure, heading, spec)
    worded = (claim for claim in found if claim.cites or re.search(r"\w", claim.text))
    return sorted(worded, key=lambda claim: claim.line)


@lru_cache(maxsize=512)
def _claims_of_part(outline: Outline, part: Part) -> list[Claim]:
    return _claims_in(outline, part.blocks, part.figures, part.title, part.spec)


def claims(outline: Outline, within: Part | None = None) -> list[Claim]:
    """List the claims of the whole report, or of the top-level part `within`, in the order of their lines."""
    parts = (part for part in outline.parts if within in (None, part.top))
    in_parts = [claim for part in parts for claim in _claims_of_part(outline, part)]
    if within:
        return in_parts
    mission = outline.kinds.specs[Kind.MISSION]
    return _claims_in(outline, outline.opening, outline.opening_figures, outline.title, mission) + in_parts
