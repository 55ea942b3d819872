"""The approved plan: a file that the TODO list mirrors."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, field, replace

from AgentReact.report.kinds import Kind, bare_title, kind_of, title_key
from AgentReact.report.outline import Outline
from RAG.language.text import fold, number_ranges, parse_ranges
from RAG.weeks.journal import Journal
from RAG.workspace.errors import BadInput
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

WORDS_PER_PAGE = 350
# How much of the notes' length the missions get: by default, and at most. Beyond that, a writer pads.
USUAL_SHARE, GREATEST_SHARE = 0.5, 1.0
FRAME_WORDS = {
    Kind.THANKS: 80,
    Kind.INTRODUCTION: 220,
    Kind.COMPANY: 260,
    Kind.DIFFICULTIES: 300,
    Kind.SKILLS: 220,
    Kind.RESPONSIBILITY: 120,
    Kind.ASSESSMENT: 200,
    Kind.CONCLUSION: 200,
    Kind.SUMMARY: 130,
    Kind.ABSTRACT: 130,
}
FULL_JOURNAL_WORDS = 5_000


@dataclass(frozen=True)
class Section:
    title: str
    weeks: list[int] = field(default_factory=list, hash=False)
    subjects: list[str] = field(default_factory=list, hash=False)
    words: int = 0

    @property
    def kind(self) -> Kind:
        return kind_of(self.title)

    def line(self) -> str:
        weeks = f"semaines {number_ranges(self.weeks)}" if self.weeks else ""
        subjects = f"sujets : {' ; '.join(self.subjects)}" if self.subjects else ""
        return " | ".join(filter(None, [self.title, weeks, subjects, f"{self.words} mots" if self.words else ""]))


Plan = list[Section]


def plan_text(plan: Plan) -> str:
    return "\n".join(section.line() for section in plan)


def parse_plan(text: str) -> Plan:
    """The reverse of `plan_text`, for a plan that the student has edited."""
    plan = []
    for line in text.splitlines():
        title, *fields = (part.strip() for part in line.lstrip("-* ").split("|"))
        section = Section(bare_title(title))
        for value in fields:
            if length := re.fullmatch(r"(\d{1,5}) ?mots", value):
                section = replace(section, words=int(length[1]))
            elif re.match(r"(?:semaines? ?|s)?\d", fold(value)):
                section = replace(section, weeks=parse_ranges(value))
            elif value:
                subjects = re.sub(r"(?i)^sujets? ?:", "", value).split(";")
                section = replace(section, subjects=[subject.strip() for subject in subjects if subject.strip()])
        if section.title:
            plan.append(section)
    return plan


def validated(plan: Plan, journal: Journal) -> Plan:
    """With clean titles, and only the weeks that have notes."""
    plan = [
        replace(
            section,
            title=bare_title(section.title).replace("|", "/"),
            weeks=sorted(set(section.weeks) & journal.weeks.keys()),
        )
        for section in plan
    ]
    if not plan or not all(section.title for section in plan):
        raise BadInput("Un plan a au moins une partie, et chaque partie a un titre.")
    key, count = Counter(title_key(section.title) for section in plan).most_common(1)[0]
    if count > 1:
        raise BadInput(f"Deux parties du plan portent le même titre (« {key} ») : distinguez-les.")
    return plan


def sized(plan: Plan, material: dict[str, int], pages: int) -> Plan:
    """Give each section without a length one in proportion to its `material`, in words of notes."""
    total = sum(material.values()) or 1
    frame_scale = max(0.35, min(1.0, total / FULL_JOURNAL_WORDS))
    frame = {section.title: FRAME_WORDS.get(section.kind, 0) * frame_scale for section in plan}
    share = (pages * WORDS_PER_PAGE - sum(frame.values())) / total if pages else max(USUAL_SHARE, 1500 / total)
    share = max(0.05, min(GREATEST_SHARE, share))

    def length(section: Section) -> int:
        words = (
            max(40, share * material.get(section.title, 0)) if section.kind == Kind.MISSION else frame[section.title]
        )
        return section.words or int(round(words, -1))

    return [replace(section, words=length(section)) for section in plan]


def remaining(plan: Plan, outline: Outline) -> Plan:
    written = {
        title_key(part.title) for part in outline.parts if not part.parent or kind_of(part.title) == Kind.MISSION
    }
    return [section for section in plan if title_key(section.title) not in written]


def read_plan(workspace: Workspace) -> Plan:
    return [Section(**section) for section in read_json(workspace.data / "plan.json", [])]


def write_plan(workspace: Workspace, plan: Plan) -> None:
    write_json(workspace.data / "plan.json", [asdict(section) for section in plan])
