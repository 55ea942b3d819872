"""What the agent may note with no approval: its own tasks, and the student's exact words."""

from collections.abc import Iterator
from dataclasses import replace

from AgentReact.evidence.sources import complements
from AgentReact.prompts.templates import prompt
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


def _require_agent_task(tasks: list[TodoElement], name: str) -> TodoElement:
    """Find a task by its name. Raise `BadInput` unless the agent set it itself."""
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
    closed = _require_agent_task(call.tasks, name)
    return Result("Tâche cochée.", [replace(task, done=True) if task == closed else task for task in call.tasks])


@tool(Effect.MEMO, None, Need.A_TASK)
def drop_todo(call: Injected, name: str) -> Result:
    dropped = _require_agent_task(call.tasks, name)
    return Result("Tâche retirée.", [task for task in call.tasks if task != dropped])


def _quotable_runs(text: str) -> Iterator[str]:
    """Yield the text's runs of whole sentences, the shortest first."""
    all_sentences = sentences(text)
    for size in range(1, len(all_sentences) + 1):
        for start in range(len(all_sentences) - size + 1):
            run = " ".join(all_sentences[start : start + size])
            lead_in, _, rest = run.partition(" : ")
            if not is_negative(lead_in) and len(sentences(lead_in)) <= 1:
                yield rest  # What leads up to a colon may be an order, and no fact.
            yield run


def _students_words(call: Call, quote: str, least_words: int) -> str:
    """Return the student's whole sentences that hold `quote`, since a piece of one could leave out a negation."""
    wanted = padded(quote)
    texts = (text for text in reversed(call.student_texts) if wanted in padded(text))
    exact = next((run for text in texts for run in _quotable_runs(text) if wanted in padded(run)), None)
    if len(wanted.split()) < least_words or not exact:
        raise BadInput("ce ne sont pas les mots exacts de l'étudiant : recopie sa phrase.")
    return exact


@tool(Effect.MEMO, None, Need.A_CHOICE)
def keep_student_fact(call: Injected, quote: str) -> str:
    complements.add_complement(call.workspace, _students_words(call, quote, least_words=3))
    return f"Gardé : cite-le {cite([complements.KEY])}."


@tool(Effect.MEMO, None, Need.A_CHOICE)
def keep_preference(call: Injected, quote: str) -> str:
    report, kept = call.snapshot.report, call.snapshot.notes.stage.rapport.preferences
    preference = _students_words(call, quote, least_words=2)
    names = [f"partie {part.number}" if part.number else part.title for part in report.top_parts]
    if any(padded(name) in padded(preference) for name in names):
        raise BadInput(prompt("replies/not_lasting"))
    update_stage(call.workspace.stage, "rapport", "preferences", list(dict.fromkeys([*kept, preference])))
    applying = prompt("replies/apply_preference") if report.parts else ""
    return f"{prompt('replies/preference_kept')} {applying}".strip()
