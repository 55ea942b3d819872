"""Reading a checkpoint of format 1. Each value is known by its shape, so a crash can leave nothing half converted."""

from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.models.messages import PROGRAM
from AgentReact.state import Pending, Request


def _message(message: Any) -> Any:
    metadata = message.response_metadata if isinstance(message, BaseMessage) else {}
    if isinstance(message, ToolMessage) and "outcome" in metadata:
        return message.model_copy(update={"artifact": metadata["outcome"], "response_metadata": {}})
    if isinstance(message, AIMessage) and metadata.get("broken"):
        invalid = [{"type": "invalid_tool_call", "id": call_id} for call_id in metadata["broken"]]
        return message.model_copy(update={"invalid_tool_calls": invalid, "response_metadata": {}})
    return message.model_copy(update={"name": PROGRAM, "response_metadata": {}}) if metadata.get("system") else message


def upgraded(channel: str, value: Any) -> Any:
    match channel, value:
        case "request", dict():
            return Request(**value)
        case "pending", dict():
            payload = InterruptPayload.fromJSON(value["payload"])
            return Pending(payload, value["part"] or payload.tool, value["base"])
        case "messages", list():
            return list(map(_message, value))
        case "preparing", dict():
            return {week: list(map(_message, messages)) for week, messages in value.items()}
    return value
