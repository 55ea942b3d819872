"""What a message asks for, when code chooses the steps, and the revisions that such an order comes to."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pydantic import BaseModel

from AgentReact.evidence.coverage import unused_answers
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.prompts.templates import prompt
from AgentReact.report.kinds import Kind
from AgentReact.report.layout import Layout
from AgentReact.report.outline import Part
from AgentReact.report.pages import Pages
from AgentReact.report.plan.sections import Plan
from AgentReact.report.slides import Redo
from AgentReact.report.titles import title_key
from AgentReact.tools.parts import Place
from AgentReact.writers.revising import Revision, RevisionKind


class Action(StrEnum):
    """What a message can ask for. `prompts/guided.md` explains each action to the model."""

    WRITE = auto()
    REPLAN = auto()
    SHORTEN = auto()
    EXPAND = auto()
    REVISE = auto()
    EDIT = auto()
    ADD_WEEKS = auto()
    ADD_ANSWERS = auto()
    NEW_PART = auto()
    PREFERENCE = auto()
    REMOVE = auto()
    MOVE = auto()
    READ = auto()
    SEARCH = auto()
    COMMENTS = auto()
    DEFENCE = auto()
    LAYOUT = auto()
    UNKNOWN = auto()


class Edit(BaseModel):
    """A few words of a part, and what takes their place."""

    part: str | int
    old: str = ""
    new: str = ""
    whole: bool = False  # `new` is the whole part.


class Order(BaseModel):
    """What a message asks for, as data."""

    action: Action
    parts: list[str | int] = []  # by number or by title; for a move, the part and then its target
    weeks: list[int] = []
    edits: list[Edit] = []
    place: Place = "before"
    minutes: int = 0
    redo: Redo = "nothing"
    pages: int = 0
    settings: list[str] = []  # of the layout, as `taille = 11`
    changes_slides: bool = False  # The message is an instruction for the slides.


CHANGES = {Action.SHORTEN: RevisionKind.SHORTEN, Action.EXPAND: RevisionKind.EXPAND, Action.REVISE: RevisionKind.OTHER}


def adding_weeks(weeks: list[int], instruction: str, snapshot: Snapshot) -> list[Revision]:
    """List the revisions that add each week to its written mission, or else to the mission nearest in time."""
    written = {title_key(part.title): part for part in snapshot.report.top_parts}
    missions = [
        section for section in snapshot.plan if section.kind == Kind.MISSION and title_key(section.title) in written
    ]
    if not missions:
        return []
    weeks_by_part: dict[Part, list[int]] = {}
    for week in weeks:
        nearest = min(missions, key=lambda mission: min((abs(week - planned) for planned in mission.weeks), default=1))
        weeks_by_part.setdefault(written[title_key(nearest.title)], []).append(week)
    return [
        Revision(part.name, snapshot.report.body(part), instruction, RevisionKind.EXPAND, tuple(added))
        for part, added in weeks_by_part.items()
    ]


def shortening(pages: Pages, snapshot: Snapshot) -> list[Revision]:
    """List the revisions that take the pages in excess out of the longest parts, a third of each at most."""
    to_cut = pages.excess * Layout().under(snapshot.notes.stage.export).words_per_page
    revisions = []
    for length in sorted(snapshot.lengths, key=lambda length: -length.words):
        if to_cut <= 0:
            break
        cut = min(to_cut, length.words / 3)
        part, instruction = (
            snapshot.report.require(length.title),
            prompt("replies/shorten_to", words=int(round(length.words - cut, -1))),
        )
        revisions.append(Revision(part.name, snapshot.report.body(part), instruction, RevisionKind.SHORTEN))
        to_cut -= cut
    return revisions


def lengthening(pages: Pages, snapshot: Snapshot) -> list[Revision]:
    """List the revisions that bring the parts that are far below their aim to it, if pages are lacking."""
    revisions = []
    for length in (length for length in snapshot.lengths if length.is_far_below and pages.excess < 0):
        part, instruction = snapshot.report.require(length.title), prompt("replies/expand_to", words=length.aim_words)
        revisions.append(Revision(part.name, snapshot.report.body(part), instruction, RevisionKind.EXPAND))
    return revisions


def _parts_to_revise(order: Order, snapshot: Snapshot) -> list[Part]:
    report = snapshot.report
    if order.action is Action.ADD_ANSWERS:
        parts = list(filter(None, (report.find(section.title) for section, _ in unused_answers(snapshot))))
    elif order.action is Action.PREFERENCE:
        parts = [part for part in report.top_parts if part.spec.in_body or part.kind in (Kind.THANKS, Kind.SUMMARY)]
    else:
        parts = [report.require(str(name)) for name in order.parts]
    return [part for part in dict.fromkeys(parts) if part.parent not in parts]


def revisions_for(order: Order, message: str, snapshot: Snapshot) -> list[Revision]:
    """List the revisions that carry out the order. Raise `BadInput` if it names a part that the report lacks."""
    if order.action is Action.ADD_WEEKS:
        return adding_weeks(order.weeks, message, snapshot)
    if order.action is Action.NEW_PART:
        return [Revision(str(title), "", message, weeks=tuple(order.weeks), is_new=True) for title in order.parts]
    change = CHANGES.get(order.action, RevisionKind.OTHER)
    if order.action is Action.ADD_ANSWERS:
        change, message = RevisionKind.ADD_ANSWERS, prompt("replies/add_answers")
    return [
        Revision(part.name, snapshot.report.body(part), message, change, tuple(order.weeks))
        for part in _parts_to_revise(order, snapshot)
    ]


@dataclass(frozen=True)
class ProposedPlan:
    """A drafter's plan. Its sections have a length only where the student asked for one."""

    sections: Plan
    problem: str = ""
    pages: int = 0  # if the student asked for that many
