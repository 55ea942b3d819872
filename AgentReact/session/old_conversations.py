"""Upgrading the stored conversation of formats 1 and 2. Nothing else knows their shapes."""

import json
import logging
import sqlite3
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from langchain.messages import AIMessage, ToolMessage
from langchain_core.messages import BaseMessage
from langgraph.types import Interrupt

from AgentReact.agent.checkpoints import SERIALIZER
from AgentReact.InterruptPayload import ApprovalPause, PromptPause, QuestionPause
from AgentReact.models.messages import PROGRAM, calls_of, last_request
from AgentReact.report.slides import DefenceOrder
from AgentReact.state import Pending, Request
from AgentReact.writers.phrases import documented_defence_order
from AgentReact.writers.speaker import OWN_TOOLS


def _message(message: Any) -> Any:
    """Move what format 1 kept in a message's metadata to LangChain's own fields."""
    metadata = message.response_metadata if isinstance(message, BaseMessage) else {}
    if isinstance(message, ToolMessage) and "outcome" in metadata:
        return message.model_copy(update={"artifact": metadata["outcome"], "response_metadata": {}})
    if isinstance(message, AIMessage) and metadata.get("broken"):
        invalid = [{"type": "invalid_tool_call", "id": call_id} for call_id in metadata["broken"]]
        return message.model_copy(update={"invalid_tool_calls": invalid, "response_metadata": {}})
    return message.model_copy(update={"name": PROGRAM, "response_metadata": {}}) if metadata.get("system") else message


def _pause(stored: dict[str, Any]) -> Any:
    """Give its own class to a pause of formats 1 and 2, which had one class with the fields of all three."""
    pause = {"prompt": PromptPause, "question": QuestionPause, "approval": ApprovalPause}[stored["kind"]]
    return pause(**{field.name: stored[field.name] for field in fields(pause) if field.name in stored})


def _pause_as_json(value: Any) -> Any:
    """Upgrade the pauses, and the answers to them, that LangGraph keeps as JSON until their step ends."""
    if isinstance(value, list | tuple):
        return type(value)(map(_pause_as_json, value))
    if isinstance(value, Interrupt):
        return replace(value, value=_pause_as_json(value.value))
    stored = json.loads(value) if isinstance(value, str) else {}
    return _pause(stored).toJSON() if "kind" in stored else value


def _upgraded(channel: str, value: Any) -> Any:
    """Turn an old value, which is known by its shape, into today's. Any other is returned as it is."""
    match channel, value:
        case "request", dict():
            return Request(**value)
        case "pending", dict():
            payload = _pause(json.loads(value["payload"]))
            return Pending(payload, value["part"] or payload.tool, value["base"])
        case "pending", Pending(
            payload=dict() as stored
        ):  # LangGraph gives the fields of a class that it does not know.
            return replace(value, payload=_pause(stored))
        case "__interrupt__" | "__resume__", _:
            return _pause_as_json(value)
        case "messages", list():
            return list(map(_message, value))
        case "preparing", dict():
            return {week: list(map(_message, messages)) for week, messages in value.items()}
    return value


def _mark_a_defence(values: dict[str, Any]) -> None:
    """Say that the open request is the speaker's, if it has begun on it. Format 2 told that from the message."""
    request, messages = values.get("request"), values.get("messages", [])
    if not request or not request.open:
        return
    calls = [call for message in messages[last_request(messages) :] for call in calls_of(message)]
    order = documented_defence_order(request.text)
    if order or any(call["name"] in OWN_TOOLS for call in calls):
        values["request"] = replace(request, defence=order or DefenceOrder())


def _upgrade_rows(store: sqlite3.Connection) -> None:
    for row, kind, data in store.execute("SELECT rowid, type, checkpoint FROM checkpoints").fetchall():
        checkpoint = SERIALIZER.loads_typed((kind, data))
        values = {channel: _upgraded(channel, value) for channel, value in checkpoint["channel_values"].items()}
        _mark_a_defence(values)
        stored = SERIALIZER.dumps_typed(checkpoint | {"channel_values": values})
        store.execute("UPDATE checkpoints SET type = ?, checkpoint = ? WHERE rowid = ?", [*stored, row])
    for row, channel, kind, data in store.execute("SELECT rowid, channel, type, value FROM writes").fetchall():
        stored = SERIALIZER.dumps_typed(_upgraded(channel, SERIALIZER.loads_typed((kind, data))))
        store.execute("UPDATE writes SET type = ?, value = ? WHERE rowid = ?", [*stored, row])


def upgrade(path: Path) -> None:
    """Rewrite the store in one transaction. A damaged one is left for the conversation to set aside."""
    if not path.exists():
        return
    logging.getLogger("langgraph.checkpoint.serde").setLevel(logging.ERROR)  # It warns of each class that is gone.
    with closing(sqlite3.connect(path)) as store:
        try:
            with store:
                _upgrade_rows(store)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise  # The disk is at fault, so the migration must run again.
        except (sqlite3.DatabaseError, ValueError):
            return
