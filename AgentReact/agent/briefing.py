"""Where the work stands: the TODO list, and what a writer is told before each step."""

from functools import lru_cache, partial

from AgentReact.agent.context import Context
from AgentReact.evidence.coverage import unused_answers
from AgentReact.evidence.dossier import dossier, fact_sheet, intentions
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.citations import GAP
from AgentReact.report.figures.diagrams import can_draw
from AgentReact.report.plan.length import total
from AgentReact.report.titles import title_key
from AgentReact.state import State, request_of
from AgentReact.TodoElement import TodoElement
from AgentReact.writers.base import Turn
from RAG.language.text import clip, number_ranges


def tasks_of(state: State, snapshot: Snapshot) -> list[TodoElement]:
    """List the plan's sections, ticked when the report has them, then the tutors' comments and the other tasks."""
    left = {section.title for section in snapshot.remaining}
    sections = [TodoElement(section.title, section.title not in left, section=True) for section in snapshot.plan]
    comments = [
        TodoElement(one.task(snapshot.report), bool(one.answer), comment=one.number) for one in snapshot.comments
    ]
    return (
        sections + comments + [task for task in map(TodoElement.fromJSON, state.get("todo", [])) if task.is_the_agents]
    )


def mirrored_todo(state: State, snapshot: Snapshot) -> list[str]:
    return [task.toJSON() for task in tasks_of(state, snapshot)]


@lru_cache(maxsize=1)
def briefing(snapshot: Snapshot, tasks: tuple[TodoElement, ...], remarks: tuple[str, ...], room: int) -> str:
    journal, report = snapshot.notes.journal, snapshot.report
    lines = [f"Notes : semaines {number_ranges(journal.weeks) or 'non datées'}."]
    if journal.missing:
        lines.append(f"Semaines sans notes, à ne jamais combler : {number_ranges(journal.missing)}.")
    if snapshot.notes.facts:
        lines.append(f"Fiche du stage : {fact_sheet(snapshot)}")
    lines += intentions(snapshot)
    if not can_draw():
        lines.append("Cet ordinateur ne dessine pas le mermaid : remplace schémas et graphiques par des tableaux.")
    if remarks:
        lines.append("Raisons données par l'étudiant à ses refus : " + " ; ".join(remarks).replace("\n", " : "))
    pages = {one.title: f" ({one})" for one in snapshot.lengths}
    written = {title_key(part.title): part.label + pages.get(part.title, "") for part in report.top_parts}
    if pages:
        lines.append(f"Écrit : {total(snapshot.lengths, snapshot.notes.stage.rapport.pages)}.")
    if late := [f"({section.title} ; {one.question}) {one.text}" for section, one in unused_answers(snapshot)]:
        lines.append(clip(f"Réponses de l'étudiant [@complements] absentes du rapport : {' '.join(late)}", room // 3))
    lines.append("TODO :" if tasks else "TODO : vide, aucun plan n'est approuvé.")
    for task in (one for one in tasks if not one.comment):
        label = written.pop(title_key(task.name), "") if task.section else ""
        lines.append(f"[x] {label}" if label else str(task) if task.section else f"{task} (hors plan)")
    if written:
        lines.append(clip("Parties écrites hors plan : " + " ; ".join(written.values()), room // 3))
    if snapshot.open_comments:
        told = [f"[ ] {one.told(snapshot.report)}" for one in snapshot.open_comments]
        lines.append(prompt("replies/comments", count=len(told), comments=as_data("\n".join(told)[: room // 2])))
    if snapshot.remaining:
        lines += [
            f"\nProchaine partie : {snapshot.remaining[0].line()}",
            dossier(snapshot.remaining[0], snapshot, room),
        ]
    elif unfilled := [part.label for part in report.top_parts if GAP.search(report.body(part))]:
        lines.append(clip("Restent à compléter par l'étudiant : " + " ; ".join(unfilled), 400))
    return prompt("replies/briefing", situation="\n".join(lines))


def turn_of(state: State, snapshot: Snapshot, context: Context) -> Turn:
    request, tasks, remarks = request_of(state), tuple(tasks_of(state, snapshot)), tuple(state.get("remarks", []))
    return Turn(
        snapshot,
        state["messages"],
        briefing=partial(briefing, snapshot, tasks, remarks, context.window.result_room),
        request_id=request.id,
        defence=request.defence,
        is_unread=context.approves_all,
        wish=request.text,
        declined=tuple(request.declined),
        objections=request.objections,
        remarks=remarks,
        sent_back=request.sent_back,
        has_own_tasks=any(task.is_the_agents for task in tasks),
        has_added_parts=request.added_parts,
        was_told_of_gaps=request.reminded,
    )
