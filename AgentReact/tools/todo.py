"""What the agent may note with no approval: its own tasks, and the student's exact words."""

from dataclasses import replace

from AgentReact.evidence.sources import complements
from AgentReact.report.citations import cite
from AgentReact.report.titles import title_key
from AgentReact.TodoElement import TodoElement
from AgentReact.tools.base import Effect, Injected, Need, Result, tool
from RAG.language.text import clip, sentences, words
from RAG.workspace.errors import BadInput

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
    return task


@tool(Effect.MEMO, None, Need.A_CHOICE)
def add_todo(call: Injected, name: str) -> Result:
    name = clip(name, LONGEST_NAME)
    if not name or title_key(name) in (title_key(task.name) for task in call.tasks):
        raise BadInput("cette tâche est vide, ou déjà dans la liste.")
    if sum(not task.section for task in call.tasks) >= MOST_TASKS:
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


@tool(Effect.MEMO, None, Need.A_CHOICE)
def keep_student_fact(call: Injected, quote: str) -> str:
    wanted = f" {' '.join(words(quote))} "
    # The whole sentence is kept: a piece of it could leave out a negation.
    whole = (piece for text in reversed(call.said) for piece in [*sentences(text), text])
    found = next((piece for piece in whole if wanted in f" {' '.join(words(piece))} "), None)
    if len(wanted.split()) < 3 or not found:
        raise BadInput("ce ne sont pas les mots exacts de l'étudiant : recopie sa phrase.")
    complements.add_complement(call.workspace, found)
    return f"Gardé : cite-le {cite([complements.KEY])}."
