"""Where the work stands: the TODO list, and what a writer is told before each step."""

from functools import lru_cache

from langchain.messages import AnyMessage

from AgentReact.agent.context import Context
from AgentReact.evidence.assignment import brief, next_sections
from AgentReact.evidence.coverage import unused_answers
from AgentReact.evidence.dossier import dossier
from AgentReact.evidence.material import fact_sheet, intentions, sources_and_report
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.interview.tutor import questions_task
from AgentReact.models.messages import APPLIED, EXAMINER, last_request, outcome_of
from AgentReact.prompts.skills import PLAN_SKILL, skill_text
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.citations import GAP
from AgentReact.report.figures.diagrams import can_draw
from AgentReact.report.pages import Pages
from AgentReact.report.titles import title_key
from AgentReact.state import State, request_of
from AgentReact.TodoElement import TodoElement
from AgentReact.tools.editing import edit_part
from AgentReact.tools.layout import set_layout
from AgentReact.writers.base import Turn
from RAG.language.text import clip, number_ranges

LONGEST_GAP_LIST = 400  # characters


def tasks_of(state: State, snapshot: Snapshot) -> list[TodoElement]:
    """List the plan's sections, ticked when the report has them, then the tutors' comments and the agent's tasks."""
    unwritten = {section.title for section in snapshot.remaining}
    sections = [TodoElement(section.title, section.title not in unwritten, section=True) for section in snapshot.plan]
    comments = [
        TodoElement(comment.task(snapshot.report), bool(comment.answer), comment=comment.number)
        for comment in snapshot.comments
    ]
    agent_tasks = [task for task in map(TodoElement.fromJSON, state.get("todo", [])) if task.is_the_agents]
    return sections + comments + agent_tasks


def mirrored_todo(state: State, snapshot: Snapshot) -> list[str]:
    """Return the up-to-date tasks as the state's `todo` stores them."""
    return [task.toJSON() for task in tasks_of(state, snapshot)]


@lru_cache(maxsize=1)
def briefing(
    snapshot: Snapshot,
    pages: Pages | None,
    tasks: tuple[TodoElement, ...],
    remarks: tuple[str, ...],
    room: int,
    has_all_sources: bool,
    has_an_interview: bool,
) -> str:
    """Tell the writer where the work stands and what comes next. `room`, in characters, bounds the long items.

    A report has `pages` only once it is whole: until then, its parts are measured in words.
    """
    journal, report = snapshot.notes.journal, snapshot.report
    lines = [f"Notes : semaines {number_ranges(journal.weeks) or 'non datées'}."]
    if journal.missing:
        lines.append(f"Semaines sans notes, à ne jamais combler : {number_ranges(journal.missing)}.")
    if snapshot.notes.facts and not has_all_sources:
        lines.append(f"Fiche du stage : {fact_sheet(snapshot)}")
    lines += intentions(snapshot)
    if not can_draw():
        lines.append("Cet ordinateur ne dessine pas le mermaid : remplace schémas et graphiques par des tableaux.")
    if remarks:
        lines.append(
            "Raisons de ses refus, qui ne valent ailleurs que si elles sont générales : "
            + " ; ".join(remarks).replace("\n", " : ")
        )
    sizes = {
        length.title: f" ({length}{f', {pages.of(length.title)}' if pages else ''})" for length in snapshot.lengths
    }
    written = {title_key(part.title): part.label + sizes.get(part.title, "") for part in report.top_parts}
    if pages:
        lines.append(f"Le PDF fait {pages}.")
    if pages and pages.faults:
        faults = snapshot.notes.mask(clip(" ".join(pages.faults), room // 3))
        lines.append(prompt("replies/page_faults", faults=as_data(faults)))
    late = [
        f"({section.title} ; {answer.question or answer.topic}) {'' if has_all_sources else answer.text}"
        for section, answer in unused_answers(snapshot)
    ]
    if late:
        lines.append(clip(f"Réponses de l'étudiant [@complements] absentes du rapport : {' '.join(late)}", room // 3))
    lines.append("TODO :" if tasks else "TODO : vide, aucun plan n'est approuvé.")
    for task in tasks:
        if task.is_the_agents:
            lines.append(f"{task} (hors plan)")
        elif not task.comment:
            label = written.pop(title_key(task.name), "")
            lines.append(f"[x] {label}" if label else str(task))
    if written:
        lines.append(clip("Parties écrites hors plan : " + " ; ".join(written.values()), room // 3))
    if snapshot.open_comments:
        items = [f"[ ] {comment.told(report)}" for comment in snapshot.open_comments]
        lines.append(prompt("replies/comments", count=len(items), comments=as_data("\n".join(items)[: room // 2])))
    if not snapshot.plan and not report.parts:
        lines.append(f"\n{skill_text(PLAN_SKILL)}" if has_all_sources else "Avant le plan, lis le skill Creation_plan.")
        if has_all_sources and has_an_interview:
            lines += ["", prompt("interview/with_the_plan", aim=questions_task(snapshot))]
    elif snapshot.remaining and has_all_sources:
        briefs = [
            f"- « {section.title} » : {brief(section, snapshot)}" for section in next_sections(snapshot.remaining)
        ]
        lines += ["", prompt("replies/write_next", briefs="\n".join(briefs))]
    elif snapshot.remaining:
        next_section = snapshot.remaining[0]
        lines += [f"\nProchaine partie : {next_section.line()}", dossier(next_section, snapshot, room)]
    elif unfilled := [part.label for part in report.top_parts if GAP.search(report.body(part))]:
        lines.append(clip("Restent à compléter par l'étudiant : " + " ; ".join(unfilled), LONGEST_GAP_LIST))
    return prompt("replies/briefing", situation="\n".join(lines))


def _has_only_edits_since_the_examiner(history: list[AnyMessage]) -> bool:
    """Tell whether the examiner has read the report in this request, and no part was since written or moved."""
    for message in reversed(history[last_request(history) :]):
        if message.name == EXAMINER:
            return True
        if outcome_of(message) in APPLIED and message.name not in (edit_part.name, set_layout.name):
            return False
    return False


def turn_of(state: State, snapshot: Snapshot, context: Context) -> Turn:
    """Gather what the writer needs to choose its next step."""
    request = request_of(state)
    tasks = tuple(tasks_of(state, snapshot))
    remarks = tuple(state.get("remarks", []))
    window = context.window

    def sources() -> str:
        current, examiner = sources_and_report(snapshot, window.whole_room), context.team().examiner
        if current and examiner and _has_only_edits_since_the_examiner(state["messages"]):
            return examiner.last_read or current  # The conversation tells the edits, and the start stays cached.
        return current

    def told() -> str:
        pages = None if snapshot.is_unfinished else context.pages()
        has_an_interview = context.interactive and bool(context.team().tutor)
        return briefing(snapshot, pages, tasks, remarks, window.result_room, bool(sources()), has_an_interview)

    return Turn(
        snapshot,
        state["messages"],
        sources=sources,
        briefing=told,
        pages=context.pages,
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
