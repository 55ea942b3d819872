"""Citations such as `[@S7; @sujet.pdf]` and gaps such as `[À compléter : …]`. The corpus resolves the keys."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from RAG.weeks.paragraphs import Passage

# One level of inner brackets, for a file named `notes [v2].md`.
CITATION = re.compile(r"\[@((?:[^\[\]\n]|\[[^\[\]\n]{0,60}\]){1,400}+)\]")
GAP = re.compile(r"\[(?:[ÀA] compl[ée]ter|To complete)\b(?:[^\[\]]|\[[^\[\]]{0,100}\]){0,600}+\]", re.IGNORECASE)
LOCATOR = re.compile(r", ?((?:pp?|chap|fig)\.|pages?|§)\s?(\d[\d–-]*)\s*(?=[;,]|$)")  # `, p. 4`, after a key
LONGEST_RANGE = 60  # weeks, in a key such as `S3-S5`


def week_key(number: int) -> str:
    return f"S{number}"


def keys_of(inner: str) -> list[str]:
    """List the keys between a citation's brackets, normalised: `S07` is `S7`, and `S3-S5` is three weeks."""
    keys: list[str] = []
    for key in re.split(r"[;,] ?@|; ?(?=S\d)|, ?(?=S\d+(?:[,;]|$))", LOCATOR.sub("", inner)):
        key = key.strip().removeprefix("documents_projet/")
        if weeks := re.fullmatch(r"[Ss](\d{1,4})(?: ?[-–à] ?@?[Ss]?(\d{1,4}))?", key):
            first, last = int(weeks[1]), int(weeks[2] or weeks[1])
            if 0 <= last - first <= LONGEST_RANGE:
                keys += map(week_key, range(first, last + 1))
                continue
        keys.append("complements" if key == "complements.md" else key)
    return keys


def keys_in(text: str) -> list[str]:
    return [key for inner in CITATION.findall(text) for key in keys_of(inner)]


def _is_a_week(key: str) -> bool:
    return key.startswith("S") and key[1:].isdecimal()


def cited_weeks(text: str) -> list[int]:
    return [int(key[1:]) for key in keys_in(text) if _is_a_week(key)]


def keys_for(passage: Passage) -> list[str]:
    """Return the keys that cite a passage: its weeks, or else its file."""
    return list(map(week_key, passage.weeks)) or [passage.source]


def cite(keys: Iterable[str]) -> str:
    return "[" + "; ".join(f"@{key}" for key in dict.fromkeys(keys)) + "]"


def source_name(key: str) -> str:
    """Name a source as the student knows it."""
    if _is_a_week(key):
        return f"sem. {key[1:]}"
    kind, colon, name = key.partition(":")
    named = {"complements": "vos réponses", "images": "vos images", "web": "web", "ref": name, "lien": "lien"}
    return named.get(kind if colon else key, PurePosixPath(key).stem.replace("_", " "))


def with_sources_named(text: str) -> str:
    return CITATION.sub(lambda citation: f"({', '.join(map(source_name, keys_of(citation[1])))})", text)


def cited(sentence: str, keys: Iterable[str]) -> str:
    """Add a citation to a sentence, before its final full stop, colon or semicolon."""
    if sentence.endswith(".") and not sentence.endswith(".."):
        return f"{sentence[:-1].rstrip()} {cite(keys)}."
    if sentence.endswith((":", ";")):
        return f"{sentence[:-1].rstrip()} {cite(keys)} {sentence[-1]}"
    return f"{sentence} {cite(keys)}"


def without_citations(text: str) -> str:
    pieces = CITATION.split(text)[::2]
    return "".join(piece.rstrip(" \u00a0") for piece in pieces[:-1]) + pieces[-1]


def count_words(text: str) -> int:
    """Count a text's words, without its citations and its lone signs."""
    return sum(any(map(str.isalnum, word)) for word in without_citations(text).split())


def blank_citations(text: str) -> str:
    """Replace each citation with spaces, so that every other character keeps its position."""
    return CITATION.sub(lambda match: " " * len(match[0]), text)


def gap(what: str, language: str) -> str:
    """Write the placeholder that asks the student to fill in `what`."""
    return f"[To complete: {what}]" if language == "en" else f"[À compléter : {what}]"
