"""The tools that change the plan or the report. Each prepares an action for the student to approve."""

import difflib
import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from AgentReact.evidence.allocation import word_count
from AgentReact.evidence.snapshot import Desk
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.report.citations import HEADING
from AgentReact.report.complements import ADDED, add_complement
from AgentReact.report.kinds import UNNUMBERED, Kind, bare_title, kind_of, title_key
from AgentReact.report.outline import Outline, Part, nested
from AgentReact.report.plan import Plan, Section, parse_plan, plan_text, sized, validated, write_plan
from AgentReact.report.store import Approval, Origin
from AgentReact.state import is_from_student
from AgentReact.tools.base import Action, Call
from RAG.language.terms import terms
from RAG.language.text import number_ranges, sentences, words
from RAG.workspace.errors import BadInput

ONE_OF_A_KIND = {Kind.THANKS, Kind.CONCLUSION, Kind.SUMMARY, Kind.ABSTRACT}
TITLES = {"fr": "Rapport de stage", "en": "Internship report"}


def _diff(before: str, after: str) -> str:
    lines = difflib.unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm="")
    return "\n".join("…" if line.startswith("@@") else line for line in list(lines)[3:])


def _existing(outline: Outline, title: str, parent: Part | None, desk: Desk) -> Part | None:
    # The model knows a title as it reads it, masked.
    title = next((part.title for part in outline.parts if desk.notes.mask(part.title) == title != part.title), title)
    kind = kind_of(title)
    if parent:
        return outline.find(title, [part for part in outline.parts if part.parent is parent])
    is_planned = title_key(title) in (title_key(section.title) for section in desk.plan)
    if found := outline.find(title, outline.top_parts):
        return found
    if kind in ONE_OF_A_KIND and not is_planned:
        return outline.of_kind(kind)
    # A mission's own `Difficultés` or `Conclusion` is not the report's.
    return None if kind in UNNUMBERED or (is_planned and kind != Kind.MISSION) else outline.find(title)


def _takes_in_subsections(outline: Outline, part: Part, text: str) -> bool:
    """Whether `text` is the whole part, or only what stands before its subsections."""
    own = terms("\n".join(outline.lines[part.start : part.own_end]))
    below = terms("\n".join(outline.lines[part.own_end : part.end])) - own
    return bool(Outline(f"## _\n{text}").parts[1:]) or len(terms(text) & below) > len(terms(text)) / 3


def _successor(outline: Outline, title: str, plan: Plan) -> Part | None:
    """The written part that a new one goes before: the next in the plan or, without one, the closing parts."""
    keys = [title_key(section.title) for section in plan]
    if title_key(title) in keys:
        later = keys[keys.index(title_key(title)) + 1 :]
        return next((part for part in outline.top_parts if title_key(part.title) in later), None)
    if kind_of(title) in UNNUMBERED:
        is_opening = kind_of(title) in (Kind.THANKS, Kind.INTRODUCTION)
        return next((part for part in outline.top_parts if is_opening and kind_of(part.title) != Kind.THANKS), None)
    return next((part for part in outline.top_parts if kind_of(part.title) == Kind.CONCLUSION), None)


def append_part_to_report(call: Call, title: str, content: str, parent: str = "") -> Action:
    desk = call.context.desk
    outline, plan = desk.report.read(), desk.plan
    first, _, rest = content.strip().partition("\n")
    if not bare_title(title) or not content.strip():
        raise BadInput("une partie a un titre et un texte.")
    under = outline.require(parent) if parent.strip() else None
    part = _existing(outline, title, under, desk)
    if not part and re.fullmatch(r"(?i)(partie )?[\d.]+", title.strip()):
        outline.require(title)
    name = part.title if part else bare_title(title)
    if (heading := HEADING.match(first)) and title_key(heading[2]) == title_key(name):
        content = rest
    if not outline.text.strip():
        outline = Outline(f"# {TITLES[desk.language]}\n")
    text = "\n".join(nested(content, part.level if part else under.level + 1 if under else outline.top_level))

    def written(approved: str) -> str:
        if part:
            return outline.replaced(part, approved, whole=_takes_in_subsections(outline, part, text))
        return outline.inserted(name, approved, under, None if under else _successor(outline, name, plan))

    def run(approved: str, approval: Approval) -> str:
        top = part or under
        desk.report.apply(
            call.key, written(approved), Origin(top.top.title if top else name, call.context.writer.name, approval)
        )
        before = f", contre {len(outline.body(part).split())} avant" if part else ""
        return f"« {name} » est {'révisée' if part else 'écrite'} ({len(approved.split())} mots{before})."

    if part and written(text) == outline.text:
        raise BadInput(f"« {name} » a déjà exactement ce texte.")
    label = (
        f"Réviser « {part.label} »" if part else f"Ajouter « {name} »" + (f" dans « {under.label} »" if under else "")
    )
    if part and desk.notes.mask(outline.body(part)) != outline.body(part):
        label += " (une donnée sensible y sera masquée : /autoriser la garde)"
    payload = InterruptPayload("approval", label, text=text, diff=_diff(outline.text, written(text)) if part else "")
    return Action(payload, run, name, outline.body(part) if part else "", is_draft=True)


