"""Keeping the request inside the model's window, and no longer than the work needs."""

import json

from langchain_core.messages import AIMessage, AnyMessage, RemoveMessage, ToolMessage

from AgentReact.agent.briefing import CHARACTERS_PER_TOKEN, Turn
from AgentReact.agent.context import Context
from AgentReact.prompts import as_data, prompt
from AgentReact.state import Update, is_from_student, last_turn, system_note
from AgentReact.writers.base import ContextOverflow, UnusableReply
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, write_text

REPLY_SHARE = 0.2  # of the window, left for the reply
LONGEST_REPLY = 8_000  # tokens
MOST_MESSAGES = 80  # Past this, each step would be slower and dearer, whatever the window.
WORTH_OFFLOADING = 300  # characters
MILESTONES = ("append_part_to_report", "propose_plan")


def condense(text: str, context: Context, summary: str = "") -> str:
    """Piece by piece, each with the summary so far, so that no piece is read twice."""
    room = context.window * CHARACTERS_PER_TOKEN // 2
    words = min(400, context.window // 40)
    for start in range(0, len(text), room):
        summary = context.writer.condense(f"{summary}\n\n{text[start : start + room]}".strip(), words)[: 10 * words]
    return summary


def _without_finished_work(messages: list[AnyMessage]) -> list[AnyMessage]:
    """Once a section or a plan is accepted, the calls that led to it have served. The report has the result."""
    start = last_turn(messages)
    outcomes = [
        (one.name, one.response_metadata.get("outcome")) for one in messages[start:] if isinstance(one, ToolMessage)
    ]
    if not any(name in MILESTONES and outcome in ("accepted", "modified") for name, outcome in outcomes):
        return messages
    return [
        one for one in messages[:start] if not isinstance(one, ToolMessage) and not getattr(one, "tool_calls", [])
    ] + messages[start:]


def _offloaded(message: AnyMessage, context: Context) -> AnyMessage:
    if not isinstance(message, ToolMessage) or len(message.text) < WORTH_OFFLOADING:
        return message
    workspace = context.desk.workspace
    text = message.text.replace("<donnees>\n", "").replace("\n</donnees>", "")
    path = workspace.offloaded / f"{digest(text)[:10]}.txt"
    write_text(path, text)
    return message.model_copy(
        update={"content": prompt("replies/offloaded", path=path.relative_to(workspace.root).as_posix())}
    )


def _transcript(messages: list[AnyMessage]) -> str:
    lines = []
    for message in messages:
        speaker = (
            "Étudiant"
            if is_from_student(message)
            else {"ai": "Assistant", "tool": "Résultat"}.get(message.type, "Programme")
        )
        calls = [
            f"{call['name']} {json.dumps(call['args'], ensure_ascii=False)[:400]}"
            for call in getattr(message, "tool_calls", [])
        ]
        lines.append(f"{speaker} : {' '.join([message.text, *calls]).strip()}")
    return "\n".join(lines)


def _summarised(messages: list[AnyMessage], marker: str, context: Context) -> tuple[list[AnyMessage], str]:
    """All but the student's current request and the last turn become one summary. If that fails, nothing is dropped."""
    request = next((message for message in reversed(messages) if is_from_student(message)), None)
    end = last_turn(messages)
    older = [message for message in messages[:end] if message is not request and message.id != marker]
    if not older:
        return messages, marker
    previous = next((message.response_metadata["summary"] for message in messages if message.id == marker), "")
    try:
        summary = condense(_transcript(older), context, previous)
    except (RapportError, UnusableReply, ContextOverflow):
        context.listener.notice("Le résumé de la conversation a échoué : rien n'en est retiré.")
        return messages, marker
    note = system_note(prompt("replies/summary", summary=as_data(summary)), older[-1].id)
    note.response_metadata["summary"] = summary
    kept = [note if message is older[-1] else message for message in messages[:end] if message in (request, older[-1])]
    return kept + messages[end:], note.id or ""


def _with_short_arguments(message: AnyMessage) -> AnyMessage:
    if not isinstance(message, AIMessage):
        return message
    calls = [
        call
        | {
            "args": {
                name: f"{value[:200]} […]" if isinstance(value, str) and len(value) > 400 else value
                for name, value in call["args"].items()
            }
        }
        for call in message.tool_calls
    ]
    return message.model_copy(update={"tool_calls": calls})


def shorten(turn: Turn, context: Context) -> Update:
    before = turn.state["messages"]
    marker = turn.state.get("lastSummarizedMessage", "")
    limit = (context.window - min(LONGEST_REPLY, context.window * REPLY_SHARE)) / context.writer.token_scale
    messages = _without_finished_work(before)
    is_crowded = len(messages) > MOST_MESSAGES
    if turn.tokens(messages) > limit or is_crowded:
        end = last_turn(messages)
        messages = [_offloaded(message, context) for message in messages[:end]] + messages[end:]
        # A summary costs a call: it is made only when it wins enough room to be worth one.
        size = turn.tokens(messages)
        if is_crowded or (size > limit and size - turn.tokens(messages[end:]) > context.window / 12):
            messages, marker = _summarised(messages, marker, context)
        for index in sorted(range(last_turn(messages), len(messages)), key=lambda index: -len(messages[index].text)):
            if turn.tokens(messages) > limit:
                messages[index] = _offloaded(_with_short_arguments(messages[index]), context)
    kept = {message.id for message in messages}
    unchanged = {id(message) for message in before}
    changes = [RemoveMessage(message.id or "") for message in before if message.id not in kept]
    return {
        "messages": changes + [message for message in messages if id(message) not in unchanged],
        "lastSummarizedMessage": marker,
    }
