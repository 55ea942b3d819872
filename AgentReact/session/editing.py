"""The student's own small changes: undoing, renumbering citations, and noting facts and choices."""

from contextlib import suppress
from dataclasses import dataclass

from AgentReact.evidence.shifts import Shifts
from AgentReact.evidence.sources.complements import add_complement
from AgentReact.report.plan.sections import read_plan, write_plan
from AgentReact.report.store import ReportStore, Undone
from AgentReact.session.session import Session
from RAG.workspace.errors import RapportError
from RAG.workspace.stage import update_stage

MOST_MOVES_SHOWN = 6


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


def _add_to_a_list(session: Session, table: str, key: str, typed: str) -> None:
    listed = getattr(getattr(session.notes().stage, table), key)
    added = filter(None, map(str.strip, typed.split(";")))
    update_stage(session.workspace.stage, table, key, list(dict.fromkeys([*listed, *added])))


def set_aside_gaps(session: Session, typed: str) -> None:
    """Stop pointing out these weeks, subjects or readings, which are separated by semicolons."""
    _add_to_a_list(session, "rapport", "ecartes", typed)


def allow_terms(session: Session, typed: str) -> None:
    """Stop masking these values, which are separated by semicolons."""
    _add_to_a_list(session, "confidentialite", "autorises", typed)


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
