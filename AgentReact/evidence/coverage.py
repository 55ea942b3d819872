"""Which weeks, tools and subjects of the notes the report has not used."""

from dataclasses import dataclass

from AgentReact.check import Checker
from AgentReact.report.citations import claims, week_of
from AgentReact.report.kinds import Kind, kind_of
from RAG.language.text import fold, number_ranges, parse_ranges, stems, words

STRONG_MATCH = 0.45


@dataclass(frozen=True)
class Gaps:
    weeks: list[int]
    topics: list[str]

    def lines(self) -> list[str]:
        weeks = [f"Semaines non utilisées : {number_ranges(self.weeks)}"] if self.weeks else []
        return weeks + ([f"Outils et sujets absents : {', '.join(self.topics)}"] if self.topics else [])

    @property
    def names(self) -> list[str]:
        return [f"S{week}" for week in self.weeks] + self.topics


def find_gaps(markdown: str, checker: Checker) -> Gaps:
    notes = checker.sources.notes
    found = [claim for claim in claims(notes.mask(markdown)) if kind_of(claim.heading) != Kind.GLOSSARY]
    used: set[int] = set()
    for claim in found:
        cited = {week for key in claim.keys if (week := week_of(key)) is not None}
        case = checker.case(claim)
        # A long list of weeks after one sentence does not cover them: each must have something in it.
        used |= {week for week in cited if len(cited) <= 3 or len(case.terms & _terms_of(week, checker)) >= 3}
        if not cited and case.best and case.overlap >= STRONG_MATCH and len(case.terms & case.best.terms) >= 2:
            used.update(case.best.weeks)
    set_aside = [fold(item) for item in notes.stage.get("rapport", "ecartes")]
    used.update(week for item in set_aside if item.lstrip("semain ")[:1].isdecimal() for week in parse_ranges(item))
    text = " ".join(f"{claim.heading} {claim.text}" for claim in found)
    said = f" {' '.join(words(text))} | {' '.join(stems(text))} "
    topics = [
        topic.name
        for topic in notes.topics.recurring
        if f" {topic.key} " not in said and fold(topic.name) not in set_aside
    ]
    return Gaps([week for week in notes.journal.weeks if week not in used], topics)


def _terms_of(week: int, checker: Checker) -> frozenset[str]:
    source = checker.sources.by_key.get(f"S{week}")
    return source.terms if source else frozenset()
