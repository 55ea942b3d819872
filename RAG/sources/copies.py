"""Finding the notes that were saved twice."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz.distance import Indel

from RAG.language.text import words
from RAG.sources.folder import NoteFile

# Of two copies, the one that keeps more structure is read.
PREFERENCE = [".md", ".docx", ".odt", ".org", ".rst", ".tex", ".xlsx", ".ods", ".html", ".csv", ".txt"]
NEARLY_THE_SAME = 0.7  # the share of words that two conflict copies have in common
SAMPLED_RUNS, MAX_CANDIDATES_PER_RUN = 8, 20
MOST_OF_IT = 0.9  # the share of the original's words that a copy in another format has


def _file_words(file: NoteFile) -> list[str]:
    return words(" ".join(f"{line.number} {line.text}" for line in file.lines))


def _rank(file: NoteFile) -> tuple[int, int]:
    """Return the sort key that puts the copy to keep first: the best format, then the shortest name."""
    suffix = Path(file.name).suffix.lower()
    format_rank = PREFERENCE.index(suffix) if suffix in PREFERENCE else len(PREFERENCE)
    return format_rank, len(file.name)


def find_copies(files: list[NoteFile]) -> dict[str, str]:
    """Map the name of each file that adds nothing to another file to the name of that original."""
    kept_words: dict[str, list[str]] = {}
    names_by_key: defaultdict[int, list[str]] = defaultdict(list)
    copies = {}
    for file in sorted(files, key=_rank):
        text = _file_words(file)
        # A sample of its three-word runs, the same in any copy, finds candidates without comparing all pairs.
        runs = zip(text, text[1:], text[2:], strict=False)
        keys = sorted({hash(run) for run in runs})[:SAMPLED_RUNS] or [hash(tuple(text))]
        candidates = dict.fromkeys(name for key in keys for name in names_by_key[key][:MAX_CANDIDATES_PER_RUN])
        original = next((name for name in candidates if _is_copy(file.name, text, name, kept_words[name])), None)
        if original:
            copies[file.name] = original
        else:
            kept_words[file.name] = text
            for key in keys:
                names_by_key[key].append(file.name)
    return copies


def find_conflict_copies(files: list[NoteFile]) -> dict[str, str]:
    """Map each file that is named after another and says nearly the same to that original: `notes (1).md`."""
    by_name = {file.name: file for file in files}
    copies = {}
    for file in files:
        stem, dot, suffix = file.name.rpartition(".")
        shorter_names = (f"{stem[: cut.start()]}{dot}{suffix}" for cut in re.finditer(r"[ ._(-]", stem))
        for original in filter(None, map(by_name.get, shorter_names)):
            if Indel.normalized_similarity(_file_words(file), _file_words(original)) >= NEARLY_THE_SAME:
                copies[file.name] = original.name
    return copies


def _is_copy(name: str, text: list[str], original_name: str, original: list[str]) -> bool:
    """Tell whether a file has the same words as the original. A PDF of it may hold them in another order."""
    if not name.lower().endswith(".pdf") or original_name.lower().endswith(".pdf"):
        return text == original
    known = Counter(original)
    whole: list[str] = []
    for word in text:  # A PDF cuts words at the ends of its lines.
        was_cut = whole and whole[-1] + word in known and not (whole[-1] in known and word in known)
        whole.append(whole.pop() + word if was_cut else word)
    return len(text) >= MOST_OF_IT * len(original) and Counter(whole) <= known
