"""What a file is to the report, and what its name and its place say of that."""

import re
from enum import StrEnum
from fnmatch import fnmatch
from functools import cache
from pathlib import PurePosixPath

from RAG.language.lists import word_list
from RAG.language.text import fold
from RAG.workspace.errors import RapportError


class FileRole(StrEnum):
    """What a file is used for. The values are those that the student writes in `[notes.roles]`."""

    JOURNAL = "journal"  # Only this makes weeks, and proves that work was done.
    SUBJECT = "sujet"
    REFERENCE = "reference"
    SCHEDULE = "planning"
    GUIDELINES = "consignes"
    CODE = "code"
    REPORT = "rapport"

    @property
    def is_a_source(self) -> bool:
        """Tell whether such a file may back a statement. Code is never read, and a report cannot vouch for itself."""
        return self not in (FileRole.CODE, FileRole.REPORT)


CODE_SUFFIXES, PROJECT_FILES = word_list("code_suffixes"), word_list("project_files")
# These three patterns apply to a name as `name_words` spells it: `code of conduct`, `semaine 3`, `2025 03 04`.
CODE_NAMES = re.compile(
    r"(?:change ?log|changes|licen[sc]e|copying|contributing|code of conduct|requirements\b.*|makefile"
    r"|dockerfile|cmakelists)"
)
JOURNAL_WORDS = re.compile(
    r"\b(?:journa(?:l|ux)|carnets?|logbook|diary|suivi|hebdo\w*|weekly|comptes? rendus?|cahier de (?:labo\w*"
    r"|bord|stage))\b"
)
MAY_BE_NOTES = re.compile(
    rf"{JOURNAL_WORDS.pattern}|\b(?:notes|sujet|readme|(?:semaines?|weeks?) ?\d*|\d{{4}} \d\d \d\d)\b"
)


def name_words(name: str) -> str:
    """Spell one part of a path as plain words: `JournalDeBord_2` gives `journal de bord 2`."""
    return " ".join(re.findall(r"[a-z]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name))))


@cache
def is_code(name: str) -> bool:
    path = PurePosixPath(name.lower())
    return (
        path.suffix[1:] in CODE_SUFFIXES
        or path.name in PROJECT_FILES
        or bool(CODE_NAMES.fullmatch(name_words(path.stem)))
    )


def matches(rule: str, name: str) -> bool:
    """Tell whether a rule of stage.toml names this file, or a folder above it at any depth.

    A rule may have wildcards, any case, either kind of slash, and the path up to `documents_projet/`.
    """
    wanted = re.sub(r"^(?:.*/)?documents_projet/|^(?:\.?/)+|/+\*{0,2}$", "", fold(rule.strip()).replace("\\", "/"))
    path = f"/{fold(name)}/"
    return bool(wanted) and (f"/{wanted}/" in path or fnmatch(path, f"*/{wanted}/*"))


class StatedRoles:
    """The roles that the student gives to files in `[notes.roles]`."""

    def __init__(self, rules: dict[str, str]) -> None:
        self._rules = {}
        for rule, role in rules.items():
            if fold(role) not in list(FileRole):
                raise RapportError(f"Dans stage.toml, le rôle « {role} » est inconnu. Il y a : {', '.join(FileRole)}.")
            self._rules[rule] = FileRole(fold(role))

    def of(self, name: str) -> FileRole | None:
        """Return the role stated for a file, if any. The longest matching rule wins, as the most precise."""
        rule = max((rule for rule in self._rules if matches(rule, name)), key=len, default="")
        return self._rules.get(rule)

    def reach_into(self, folder: str) -> bool:
        """Tell whether a rule gives a role other than code to this folder, or to something inside it."""
        wanted = (rule for rule, role in self._rules.items() if role is not FileRole.CODE)
        return any(
            f"{fold(folder)}/" in f"{fold(rule)}/".replace("\\", "/") or matches(rule, folder) for rule in wanted
        )
