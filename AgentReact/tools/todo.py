"""The TODO tools. They reach only the tasks that the model added: the plan's are mirrored from its file."""

from dataclasses import replace

from AgentReact.agent.briefing import mirrored_todo
from AgentReact.report.kinds import title_key
from AgentReact.TodoElement import TodoElement
from AgentReact.tools.base import Call
from RAG.language.text import clip
from RAG.workspace.errors import BadInput

MOST_TASKS = 30


def _tasks(call: Call) -> list[TodoElement]:
    return [TodoElement.fromJSON(task) for task in mirrored_todo(call.state, call.context.desk)]


def _own(call: Call, name: str) -> TodoElement:
    task = next((task for task in _tasks(call) if title_key(task.name) == title_key(clip(name, 120))), None)
    if not task:
        raise BadInput(f"aucune tâche ne s'appelle « {name} ».")
    if task.section:
        raise BadInput(
            "c'est une partie du plan : elle se coche seule une fois acceptée, et seul propose_plan la retire."
        )
    return task


def _save(call: Call, tasks: list[TodoElement]) -> None:
    call.update["todo"] = [task.toJSON() for task in tasks]


def add_todo(call: Call, name: str) -> str:
    tasks, name = _tasks(call), clip(name, 120)
    if not name or title_key(name) in (title_key(task.name) for task in tasks):
        raise BadInput("cette tâche est vide, ou déjà dans la liste.")
    if sum(not task.section for task in tasks) >= MOST_TASKS:
        raise BadInput("la liste est pleine : retire d'abord une tâche.")
    _save(call, [*tasks, TodoElement(name)])
    return "Tâche ajoutée."


def close_todo(call: Call, name: str) -> str:
    closed = _own(call, name)
    _save(call, [replace(task, done=True) if task == closed else task for task in _tasks(call)])
    return "Tâche cochée."


def drop_todo(call: Call, name: str) -> str:
    dropped = _own(call, name)
    _save(call, [task for task in _tasks(call) if task != dropped])
    return "Tâche retirée."
