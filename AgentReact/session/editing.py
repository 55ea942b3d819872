"""The student's own small changes: undoing, renumbering citations, and noting facts and choices."""

import re
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from AgentReact.evidence.coverage import find_gaps
from AgentReact.evidence.shifts import Shifts
from AgentReact.evidence.sources.complements import add_complement
from AgentReact.report.plan.sections import read_plan, write_plan
from AgentReact.report.store import ReportStore, Undone
from AgentReact.report.works import with_work_described
from AgentReact.session.session import Session
from RAG.language.text import parse_ranges
from RAG.workspace.errors import BadInput, RapportError
from RAG.workspace.stage import update_stage

MOST_MOVES_SHOWN = 6
NUMBERS = re.compile(r"\d[\d, -]*")  # `29`, `3, 5-8`


@dataclass(frozen=True)
class UndoResult:
    steps: list[Undone]
    left: int  # other changes of the same request


def undo(session: Session, whole_request: bool = False) -> UndoResult:
    """Take back the last change, or all that its request changed."""
    store = ReportStore(session.workspace)
    steps = [store.undo()]
    request, left = store.last_request()
    if request != steps[0].request:
        return UndoResult(steps, 0)
    if whole_request:
        return UndoResult(steps + [store.undo() for _ in range(left)], 0)
    return UndoResult(steps, left)


def note_a_fact(session: Session, text: str) -> None:
    add_complement(session.workspace, text)


def _add_to_a_list(session: Session, table: str, key: str, items: list[str], effect: Callable[[], object]) -> list[str]:
    """Add each item to a list of `stage.toml`, and keep it only if it changes the `effect`. Return those kept."""
    kept = []
    for item in items:
        listed, before = getattr(getattr(session.notes().stage, table), key), effect()
        update_stage(session.workspace.stage, table, key, [*listed, item])
        if effect() != before:
            kept.append(item)
        else:
            update_stage(session.workspace.stage, table, key, listed)
    return kept


def _items(typed: str) -> list[str]:
    return list(filter(None, map(str.strip, typed.split(";"))))


def _key_of_entry(session: Session, number: int) -> str:
    works = session.pages().works
    if not 1 <= number <= len(works):
        raise BadInput(f"La bibliographie n'a pas de n° {number} (entrées : {len(works)}) : rien n'a changé.")
    return works[number - 1]


def set_aside_gaps(session: Session, typed: str) -> tuple[list[str], list[str]]:
    """Set aside weeks, subjects, readings, or entries of the bibliography by their numbers.

    Return the items that were set aside, and those that name nothing.
    """
    items = []
    for item in _items(typed):
        numbers = parse_ranges(item) if NUMBERS.fullmatch(item) else []
        items += [_key_of_entry(session, number) for number in numbers] or [item]

    def pointed_out() -> object:
        snapshot = session.snapshot()
        readings = [source.key for source in snapshot.corpus.distinct if source.reference]
        return find_gaps(snapshot.report, snapshot.corpus), readings, session.pages().works

    kept = _add_to_a_list(session, "rapport", "ecartes", items, pointed_out)
    return kept, [item for item in items if item not in kept]


def allow_terms(session: Session, typed: str) -> tuple[list[str], list[str]]:
    """Stop masking these values. Return those that were let through, and those that no mask of ours hides."""
    items = _items(typed)

    def masked() -> object:
        mask = session.snapshot().notes.mask
        return list(map(mask, items)), set(mask.masked)

    kept = _add_to_a_list(session, "confidentialite", "autorises", items, masked)
    return kept, [item for item in items if item not in kept]


def describe_work(session: Session, number: int, text: str) -> None:
    """Word an entry of the bibliography, as one step of the report's history."""
    store = ReportStore(session.workspace)
    store.apply(uuid.uuid4().hex, with_work_described(store.read(), _key_of_entry(session, number), text))


def renumber_citations(session: Session) -> None:
    Shifts(session.workspace).mend()
    session.say("Les citations suivent les nouveaux numéros ; /undo l'annule.")


def follow_shifts(session: Session, may_mend: bool = False) -> None:
    """If weeks have changed their numbers, move the plan along, and offer to mend the report's citations."""
    shifts, moves = Shifts(session.workspace), dict[int, int]()
    with suppress(RapportError):  # A folder that is read-only can still be looked at.
        moves = shifts.notice(session.notes().journal)
    if not moves:
        return
    if plan := read_plan(session.workspace):
        for index, section in enumerate(plan):
            weeks = tuple(sorted({moves.get(week, week) for week in section.weeks}))
            plan[index] = section.model_copy(update={"weeks": weeks})
        write_plan(session.workspace, plan)
    if not shifts.mended_texts():
        return
    shown = ", ".join(f"{old} → {new}" for old, new in list(moves.items())[:MOST_MOVES_SHOWN])
    more = "…" if len(moves) > MOST_MOVES_SHOWN else ""
    session.notice(f"Des semaines ont changé de numéro ({shown}{more}), et le rapport cite les anciens.")
    is_wanted = session.options.approves_all
    if may_mend and session.is_attended:
        is_wanted = session.confirms("Corriger ses citations ?")
    if may_mend and is_wanted:
        renumber_citations(session)
    else:
        session.notice("« /renumeroter », dans la conversation, corrige ses citations.", "aside")
