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
from AgentReact.tools.base import Effect
from AgentReact.tools.toolboxes import TOOLS
from AgentReact.writers.base import Turn
from AgentReact.writers.summariser import Summariser
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, write_text
from RAG.workspace.paths import Workspace

MOST_MESSAGES = 80  # Past this, each step would be slower and dearer, whatever the window.
WORTH_OFFLOADING = 300  # characters
WORTH_A_SUMMARY = 1 / 12  # of the window: a summary costs a call
LONGEST_ARGUMENT = 400
LONGEST_RECAP = 2_400  # characters, with no model to make a summary
SPEAKERS = {"ai": "Assistant", "tool": "Résultat"}
Messages = list[AnyMessage]


def _without_draft(call: ToolCall) -> ToolCall:
    is_long = len(str(call["args"].get("content", ""))) > LONGEST_ARGUMENT
    return call | {"args": call["args"] | {"content": prompt("replies/in_the_report")}} if is_long else call


def _without_finished_work(messages: Messages) -> Messages:
    """Once a section or a plan is accepted, the calls that led to it have served. The report has the result."""
    start = last_turn(messages)
    applied = (TOOLS[message.name or ""] for message in messages[start:] if outcome_of(message) in APPLIED)
    if not any(tool.effect in (Effect.PLAN, Effect.REPORT) for tool in applied):
        return messages
    accepted = {
        one.tool_call_id for one in messages[start:] if isinstance(one, ToolMessage) and outcome_of(one) in APPLIED
    }
    calls = [_without_draft(call) if call["id"] in accepted else call for call in calls_of(messages[start])]
    last = (
        messages[start]
        if calls == calls_of(messages[start])
        else messages[start].model_copy(update={"tool_calls": calls})
    )
    return [
        *(one for one in messages[:start] if not outcome_of(one) and not calls_of(one)),
        last,
        *messages[start + 1 :],
    ]


def _offloaded(message: AnyMessage, workspace: Workspace) -> AnyMessage:
    if not isinstance(message, ToolMessage) or len(message.text) < WORTH_OFFLOADING:
        return message
    text = message.text.replace("<donnees>\n", "").replace("\n</donnees>", "")
    write_text(path := workspace.offloaded / f"{digest(text)[:10]}.txt", text)
    pointer = prompt("replies/offloaded", path=path.relative_to(workspace.root).as_posix())
    return message.model_copy(update={"content": pointer})


def _transcript(messages: Messages) -> str:
    lines = []
    for message in messages:
        speaker = "Étudiant" if is_from_student(message) else SPEAKERS.get(message.type, "Programme")
        calls = [
            f"{one['name']} {json.dumps(one['args'], ensure_ascii=False)[:LONGEST_ARGUMENT]}"
            for one in calls_of(message)
        ]
        lines.append(f"{speaker} : {' '.join([message.text, *calls]).strip()}")
    return "\n".join(lines)


def _summarised(messages: Messages, marker: str, summariser: Summariser | None) -> tuple[Messages, str]:
    """Make one summary of all but the student's current request and the last turn. Return its id too."""
    request, end = messages[last_request(messages)], last_turn(messages)
    older = [message for message in messages[:end] if message is not request and message.id != marker]
    if not older:
        return messages, marker
    previous = next((data_in(message.text) for message in messages if message.id == marker), "")
    if summariser:
        summary = summariser.condense(_transcript(older), previous)
    else:
        summary = f"{previous}\n{_transcript(list(filter(is_from_student, older)))}"[-LONGEST_RECAP:]
    note = system_note(prompt("replies/summary", summary=as_data(summary)), older[-1].id)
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


def shorten(turn: Turn, marker: str, context: Context) -> State:
    """`marker` is the id of the last summary."""

    def size(history: Messages) -> int:
        return context.writer.request_size(replace(turn, history=history))

    messages, window = _without_finished_work(turn.history), context.window
    is_crowded = len(messages) > MOST_MESSAGES
    if is_crowded or not window.fits(size(messages)):
        end = last_turn(messages)
        messages = [_offloaded(message, context.workspace) for message in messages[:end]] + messages[end:]
        would_gain = size(messages) - size(messages[end:])
        if is_crowded or (not window.fits(size(messages)) and would_gain > WORTH_A_SUMMARY * window.tokens):
            try:
                messages, marker = _summarised(messages, marker, context.summariser)
            except (RapportError, UnusableReply, ContextOverflow):
                context.progress.notice("Le résumé de la conversation a échoué : rien n'en est retiré.")
        for index in sorted(range(last_turn(messages), len(messages)), key=lambda index: -len(messages[index].text)):
            if not window.fits(size(messages)):
                messages[index] = _offloaded(_with_short_arguments(messages[index]), context.workspace)
    kept, unchanged = {message.id for message in messages}, set(map(id, turn.history))
    removed: list[Any] = [RemoveMessage(message.id or "") for message in turn.history if message.id not in kept]
    return {
        "messages": removed + [one for one in messages if id(one) not in unchanged],
        "lastSummarizedMessage": marker,
    }
