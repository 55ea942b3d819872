"""The same notes saved twice."""

import re
from collections import defaultdict
from pathlib import Path

from rapidfuzz.distance import Indel

from RAG.language.text import words
from RAG.sources.folder import NoteFile

# Of two copies, the one that keeps more structure is read.
PREFERENCE = [".md", ".docx", ".odt", ".org", ".rst", ".tex", ".xlsx", ".ods", ".html", ".csv", ".txt"]
NEARLY_THE_SAME = 0.7  # the share of their words


def _rank(file: NoteFile) -> tuple[int, int]:
    suffix = Path(file.name).suffix.lower()
    return PREFERENCE.index(suffix) if suffix in PREFERENCE else len(PREFERENCE), len(file.name)


def find_copies(files: list[NoteFile]) -> dict[str, str]:
    """For each file that adds nothing to another one, that other file."""
    kept_words: dict[str, list[str]] = {}
    holders: defaultdict[int, list[str]] = defaultdict(list)
    copies = {}
    for file in sorted(files, key=_rank):
        text = words(" ".join(line.text for line in file.lines))
        # A sample of its three-word runs, the same in any copy, finds candidates without comparing all pairs.
        keys = sorted({hash(run) for run in zip(text, text[1:], text[2:], strict=False)})[:8] or [hash(tuple(text))]
        candidates = dict.fromkeys(name for key in keys for name in holders[key][:20])
        original = next((name for name in candidates if _is_copy(file.name, text, kept_words[name])), None)
        if original:
            copies[file.name] = original
        else:
            kept_words[file.name] = text
            for key in keys:
                holders[key].append(file.name)
    return copies


def find_conflict_copies(files: list[NoteFile]) -> dict[str, str]:
    """For each file that is named after another and says nearly the same, that other file."""
    by_name, found = {file.name: file for file in files}, {}
    for file in files:
        stem, dot, suffix = file.name.rpartition(".")
        shorter_names = (f"{stem[: cut.start()]}{dot}{suffix}" for cut in re.finditer(r"[ ._(-]", stem))
        for original in filter(None, map(by_name.get, shorter_names)):
            texts = (words(" ".join(line.text for line in side.lines)) for side in (file, original))
            if Indel.normalized_similarity(*texts) >= NEARLY_THE_SAME:
                found[file.name] = original.name
    return found


def _is_copy(name: str, text: list[str], original: list[str]) -> bool:
    if not name.lower().endswith(".pdf"):
        return text == original
    # A PDF adds headers and cuts words; a sentence more makes it notes of its own.
    known = set(original)
    new = {word for word in text if word not in known and not word.isdecimal()}
    return len(new) <= min(6, len(known) / 15) and abs(len(text) - len(original)) <= len(original) / 10
