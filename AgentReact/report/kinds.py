"""The kinds of section, and what each one gets: `sections.toml`, under the school's own rules."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from AgentReact.report.titles import bare_title, title_key
from RAG.language.text import fold
from RAG.workspace.errors import RapportError
from RAG.workspace.stage import SectionRules

# `Contexte du stage` is about the internship. `Contexte des alertes` has a subject of its own, so it is a mission.
OWN_SUBJECT = re.compile(
    r" (?:de |du |des |d')(?:l'|la |mon |ce )?+"
    r"(?!stage|accueil|entreprise|societe|rapport|termes|sigles|abreviations|acronymes)"
)
# `Présentation d'Airbus`
PRESENTS_A_NAME = re.compile(r"Pr[ée]sentation d(?:e |['’]|u groupe )[A-ZÉ]")


class Kind(StrEnum):
    """What a section of the report is for. The values are the tables of `sections.toml`."""

    THANKS = "remerciements"
    INTRODUCTION = "introduction"
    COMPANY = "entreprise"
    BACKGROUND = "cadre"
    MISSION = "mission"
    RESULTS = "resultats"
    MANAGEMENT = "conduite"
    DIFFICULTIES = "difficultes"
    SKILLS = "competences"
    RESPONSIBILITY = "rse"
    ASSESSMENT = "bilan"
    CONCLUSION = "conclusion"
    SUMMARY = "resume"
    ABSTRACT = "abstract"
    GLOSSARY = "glossaire"
    BIBLIOGRAPHY = "bibliographie"
    ANNEX = "annexes"
    STATEMENT = "declaration"


OPENING_KINDS = (Kind.THANKS, Kind.SUMMARY, Kind.ABSTRACT, Kind.INTRODUCTION)  # A report starts with one of these.


@dataclass(frozen=True)
class Spec:
    """How one kind of section is recognised, placed, written and checked."""

    kind: Kind
    guidance: str  # for the model that writes it
    titles: dict[str, str] = field(default_factory=dict)  # the usual one, by language
    recognised: str = "(?!)"  # how its title starts, for a part whose kind is not stored
    place: Literal["before", "after", ""] = ""  # the missions, in a usual plan
    numbered: bool = True
    unique: bool = False  # Writing another revises the one that exists.
    words: int = 0  # for a full journal; a mission's length follows its notes
    share: float = 0  # of the pages asked, if that is more
    has_fixed_length: bool = False
    is_illustrated: bool = False  # Its writer is told how to draw, and offered the student's pictures.
    questions: dict[str, str] = field(default_factory=dict)  # for the student, by their heading in complements.md
    probes: list[dict[str, Any]] = field(default_factory=list)  # asked of notes that lack it: see `interview.lacks`
    cues: str = "(?!)"  # the words of the paragraphs that suit it
    draws_on: list[str] = field(default_factory=lambda: ["cued"])  # paragraphs: see `dossier.PARAGRAPHS`
    recalls: list[str] = field(default_factory=lambda: ["complements"])  # the rest: see `dossier.RECALLS`
    checks: Literal["all", "terms", "none"] = "all"
    cites: bool = True  # A fact with no citation is pointed out.
    states_facts: bool = True

    @property
    def stands_apart(self) -> bool:
        """Whether this kind is unnumbered by default, as the thanks are, whatever the school's rules say."""
        return not SPECS[self.kind].numbered

    @property
    def in_body(self) -> bool:
        """Whether this kind lies between the introduction and the conclusion, both included."""
        return not self.stands_apart or self.kind in (Kind.INTRODUCTION, Kind.CONCLUSION)

    def count_cues(self, text: str) -> int:
        return len(re.findall(self.cues.replace("\n", ""), fold(text)))

    def under(self, rules: SectionRules) -> "Spec":
        """Return a copy with the school's rules applied."""
        return replace(
            self,
            titles=dict.fromkeys(("fr", "en"), rules.titre) if rules.titre else self.titles,
            words=rules.mots or self.words,
            has_fixed_length=bool(rules.mots),
            guidance=rules.consigne or self.guidance,
            questions=rules.questions if rules.has("questions") else self.questions,
            numbered=rules.numerotee if rules.has("numerotee") else self.numbered,
            checks=self.checks if rules.verification else "none",
            cites=rules.citations if rules.has("citations") else self.cites,
        )


Specs = dict[Kind, Spec]
SPECS: Specs = {
    Kind(name): Spec(Kind(name), **values)
    for name, values in tomllib.loads(Path(__file__).with_name("sections.toml").read_text(encoding="utf-8")).items()
}


def school_specs(rules: dict[str, SectionRules]) -> Specs:
    """Return the spec of every kind, with the `[parties.*]` rules of `stage.toml` applied."""
    if unknown := rules.keys() - SPECS.keys():
        raise RapportError(f"Dans stage.toml, [parties.{min(unknown)}] est inconnu. Il y a : {', '.join(Kind)}.")
    return {kind: spec.under(rules[kind]) if kind in rules else spec for kind, spec in SPECS.items()}


@lru_cache(maxsize=4096)
def guess_kind(title: str) -> Kind:
    """Guess a section's kind from its title."""
    folded = fold(bare_title(title))[:200]
    for spec in SPECS.values():
        opening = re.match(rf"(?:{''.join(spec.recognised.splitlines())})\b", folded)
        may_be_work = spec.kind in (Kind.COMPANY, Kind.DIFFICULTIES)
        if opening and not (may_be_work and OWN_SUBJECT.match(folded, opening.end())):
            return spec.kind
    return Kind.COMPANY if PRESENTS_A_NAME.match(bare_title(title)) else Kind.MISSION


@dataclass(frozen=True)
class Kinds:
    """The kind of each title of one report: as the plan stores it, as the school names it, or else guessed."""

    specs: Specs = field(default_factory=lambda: SPECS)
    stored: dict[str, Kind] = field(default_factory=dict)  # by `title_key`

    def of(self, title: str) -> Spec:
        key = title_key(title)
        named = (kind for kind, spec in self.specs.items() if key in map(title_key, spec.titles.values()))
        return self.specs[self.stored.get(key) or next(named, None) or guess_kind(title)]
