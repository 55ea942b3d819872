"""What the agent may note with no approval: its own tasks, and the student's exact words."""

from collections.abc import Iterator
from dataclasses import replace

from AgentReact.evidence.sources import complements
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.citations import cite
from AgentReact.report.titles import title_key
from AgentReact.TodoElement import TodoElement
from AgentReact.tools.base import Call, Effect, Injected, Need, Result, tool
from RAG.language.negation import is_negative
from RAG.language.text import clip, padded, sentences
from RAG.workspace.errors import BadInput
from RAG.workspace.stage import update_stage

MOST_TASKS = 30
LONGEST_NAME = 120


def _own(tasks: list[TodoElement], name: str) -> TodoElement:
    task = next((task for task in tasks if title_key(task.name) == title_key(clip(name, LONGEST_NAME))), None)
    if not task:
        raise BadInput(f"aucune tâche ne s'appelle « {name} ».")
    if task.section:
        raise BadInput(
            "c'est une partie du plan : elle se coche seule une fois acceptée, et seul propose_plan la retire."
        )
    if task.comment:
        raise BadInput("c'est un commentaire : answer_comment le coche.")
    return task


@tool(Effect.MEMO, None, Need.A_CHOICE)
def add_todo(call: Injected, name: str) -> Result:
    name = clip(name, LONGEST_NAME)
    if not name or title_key(name) in (title_key(task.name) for task in call.tasks):
        raise BadInput("cette tâche est vide, ou déjà dans la liste.")
    if sum(task.is_the_agents for task in call.tasks) >= MOST_TASKS:
        raise BadInput("la liste est pleine : retire d'abord une tâche.")
    return Result("Tâche ajoutée.", [*call.tasks, TodoElement(name)])


@tool(Effect.MEMO, None, Need.A_TASK)
def close_todo(call: Injected, name: str) -> Result:
    closed = _own(call.tasks, name)
    return Result("Tâche cochée.", [replace(task, done=True) if task == closed else task for task in call.tasks])


@tool(Effect.MEMO, None, Need.A_TASK)
def drop_todo(call: Injected, name: str) -> Result:
    dropped = _own(call.tasks, name)
    return Result("Tâche retirée.", [task for task in call.tasks if task != dropped])


def _pieces(text: str) -> Iterator[str]:
    """Yield its runs of whole sentences, the shortest first. What leads up to a colon may be an order, and no fact."""
    said = sentences(text)
    for run in (
        " ".join(said[at : at + size]) for size in range(1, len(said) + 1) for at in range(len(said) - size + 1)
    ):
        head, _, rest = run.partition(" : ")
        yield from [run] if is_negative(head) or len(sentences(head)) > 1 else [rest, run]


def _students_words(call: Call, quote: str, least: int) -> str:
    """Return whole sentences: a piece of one could leave out a negation."""
    wanted = padded(quote)
    holders = (text for text in reversed(call.said) if wanted in padded(text))
    found = next((piece for text in holders for piece in _pieces(text) if wanted in padded(piece)), None)
    if len(wanted.split()) < least or not found:
        raise BadInput("ce ne sont pas les mots exacts de l'étudiant : recopie sa phrase.")
    return found


@tool(Effect.MEMO, None, Need.A_CHOICE)
def keep_student_fact(call: Injected, quote: str) -> str:
    complements.add_complement(call.workspace, _students_words(call, quote, 3))
    return f"Gardé : cite-le {cite([complements.KEY])}."


@tool(Effect.MEMO, None, Need.A_CHOICE)
def keep_preference(call: Injected, quote: str) -> str:
    report, kept = call.snapshot.report, call.snapshot.notes.stage.rapport.preferences
    update_stage(
        call.workspace.stage, "rapport", "preferences", [*dict.fromkeys([*kept, _students_words(call, quote, 2)])]
    )
    if not report.parts:
        return prompt("replies/preference_kept")
    text = as_data(report.text) if len(report.text) <= call.room else "read_part donne chaque partie."
    return f"{prompt('replies/preference_kept')} {prompt('replies/apply_preference', report=text)}"
