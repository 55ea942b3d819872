"""The ways in which a student marks a remark, a file or a folder as not for the report."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

_PERSONAL = r"(?:(?:notes? )?perso|notes? (?:personnelle|priv[ée]e)s?|entre nous|hors[ -]rapport|off the record)"
_RESTRICTED = r"(?:priv[ée]|confidentiel|pas (?:dans|ds) (?:le|mon) rapport)"
# Any other report is taken for the student's: hiding a line of work is the lesser harm.
_OF_THE_COMPANY = r"(?:annuel|trimestriel|mensuel|d['’](?:audit|essais?|analyses?|intervention)|d[ue]s? clients?)"
# `ne pas mettre ça dans le rapport`, `pas pour mon rapport`
_REFUSAL = (
    r"\bpas (?:(?:\w\w? |l['’])?(?:mettre|[ée]crire|dire|citer|parler|raconter) (?:[çc]a )?(?:dans|ds)|pour|pr) "
    rf"(?:le|mon) rapport\b(?! {_OF_THE_COMPANY}\b)"
)
_NEVER = r"(?!)"  # matches nothing


@dataclass(frozen=True)
class Markers:
    """The patterns that mark text as private."""

    label: re.Pattern[str]  # `perso :` makes what follows private.
    refusal: re.Pattern[str]  # `pas pour le rapport` makes its whole line private.
    alone: re.Pattern[str]  # A line that is only a marker.

    def found_in(self, text: str) -> bool:
        return _has_a_marker(text, self.label, self.refusal)


@lru_cache(maxsize=4096)  # The report's lines are read again at every step.
def _has_a_marker(text: str, label: re.Pattern[str], refusal: re.Pattern[str]) -> bool:
    return bool(label.search(text) or refusal.search(text))


def _compile_markers(label: str, refusal: str) -> Markers:
    # A label opens a sentence, a clause or a bracket: `mon PC perso : 8 Go` has none.
    opening = r"(?:^\W*|(?<=[.!?;:>–—/-] )|[(\[] ?)"
    labelled = (
        rf"{opening}(?:{label}[*_]*\s?(?::|-+>|[)\]]|[–—-] )|entre nous\b(?! (?:deux|trois|quatre|tous|\d)))"
        rf"|(?<=, ){_PERSONAL}[*_]*\s?:"
        r"|(?:[(\[] ?|\bnote )(?:pour|pr|[àa]) moi(?:-m[êe]me)? ?:"
    )
    return Markers(
        re.compile(labelled, re.IGNORECASE),
        re.compile(rf"{refusal}|[(\[]{label}[)\]]\W*$", re.IGNORECASE),
        re.compile(rf"\W*(?:{label}|(?:\w{{1,7}} ){{0,3}}{refusal})\W*", re.IGNORECASE),
    )


ALL_MARKERS = _compile_markers(rf"(?:{_PERSONAL}|{_RESTRICTED})", _REFUSAL)
# In a school's rules or in a request, `ne pas mettre dans le rapport les prix` is an instruction, and must be read.
PERSONAL_MARKERS = _compile_markers(_PERSONAL, _NEVER)
# Alone on a line or in a cell, these are as often a stamp on a page, or the opposite of `Public`.
AMBIGUOUS_ALONE = re.compile(r"(?i)[*_ ]*(?:priv[ée]|confidentiel)[*_ ]*")
_PRIVATE_ENDING = re.compile(rf"(?i)(?: - {_RESTRICTED}|\bperso|\bjournal intime)$")


def is_a_private_name(name: str) -> bool:
    """Tell whether the name of a file or a folder marks it as private: `perso`, `notes (pas pour le rapport).md`."""
    spelled = PurePosixPath(name).stem.replace("_", " ").strip()
    spaced = spelled.replace("-", " ")
    is_marked = ALL_MARKERS.alone.fullmatch(spaced) or ALL_MARKERS.refusal.search(spaced)
    return bool(is_marked or _PRIVATE_ENDING.search(spelled))
