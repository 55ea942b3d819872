"""Saying once that weeks have moved, and mending the citations if the student wants."""

from contextlib import suppress

from AgentReact.cli.invocation import Invocation
from AgentReact.evidence.shifts import Shifts
from AgentReact.report.plan.sections import read_plan, write_plan
from RAG.workspace.errors import RapportError

MOST_SHOWN = 6


def mend_citations(invocation: Invocation) -> None:
    Shifts(invocation.workspace).mend()
    invocation.terminal.say("Les citations suivent les nouveaux numéros ; /undo l'annule.")


def follow_shifts(invocation: Invocation, may_mend: bool = False) -> None:
    """The plan follows its notes by itself. The report is the student's, and waits for their word."""
    workspace, terminal = invocation.workspace, invocation.terminal
    shifts, moves = Shifts(workspace), dict[int, int]()
    with suppress(RapportError):  # A folder that is read-only can still be looked at.
        moves = shifts.notice(invocation.notes().journal)
    if moves and (plan := read_plan(workspace)):
        moved = (tuple(sorted({moves.get(week, week) for week in section.weeks})) for section in plan)
        write_plan(
            workspace, [section.model_copy(update={"weeks": weeks}) for section, weeks in zip(plan, moved, strict=True)]
        )
    if not moves or not shifts.mended_texts():
        return
    shown = ", ".join(f"{old} → {new}" for old, new in list(moves.items())[:MOST_SHOWN])
    shown += "…" if len(moves) > MOST_SHOWN else ""
    terminal.notice(f"Des semaines ont changé de numéro ({shown}), et le rapport cite les anciens.")
    if may_mend and (
        invocation.arguments.yes or (terminal.interactive and terminal.confirms("Corriger ses citations ?"))
    ):
        mend_citations(invocation)
    else:
        terminal.notice("« /renumeroter », dans la conversation, corrige ses citations.", "dim")
