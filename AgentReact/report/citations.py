"""Citations such as `[@S7; @sujet.pdf]` and gaps, as they are written. What a key names is the corpus's to say."""

import re
from collections.abc import Iterable

from RAG.weeks.paragraphs import Passage

# One level of inner brackets, for a file named `notes [v2].md`.
CITATION = re.compile(r"\[@((?:[^\[\]\n]|\[[^\[\]\n]{0,60}\]){1,400}+)\]")
GAP = re.compile(r"\[(?:[ÀA] compl[ée]ter|To complete)\b(?:[^\[\]]|\[[^\[\]]{0,100}\]){0,600}+\]", re.IGNORECASE)
LONGEST_RANGE = 60


def week_key(number: int) -> str:
    return f"S{number}"


def keys_of(inner: str) -> list[str]:
    """Spell a citation's keys the usual way: `S07` is `S7`, and `S3-S5` is three weeks."""
    keys: list[str] = []
    for key in re.split(r"[;,] ?@|; ?(?=S\d)|, ?(?=S\d+(?:[,;]|$))", inner):
        key = key.strip().removeprefix("documents_projet/")
        weeks = re.fullmatch(r"[Ss](\d{1,4})(?: ?[-–à] ?@?[Ss]?(\d{1,4}))?", key)
        if weeks and 0 <= int(weeks[2] or weeks[1]) - int(weeks[1]) <= LONGEST_RANGE:
            keys += map(week_key, range(int(weeks[1]), int(weeks[2] or weeks[1]) + 1))
        else:
            keys.append("complements" if key == "complements.md" else key)
    return keys


def keys_in(text: str) -> list[str]:
    return [key for inner in CITATION.findall(text) for key in keys_of(inner)]


def keys_for(passage: Passage) -> list[str]:
    return list(map(week_key, passage.weeks)) or [passage.source]


def cite(keys: Iterable[str]) -> str:
    return "[" + "; ".join(f"@{key}" for key in dict.fromkeys(keys)) + "]"


def cited(sentence: str, keys: Iterable[str]) -> str:
    """Put the citation before the sentence's full stop."""
    if sentence.endswith(".") and not sentence.endswith(".."):
        return f"{sentence[:-1].rstrip()} {cite(keys)}."
    is_open = sentence.endswith((":", ";"))
    return f"{sentence[:-1].rstrip()} {cite(keys)} {sentence[-1]}" if is_open else f"{sentence} {cite(keys)}"


def without_citations(text: str) -> str:
    pieces = CITATION.split(text)[::2]
    return "".join(piece.rstrip(" \u00a0") for piece in pieces[:-1]) + pieces[-1]


def blank_citations(text: str) -> str:
    """Every other character keeps its place."""
    return CITATION.sub(lambda match: " " * len(match[0]), text)


def gap(what: str, language: str) -> str:
    return f"[To complete: {what}]" if language == "en" else f"[À compléter : {what}]"
