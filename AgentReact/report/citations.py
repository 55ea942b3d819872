"""Citations such as `[@S7; @sujet.pdf]`, and the sentences that they cover."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from RAG.language.text import sentence_spans
from RAG.weeks.paragraphs import Passage

# One level of inner brackets, for a file named `notes [v2].md`.
CITATION = re.compile(r"\[@((?:[^\[\]\n]|\[[^\[\]\n]{0,60}\]){1,400}+)\]")
GAP = re.compile(r"\[(?:[ÀA] compl[ée]ter|To complete)\b(?:[^\[\]]|\[[^\[\]]{0,100}\]){0,600}+\]", re.IGNORECASE)
WEEK_KEY = re.compile(r"S(\d{1,4})")
LONGEST_RANGE = 60
FENCE = re.compile(r" {0,8}(`{3,}+|~{3,}+)([^`]*)$")
HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+")


def keys_of(inner: str) -> list[str]:
    """`S07` is `S7`, and `S3-S5` is three weeks."""
    keys = []
    for key in re.split(r"[;,] ?@|; ?(?=S\d)|, ?(?=S\d+(?:[,;]|$))", inner):
        key = key.strip().removeprefix("documents_projet/")
        weeks = re.fullmatch(r"[Ss](\d{1,4})(?: ?[-–à] ?@?[Ss]?(\d{1,4}))?", key)
        if weeks and 0 <= int(weeks[2] or weeks[1]) - int(weeks[1]) <= LONGEST_RANGE:
            keys += [f"S{number}" for number in range(int(weeks[1]), int(weeks[2] or weeks[1]) + 1)]
        else:
            keys.append("complements" if key == "complements.md" else key)
    return keys


def week_of(key: str) -> int | None:
    return int(match[1]) if (match := WEEK_KEY.fullmatch(key)) else None


def keys_for(passage: Passage) -> list[str]:
    return [f"S{week}" for week in passage.weeks] or [passage.source]


def cite(keys: Iterable[str]) -> str:
    return "[" + "; ".join(f"@{key}" for key in dict.fromkeys(keys)) + "]"


def cited(sentence: str, keys: Iterable[str]) -> str:
    """With its citation before its full stop."""
    if sentence.endswith(".") and not sentence.endswith(".."):
        return f"{sentence[:-1].rstrip()} {cite(keys)}."
    return f"{sentence[:-1].rstrip()} {cite(keys)} :" if sentence.endswith(":") else f"{sentence} {cite(keys)}"


def without_citations(text: str) -> str:
    pieces = CITATION.split(text)[::2]
    return "".join(piece.rstrip(" \u00a0") for piece in pieces[:-1]) + pieces[-1]


def gap(what: str, language: str = "fr") -> str:
    return f"[To complete: {what}]" if language == "en" else f"[À compléter : {what}]"


def outside_code(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line and its index; those of code blocks come empty. A fence that nothing closes is text."""
    markers = [(index, match) for index, line in enumerate(lines) if (match := FENCE.match(line))]
    last_closer = {match[1][0]: index for index, match in markers if not match[2].strip()}
    fence = ""
    for index, line in enumerate(lines):
        marker = FENCE.match(line)
        in_code = bool(fence)
        if fence and marker and marker[1].startswith(fence) and not marker[2].strip():
            fence = ""
        elif not fence and marker and index < last_closer.get(marker[1][0], -1):
            fence = marker[1]
        yield index, "" if in_code or fence else line


@dataclass(frozen=True)
class Claim:
    text: str  # without its citation
    line: int
    keys: tuple[str, ...]  # the sources that cover it
    cites: bool  # the citation is its own, not that of a later sentence
    paragraph: str
    heading: str


def _blocks(markdown: str) -> Iterator[tuple[str, int, list[str]]]:
    """Each paragraph, list item or table row: its heading, its first line's number, and its lines."""
    heading, start, block = "", 0, list[str]()
    for index, line in outside_code([*markdown.split("\n"), ""]):
        title = HEADING.match(line)
        if block and (title or not line.strip() or ITEM.match(line) or line.lstrip().startswith("|")):
            yield heading, start + 1, block
            block = []
        if title:
            heading = title[2]
        elif line.strip():
            start = start if block else index
            block.append(line[item.end() :] if (item := ITEM.match(line)) else line)


def _sentences(lines: list[str], first_line: int, heading: str) -> list[Claim]:
    text = " ".join(lines)
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    citations = list(CITATION.finditer(text))
    # Blanks keep positions, and let a citation after the full stop fall to the sentence before it.
    blanked = CITATION.sub(lambda match: " " * len(match[0]), text)
    blanked = GAP.sub(lambda match: " " * len(match[0]), blanked)
    spans = [(end - len(blanked[start:end].lstrip()), end) for start, end in sentence_spans(blanked)]
    starts = [start for start, _ in spans] or [0]
    owned: list[list[str]] = [[] for _ in starts]
    for citation in citations:
        owned[max(0, bisect_right(starts, citation.start()) - 1)] += keys_of(citation[1])
    found = []
    for (start, end), keys in zip(spans or [(0, 0)], owned, strict=True):
        sentence = re.sub(r" ([.,])", r"\1", " ".join(blanked[start:end].replace("*", "").split()))
        line = first_line + bisect_right(line_starts, start) - 1
        found.append(Claim(sentence, line, tuple(dict.fromkeys(keys)), bool(keys), text, heading))
    for index in range(len(found) - 2, -1, -1):
        if not found[index].cites:
            found[index] = replace(found[index], keys=found[index + 1].keys)
    return found


def claims(markdown: str) -> list[Claim]:
    found = [claim for heading, line, lines in _blocks(markdown) for claim in _sentences(lines, line, heading)]
    return [claim for claim in found if claim.cites or re.search(r"\w", claim.text)]
