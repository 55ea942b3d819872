"""A report's sentences, each with the citation that covers it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from AgentReact.report.citations import CITATION, GAP, blank_citations, keys_of
from AgentReact.report.figures.diagrams import BadDiagram, read_diagram
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind, Spec
from AgentReact.report.markdown import Node
from AgentReact.report.outline import Outline, Part
from RAG.language.text import sentence_spans, words

TRAILING_CITATIONS = re.compile(rf"(?:\s*{CITATION.pattern})+")


@dataclass(frozen=True)
class Claim:
    text: str  # without its citation
    raw: str  # as it is typed, on one line
    line: int
    keys: tuple[str, ...]  # of the sources that cover it
    cites: bool  # The citation is its own, not that of a later sentence.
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
            starts = [at for at, line in enumerate(lines) if not at or line.lstrip().startswith(("•", "|"))]
            yield from ((node.map[0] + 1 + start, lines[start:end]) for start, end in pairwise([*starts, len(lines)]))
        elif node.map and node.type == "tr":
            yield node.map[0] + 1, [outline.shown_lines[node.map[0]]]


def _sentences(lines: list[str], first_line: int, heading: str, spec: Spec) -> list[Claim]:
    text = " ".join(lines)
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    # Blanks keep positions, and let a citation after the full stop fall to the sentence before it.
    blanked = GAP.sub(lambda match: " " * len(match[0]), blank_citations(text))
    spans = [(end - len(blanked[start:end].lstrip()), end) for start, end in sentence_spans(blanked)] or [(0, 0)]
    starts = [start for start, _ in spans]
    owned: list[list[str]] = [[] for _ in starts]
    for citation in CITATION.finditer(text):
        owned[max(0, bisect_right(starts, citation.start()) - 1)] += keys_of(citation[1])
    found = []
    for (start, end), keys in zip(spans, owned, strict=True):
        sentence = re.sub(r" ([.,])", r"\1", " ".join(blanked[start:end].replace("*", "").split()))
        line = first_line + bisect_right(line_starts, start) - 1
        last = start + len(blanked[start:end].rstrip())
        raw = text[start : after.end() if (after := TRAILING_CITATIONS.match(text, last)) else last].strip()
        found.append(Claim(sentence, raw, line, tuple(dict.fromkeys(keys)), bool(keys), text, heading, spec))
    for index in reversed(range(len(found) - 1)):
        if not found[index].cites:
            found[index] = replace(found[index], keys=found[index + 1].keys)
    return found


def _drawn(figure: Figure, heading: str, spec: Spec) -> Iterator[Claim]:
    """Its caption's citation covers it. One that cannot be read says nothing."""
    rows = figure.source.split("\n")
    with suppress(BadDiagram):
        diagram = read_diagram(figure.source)
        for text in diagram.statements:
            telling = set(words(text.rpartition(" : ")[2] if diagram.chart else text))
            at = max(range(len(rows)), key=lambda at: (len(telling.intersection(words(rows[at]))), at))
            paragraph = f"{figure.caption} ({', '.join(diagram.statements)})"
            line = figure.line + 1 + at
            yield Claim(
                text, figure.source.strip(), line, figure.keys, bool(figure.keys), paragraph, heading, spec, True
            )


def claims(outline: Outline, within: Part | None = None) -> list[Claim]:
    mission = outline.kinds.specs[Kind.MISSION]
    runs = [] if within else [(outline.opening, outline.opening_figures, outline.title, mission)]
    runs += [(part.blocks, part.figures, part.title, part.spec) for part in outline.parts if within in (None, part.top)]
    found: list[Claim] = []
    for blocks, figures, heading, spec in runs:
        told = (
            claim for line, lines in _paragraphs(blocks, outline) for claim in _sentences(lines, line, heading, spec)
        )
        drawn = (claim for one in figures if one.kind == "diagram" for claim in _drawn(one, heading, spec))
        found += sorted([*told, *drawn], key=lambda claim: claim.line)
    return [claim for claim in found if claim.cites or re.search(r"\w", claim.text)]
