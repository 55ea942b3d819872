"""Revisions of written parts, and changing their sentences one by one so that each keeps its citation."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from AgentReact.report.citations import GAP, blank_citations, cited, without_citations
from AgentReact.report.claims import Claim, claims
from AgentReact.report.markdown import CAPTION, FOOTNOTE, blocks
from AgentReact.report.outline import Outline
from RAG.language.text import sentence_spans

KEPT_SHARE = 0.6
LINE_PREFIX = re.compile(r"\s*(?:[-*+] |\d+[.)] |#+ |> )*")  # what opens a Markdown line: `- `, `1. `, `> `
TypedSentence = tuple[str, Claim]  # a sentence as it is typed, less its citation, and its claim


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
    may_stay: bool = False  # The instruction may not concern this part.


def _sentences(line: str) -> list[TypedSentence]:
    """Split a line into sentences. Return none for a note or a caption, or if it holds more than prose."""
    if FOOTNOTE.match(line) or CAPTION.match(line):
        return []
    line_claims = claims(Outline(line))
    spans = sentence_spans(blank_citations(line))
    if len(line_claims) != len(spans) or GAP.search(line) or any(mark in line for mark in ("![", "$$", "<!--")):
        return []
    texts = [without_citations(line[start:end]).strip() for start, end in spans]
    return list(zip(texts, line_claims, strict=True))


def _joined(sentences: list[TypedSentence]) -> str:
    """Join sentences into a line. A run of sentences with the same sources is cited once, at its end."""
    texts = []
    for (text, claim), following in zip_longest(sentences, sentences[1:]):
        ends_run = not following or following[1].keys != claim.keys
        texts.append(cited(text, claim.keys) if claim.keys and ends_run else text)
    return " ".join(texts)


def _richest(sentences: list[TypedSentence]) -> list[TypedSentence]:
    """Keep the first sentence, those that refer to a figure, and the others that have the most numbers and names."""
    others = sorted(sentences[1:], key=lambda sentence: -len(re.findall(r"\d+|(?<=\w )[A-Z]", sentence[0])))
    kept = [sentences[0], *others[: round(KEPT_SHARE * len(sentences)) - 1]]
    return [sentence for sentence in sentences if sentence in kept or "[#" in sentence[0]]


def shortened(body: str) -> str:
    """Keep each paragraph's first sentence and its richest others. Headings, lists, tables and code stay."""
    lines = body.split("\n")
    paragraphs = [block.map for block in blocks(body) if block.type == "paragraph" and block.map]
    for start, end in paragraphs:
        for index in range(start, end):
            prefix = match[0] if (match := LINE_PREFIX.match(lines[index])) else ""
            before = _sentences(lines[index].removeprefix(prefix))
            if before and (after := _richest(before)) != before:
                lines[index] = prefix + _joined(after)
    return "\n".join(lines)
