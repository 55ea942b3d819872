"""The two ways to put a conversation to a server, and to read its stream: Chat Completions and Responses."""

import json
from collections.abc import Iterator
from typing import Any, Protocol

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from AgentReact.models.dialect import Dialect
from AgentReact.models.failures import Refusal
from AgentReact.models.messages import attachments_of, calls_of
from AgentReact.models.replies import RawCall, RawReply
from AgentReact.models.window import Schemas

Json = dict[str, Any]
ROLES = {"system": "system", "human": "user", "ai": "assistant", "tool": "tool"}
# Any other field of a reply is the provider's own, and goes back with it.
MESSAGE_FIELDS = {"role", "content", "tool_calls", "function_call", "refusal", "annotations", "audio", "index", "name"}
CALL_FIELDS = {"index", "id", "type", "function"}


class Api(Protocol):
    path: str

    def body(self, messages: list[AnyMessage], tools: Schemas, dialect: Dialect, options: Json) -> Json: ...

    def read(self, event: Json, reply: RawReply) -> None: ...


def _gather(kept: Json, piece: Json, known: set[str]) -> None:
    """Streamed texts and lists come in pieces. Anything else comes whole."""
    for name, value in piece.items():
        if name not in known and value:
            grows = isinstance(value, str | list) and isinstance(kept.get(name), type(value))
            kept[name] = kept[name] + value if grows else value


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part.get("text") or "" for part in content if part.get("type") == "text")
    return content or ""


def _arguments(arguments: Any) -> str:
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)


class ChatCompletions:
    path = "/chat/completions"

    def _message(self, message: AnyMessage, dialect: Dialect) -> Json:
        sent: Json = {"role": ROLES[message.type], "content": message.text or None}
        if isinstance(message, ToolMessage):
            return sent | {"tool_call_id": message.tool_call_id}
        if not isinstance(message, AIMessage):
            return sent
        attached = attachments_of(message)
        # Of several calls that a model makes at once, it signs only the first.
        unsigned = {} if attached.calls else dialect.stand_ins("call")
        calls = [
            {"id": call["id"], "type": "function"}
            | {"function": {"name": call["name"], "arguments": _arguments(call["args"])}}
            | dialect.kept(attached.calls.get(call["id"] or "", unsigned))
            for call in message.tool_calls
        ]
        own = dialect.kept(dialect.stand_ins("message") | attached.message)
        return sent | own | ({"tool_calls": calls} if calls else {})

    def body(self, messages: list[AnyMessage], tools: Schemas, dialect: Dialect, options: Json) -> Json:
        optional = {"stream_options": {"include_usage": True}, **options, **dialect.added}
        sent = [self._message(message, dialect) for message in messages]
        return {"messages": sent, **dialect.kept(optional), **({"tools": tools} if tools else {})}

    def read(self, event: Json, reply: RawReply) -> None:
        if usage := event.get("usage"):
            reply.read, reply.written = usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or 0
        for choice in event.get("choices") or []:
            delta = choice.get("delta") or choice.get("message") or {}  # A server may ignore `stream`.
            reply.text += _text(delta.get("content"))
            reply.finish = choice.get("finish_reason") or reply.finish
            _gather(reply.attached, delta, MESSAGE_FIELDS)
            for piece in delta.get("tool_calls") or []:
                function = piece.get("function") or {}
                call = reply.call_at(piece.get("index") or 0, is_named=bool(function.get("name")))
                call.id, call.name = call.id or piece.get("id") or "", call.name or function.get("name") or ""
                call.arguments += _arguments(function.get("arguments") or "")
                _gather(call.attached, piece, CALL_FIELDS)


class Responses:
    """Nothing is stored at the provider's: its reasoning comes to us sealed, and goes back as it came."""

    path = "/responses"

    def _items(self, message: AnyMessage) -> Iterator[Json]:
        if isinstance(message, ToolMessage):
            yield {"type": "function_call_output", "call_id": message.tool_call_id, "output": message.text}
            return
        yield from attachments_of(message).items
        if message.text:
            yield {"role": ROLES[message.type], "content": message.text}
        for call in calls_of(message):
            yield {"type": "function_call", "call_id": call["id"], "name": call["name"]} | {
                "arguments": _arguments(call["args"])
            }

    def body(self, messages: list[AnyMessage], tools: Schemas, dialect: Dialect, options: Json) -> Json:
        optional = {"store": False, "include": ["reasoning.encrypted_content"], **dialect.added}
        offered = [{"type": "function", **tool["function"], "strict": False} for tool in tools]
        items = [item for message in messages for item in self._items(message)]
        return {"input": items, **dialect.kept(optional), **({"tools": offered} if tools else {})}

    def read(self, event: Json, reply: RawReply) -> None:
        match event:
            case {"type": "response.output_text.delta", "delta": text}:
                reply.text += text
            case {"type": "response.output_item.done", "item": {"type": "function_call"} as item}:
                reply.calls.append(RawCall(item["call_id"], item["name"], item["arguments"]))
            case {
                "type": "response.output_item.done",
                "item": {"type": "reasoning", "encrypted_content": str()} as item,
            }:
                reply.items.append(item)
            case {"type": "response.completed" | "response.incomplete" as end, "response": response}:
                usage = response.get("usage") or {}
                reply.read, reply.written = usage.get("input_tokens") or 0, usage.get("output_tokens") or 0
                reply.finish = "stop" if end == "response.completed" else "length"
            case {"type": "response.failed", "response": {"error": error}} | ({"type": "error"} as error):
                raise Refusal(429 if "rate_limit" in str(error) else 500, error)


APIS: dict[str, Api] = {"chat": ChatCompletions(), "responses": Responses()}


def fields_in(body: Json) -> set[str]:
    """Name all that a request holds beyond the protocol's own minimum."""
    messages = body.get("messages", [])
    of_calls = {name for message in messages for call in message.get("tool_calls", []) for name in call}
    of_messages = {name for message in messages for name in message} - {"tool_call_id"}
    return body.keys() | (of_messages - MESSAGE_FIELDS) | (of_calls - CALL_FIELDS)