def move_part(call: Call, title: str, where: Literal["before", "after", "inside"], target: str) -> Action:
    desk = call.context.desk
    outline = desk.report.read()
    part, other = outline.require(title), outline.require(target)
    moved = Outline(outline.moved(part, other, where))

    def run(approved: str, approval: Approval) -> str:
        desk.report.apply(call.key, moved.text)
        return f"« {part.title} » est déplacée."

    def contents(of: Outline) -> str:
        return "\n".join("  " * (one.level - of.top_level) + one.title for one in of.parts)

    link = {"before": "avant", "after": "après", "inside": "dans"}[where]
    label = f"Déplacer « {part.label} » {link} « {other.label} »"
    return Action(
        InterruptPayload("approval", label, diff=_diff(contents(outline), contents(moved))),
        run,
        base=part.title + other.title,
    )


def remove_part(call: Call, title: str) -> Action:
    desk = call.context.desk
    outline = desk.report.read()
    part = outline.require(title)

    def run(approved: str, approval: Approval) -> str:
        if plan := desk.plan:
            write_plan(
                desk.workspace,
                [section for section in plan if part.parent or title_key(section.title) != title_key(part.title)],
            )
        desk.report.apply(call.key, outline.removed(part))
        return f"« {part.title} » est retirée."

    payload = InterruptPayload("approval", f"Retirer « {part.label} »", diff=_diff(outline.text, outline.removed(part)))
    return Action(payload, run, part.title, outline.body(part))


class PlannedSection(BaseModel):
    title: str
    weeks: list[int] = []
    subjects: list[str] = []


def _completed(plan: Plan, desk: Desk) -> Plan:
    plan = validated(plan, desk.notes.journal)
    material = {title: word_count(group) for title, group in desk.material.allocate(plan).items()}
    return sized(plan, material, desk.notes.stage.get("rapport", "pages"))


def propose_plan(call: Call, sections: Sequence[PlannedSection]) -> Action:
    desk = call.context.desk
    tidy = [
        Section(one.title, one.weeks, [" ".join(subject.replace("|", " ").split()) for subject in one.subjects])
        for one in sections
    ]
    plan = _completed(tidy, desk)

    def run(approved: str, approval: Approval) -> str:
        write_plan(desk.workspace, _completed(parse_plan(approved), desk))
        return "Le plan remplit la TODO."

    unused = desk.notes.journal.weeks.keys() - {week for section in plan for week in section.weeks}
    label = f"Plan proposé, environ {sum(section.words for section in plan)} mots"
    label += f" (semaines sans partie : {number_ranges(unused)})" if unused else ""
    return Action(InterruptPayload("approval", label, text=plan_text(plan)), run)


def keep_student_fact(call: Call, quote: str) -> str:
    """No approval is needed, since it can only keep what the student typed."""
    said = [message.text for message in call.state["messages"] if is_from_student(message)] + call.state.get(
        "remarks", []
    )
    wanted = f" {' '.join(words(quote))} "
    # The whole sentence is kept: a piece of it could leave out a negation.
    whole = (piece for text in reversed(said) for piece in [*sentences(text), text])
    found = next((piece for piece in whole if wanted in f" {' '.join(words(piece))} "), None)
    if len(wanted.split()) < 3 or not found:
        raise BadInput("ce ne sont pas les mots exacts de l'étudiant : recopie sa phrase.")
    add_complement(call.context.desk.workspace, ADDED, found)
    return "Gardé : cite-le [@complements]."
