"""The approved plan: a file that the TODO list mirrors."""

import re
from collections import Counter
from typing import Any

from pydantic import BaseModel, Field

from AgentReact.report.kinds import Kind, Kinds, Specs, guess_kind
from AgentReact.report.outline import Outline
from AgentReact.report.titles import bare_title, title_key
from RAG.language.text import fold, number_ranges, parse_ranges
from RAG.workspace.errors import BadInput
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

PROBLEM = re.compile(r"(?im)^[^\w\n]*probl[ée]matique[^\w\n]*:[* ]*([^|\n]*)$")


class Section(BaseModel, frozen=True):
    title: str
    kind: Kind = Field(default_factory=lambda values: guess_kind(values["title"]))
    weeks: tuple[int, ...] = ()
    subjects: tuple[str, ...] = ()
    words: int = 0
    takes: tuple[str, ...] = Field(default=(), exclude=True)  # the written parts that move into it, once approved

    def line(self) -> str:
        """Spell the section as a line that the student can edit, such as `Titre | semaines 1-3 | 800 mots`."""
        kind = f"type : {self.kind}" if self.kind != guess_kind(self.title) else ""
        weeks = f"semaines {number_ranges(self.weeks)}" if self.weeks else ""
        subjects = f"sujets : {' ; '.join(self.subjects)}" if self.subjects else ""
        takes = f"reprend : {' ; '.join(self.takes)}" if self.takes else ""
        length = f"{self.words} mots" if self.words else ""
        return " | ".join(filter(None, [self.title, kind, weeks, subjects, length, takes]))


Plan = list[Section]


def plan_text(plan: Plan, problem: str) -> str:
    """Spell the plan for the student to edit: its problem statement, then a line for each section."""
    opening = [f"Problématique : {problem}", ""] if problem else []
    return "\n".join(opening + [section.line() for section in plan])


def problem_in(text: str) -> str:
    """Return the problem statement of a plan's text, or an empty string."""
    return match[1].strip() if (match := PROBLEM.search(text)) else ""


def _parse_field(text: str) -> dict[str, Any]:
    """Read one field of a section's line, such as `800 mots`, as keyword arguments for `Section`."""
    if length := re.fullmatch(r"(\d\d? ?\d{0,3}) ?mots", fold(text)):
        return {"words": int(length[1].replace(" ", ""))}
    before, colon, value = text.partition(":")
    label = fold(before).strip() if colon else ""
    if label == "type":
        kind = fold(value).strip()
        if kind not in list(Kind):
            raise BadInput(f"« {text} » est inconnu. Les types sont : {', '.join(Kind)}.")
        return {"kind": kind}
    if label == "reprend":
        return {"takes": tuple(filter(None, map(str.strip, value.split(" ; "))))}
    if re.match(r"(?:semaines? ?|s)\d|\d(?:[\d\s,;.–as-]|et)*$", fold(text)):
        return {"weeks": parse_ranges(text)}
    subjects = value if label in ("sujet", "sujets") else text
    return {"subjects": tuple(filter(None, map(str.strip, subjects.split(";"))))}


def parse_plan(text: str, kinds: Kinds | None = None) -> Plan:
    """Read back what `plan_text` wrote, once the student has edited it."""
    plan = []
    for line in PROBLEM.sub("", text).splitlines():
        title, *fields = (part.strip() for part in line.lstrip("-* ").split("|"))
        values: dict[str, Any] = {}
        for field in filter(None, fields):
            values |= _parse_field(field)
        values.setdefault("kind", (kinds or Kinds()).of(title).kind)
        if bare_title(title):
            plan.append(Section(title=bare_title(title), **values))
    return validated(plan)


def validated(plan: Plan) -> Plan:
    """Return the plan, or raise `BadInput` if it is empty or a title is missing or repeated."""
    if not plan or not all(section.title for section in plan):
        raise BadInput("Un plan a au moins une partie, et chaque partie a un titre.")
    key, count = Counter(title_key(section.title) for section in plan).most_common(1)[0]
    if count > 1:
        raise BadInput(f"Deux parties du plan portent le même titre (« {key} ») : distinguez-les.")
    return plan


def kinds_in(plan: Plan, specs: Specs) -> Kinds:
    return Kinds(specs, {title_key(section.title): section.kind for section in plan})


def remaining(plan: Plan, outline: Outline) -> Plan:
    """Return the sections that are not written yet.

    A mission counts at any depth. Other sections count only at the top: a mission's `Conclusion` is not the report's.
    """
    top_titles = {title_key(part.title) for part in outline.top_parts}
    all_titles = {title_key(part.title) for part in outline.parts}

    def is_written(section: Section) -> bool:
        return title_key(section.title) in (all_titles if section.kind == Kind.MISSION else top_titles)

    return [section for section in plan if not is_written(section)]


def read_plan(workspace: Workspace) -> Plan:
    return read_json(workspace.data / "plan.json", Plan)


def write_plan(workspace: Workspace, plan: Plan) -> None:
    write_json(workspace.data / "plan.json", plan)
