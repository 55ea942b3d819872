"""Which text a returned file started from. Only what that text had and the file lacks is a deletion."""

import re
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import Indel

from AgentReact.report.comments import Return

COPY_SUFFIX = re.compile(r"(?i)(?: ?\(\d+\)|[ _-]+(?:copie|copy|v\d+|final))+")  # " (2)", " - Copie", "_v3_final"


@dataclass(frozen=True)
class Base:
    """The text that a returned file started from."""

    text: str
    is_certain: bool = True


def may_go_on_from(path: Path, earlier: Path) -> bool:
    """Tell whether a file may be an earlier one, edited further: it has its name, or is named as its copy.

    `rapport (1).docx` and `rapport (2).docx` are two downloads, and the name of a file set aside is given again.
    """
    if path.parent != earlier.parent or ".modifie-" in path.name:
        return False
    suffix = path.stem.removeprefix(earlier.stem)
    return path == earlier or (suffix != path.stem and bool(COPY_SUFFIX.fullmatch(suffix)))


def base_of(text: str, exported: str, earlier: Return | None, is_the_same_file: bool) -> Base:
    """Choose between the export that the file came from, if any, and the text that it had at its last import."""
    if not earlier:
        return Base(exported)
    if is_the_same_file and (not exported or text == exported):
        return Base(earlier.text)
    distance_to_export, distance_to_earlier = (
        Indel.distance(base.split(), text.split()) for base in (exported, earlier.text)
    )
    if exported and distance_to_export <= distance_to_earlier:
        return Base(exported)
    return Base(earlier.text, is_certain=False)
