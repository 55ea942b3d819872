"""Revisions of written parts, and changing their sentences one by one so that each keeps its citation."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from AgentReact.report.citations import GAP, blank_citations, cited, without_citations
from AgentReact.report.claims import Claim, claims
from AgentReact.report.markdown import blocks
from AgentReact.report.outline import Outline
from RAG.language.text import sentence_spans

KEPT_SHARE = 0.6
PROSE = ("paragraph", "bullet_list", "ordered_list")
MARK = re.compile(r"\s*(?:[-*+] |\d+[.)] |#+ |> )*")
Written = tuple[str, Claim]  # a sentence as it is typed, less its citation


class RevisionKind(Enum):
    """What a revision does, as far as code must know."""

    SHORTEN = auto()
    EXPAND = auto()
    ADD_ANSWERS = auto()
    OTHER = auto()  # Only a model can make it.


@dataclass(frozen=True)
class Revision:
    """A change to ask of a drafter, for one part."""

    title: str  # as `append_part_to_report` finds it
    text: str
    instruction: str
    change: RevisionKind = RevisionKind.OTHER
    weeks: tuple[int, ...] = ()  # to draw on
    is_new: bool = False  # The report does not have this part yet.


def _sentences(line: str) -> list[Written]:
    """Return nothing for a line that is better left alone."""
    found, spans = claims(Outline(line)), sentence_spans(blank_citations(line))
    if len(found) != len(spans) or GAP.search(line) or re.search(r"!\[|\$\$|<!--", line):
        return []
    return [(without_citations(line[slice(*span)]).strip(), claim) for span, claim in zip(spans, found, strict=True)]


def _joined(sentences: list[Written]) -> str:
    return " ".join(
        cited(text, claim.keys) if claim.keys and (not after or after[1].keys != claim.keys) else text
        for (text, claim), after in zip_longest(sentences, sentences[1:])
    )


def each_line(body: str, change: Callable[[list[Written]], list[Written]], kinds: tuple[str, ...] = PROSE) -> str:
    lines = body.split("\n")
    chosen = (node for block in blocks(body) if block.type in kinds for node in block.walk())
    for node in (node for node in chosen if node.type in ("paragraph", "heading")):
        for index in range(*node.map or (0, 0)):
            mark = match[0] if (match := MARK.match(lines[index])) else ""
            if (before := _sentences(lines[index][len(mark) :])) and (after := change(before)) != before:
                lines[index] = mark + _joined(after)
    return "\n".join(lines)


def _richest(sentences: list[Written]) -> list[Written]:
    others = sorted(sentences[1:], key=lambda one: -len(re.findall(r"\d+|(?<=\w )[A-Z]", one[0])))
    kept = [sentences[0], *others[: round(KEPT_SHARE * len(sentences)) - 1]]
    return [one for one in sentences if one in kept]


def shortened(body: str) -> str:
    """Keep each paragraph's first sentence and its richest others. Headings, lists, tables and code stay."""
    return each_line(body, _richest, ("paragraph",))
