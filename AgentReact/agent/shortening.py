"""Keeping the request inside the model's window, and no longer than the work needs."""

import json
from dataclasses import replace
from typing import Any

from langchain.messages import AnyMessage, RemoveMessage, ToolCall, ToolMessage

from AgentReact.agent.context import Context
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.messages import (
    APPLIED,
    calls_of,
    is_from_student,
    last_request,
    last_turn,
    outcome_of,
    system_note,
)
from AgentReact.prompts.templates import as_data, data_in, prompt
from AgentReact.state import State
from AgentReact.writers.base import Turn
from AgentReact.writers.summariser import Summariser
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, write_text
from RAG.workspace.paths import Workspace

MOST_MESSAGES = 80  # Past this, each step would be slower and dearer, whatever the window.
WORTH_OFFLOADING = 300  # characters
WORTH_A_SUMMARY = 1 / 12  # of the window: a summary costs a call
LONGEST_ARGUMENT = 400  # characters
LONGEST_RECAP = 2_400  # characters, with no model to make a summary
SPEAKERS = {"ai": "Assistant", "tool": "Résultat"}
Messages = list[AnyMessage]


def _without_draft(call: ToolCall) -> ToolCall:
    """Take out of a settled call what is now kept elsewhere: a long draft, or the interview's questions."""
    arguments = {name: value for name, value in call["args"].items() if name != "questions"}
    if len(str(arguments.get("content", ""))) > LONGEST_ARGUMENT:
        arguments["content"] = prompt("replies/in_the_report")
    return call | {"args": arguments}


def _without_finished_work(turn: Turn) -> Messages:
    """Drop the drafts that are settled and, once this request has changed something, the earlier requests' calls.

    What this request has read stays, since it may serve its next steps.
    """
    messages, start = turn.history, last_request(turn.history)
    outcomes = {message.tool_call_id: outcome_of(message) for message in messages if isinstance(message, ToolMessage)}
    to_mend = {draft.title for draft in turn.sent_back.values()}
    has_changed_something = any(outcome_of(message) in APPLIED for message in messages[start:])
    latest, kept = last_turn(messages), []
    for index, message in enumerate(messages):
        calls = calls_of(message)
        if index < start and has_changed_something and (calls or outcome_of(message)):
            continue
        shortened = []
        for call in calls:
            may_be_redone = index == latest or str(call["args"].get("title")) in to_mend
            is_settled = outcomes.get(call["id"] or "") in APPLIED or not may_be_redone
            shortened.append(_without_draft(call) if is_settled else call)
        kept.append(message if shortened == calls else message.model_copy(update={"tool_calls": shortened}))
    return kept


def _offloaded(message: AnyMessage, workspace: Workspace) -> AnyMessage:
    """Move a long tool result to a file, and return a message that points to the file."""
    if not isinstance(message, ToolMessage) or len(message.text) < WORTH_OFFLOADING:
        return message
    # `read_file` marks the text as data again. What follows the mark, such as the next page, is kept.
    text = message.text.replace("<donnees>\n", "").replace("\n</donnees>", "")
    path = workspace.offloaded / f"{digest(text)[:10]}.txt"
    write_text(path, text)
    pointer = prompt("replies/offloaded", path=path.relative_to(workspace.root).as_posix())
    return message.model_copy(update={"content": pointer})


def _transcript(messages: Messages) -> str:
    lines = []
    for message in messages:
        speaker = "Étudiant" if is_from_student(message) else SPEAKERS.get(message.type, "Programme")
        calls = [
            f"{call['name']} {json.dumps(call['args'], ensure_ascii=False)[:LONGEST_ARGUMENT]}"
            for call in calls_of(message)
        ]
        lines.append(f"{speaker} : {' '.join([message.text, *calls]).strip()}")
    return "\n".join(lines)


def _summarised(messages: Messages, summary_id: str, summariser: Summariser | None) -> tuple[Messages, str]:
    """Make one summary of all but the student's current request and the last turn. Return its id too."""
    request, end = messages[last_request(messages)], last_turn(messages)
    older = [message for message in messages[:end] if message is not request and message.id != summary_id]
    if not older:
        return messages, summary_id
    previous = next((data_in(message.text) for message in messages if message.id == summary_id), "")
    if summariser:
        summary = summariser.condense(_transcript(older), previous)
    else:
        summary = f"{previous}\n{_transcript(list(filter(is_from_student, older)))}"[-LONGEST_RECAP:]
    note = system_note(prompt("replies/summary", summary=as_data(summary)), older[-1].id)
    # The request stays, and the summary takes the place of the last message that it sums up.
    kept = [note if message is older[-1] else message for message in messages[:end] if message in (request, older[-1])]
    return kept + messages[end:], note.id or ""


def _with_short_arguments(message: AnyMessage) -> AnyMessage:
    def short(value: object) -> object:
        is_long = isinstance(value, str) and len(value) > LONGEST_ARGUMENT
        return f"{str(value)[: LONGEST_ARGUMENT // 2]} […]" if is_long else value

    calls = [
        call | {"args": {name: short(value) for name, value in call["args"].items()}} for call in calls_of(message)
    ]
    return message.model_copy(update={"tool_calls": calls}) if calls else message


def shorten(turn: Turn, summary_id: str, context: Context) -> State:
    """Return the update that makes the history fit the window. `summary_id` is the id of the last summary.

    Finished work is dropped. If that is not enough, old results are offloaded, then old messages are summarised,
    then the last turn is cut, longest message first.
    """

    def size(history: Messages) -> int:
        return context.writer.request_size(replace(turn, history=history))

    window = context.window
    messages = _without_finished_work(turn)
    is_crowded = len(messages) > MOST_MESSAGES
    if is_crowded or not window.fits(size(messages)):
        end = last_turn(messages)
        messages = [_offloaded(message, context.workspace) for message in messages[:end]] + messages[end:]
        would_gain = size(messages) - size(messages[end:])
        if is_crowded or (not window.fits(size(messages)) and would_gain > WORTH_A_SUMMARY * window.tokens):
            try:
                messages, summary_id = _summarised(messages, summary_id, context.summariser)
            except (RapportError, UnusableReply, ContextOverflow):
                context.progress.notice("Le résumé de la conversation a échoué : rien n'en est retiré.")
        for index in sorted(range(last_turn(messages), len(messages)), key=lambda index: -len(messages[index].text)):
            if not window.fits(size(messages)):
                messages[index] = _offloaded(_with_short_arguments(messages[index]), context.workspace)
    kept = {message.id for message in messages}
    removed: list[Any] = [RemoveMessage(message.id or "") for message in turn.history if message.id not in kept]
    # A rewritten message is a new object with the same id, so LangGraph puts it in the old one's place.
    originals = set(map(id, turn.history))
    rewritten = [message for message in messages if id(message) not in originals]
    return {"messages": removed + rewritten, "lastSummarizedMessage": summary_id}
