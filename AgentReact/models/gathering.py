"""Gathering the pieces of a streamed reply.

LangChain's own sum would repair cut arguments in silence, and join the calls of a server that gives them one index.
"""

from dataclasses import dataclass, field
from typing import Any

from langchain.messages import AIMessageChunk, ToolCallChunk
from langchain_core.messages.base import merge_content

Json = dict[str, Any]
STREAMED_TEXTS = ("text", "summary", "data")  # of one of OpenRouter's `reasoning_details`
CUT_SHORT = ("length", "model_length", "max_tokens", "content_filter")  # finish reasons
BROKEN_OFF = ("error", "insufficient_system_resource")


def _merged_by_index(fragments: list[Any]) -> list[Any]:
    """Join the fragments that have the same index and type, as OpenRouter wants its reasoning back."""
    merged: list[Any] = []
    wholes: dict[tuple[int, str], Json] = {}
    for fragment in fragments:
        if not isinstance(fragment, dict) or "index" not in fragment:
            merged.append(fragment)
        elif whole := wholes.get((fragment["index"], fragment.get("type", ""))):
            for name, value in fragment.items():
                if value:
                    whole[name] = (whole.get(name) or "") + value if name in STREAMED_TEXTS else value
        else:
            merged.append(dict(fragment))
            wholes[fragment["index"], fragment.get("type", "")] = merged[-1]
    return merged


def _gather_fields(gathered: Json, fields: Json) -> None:
    """Add a piece's fields to the earlier ones. Texts and lists come in pieces, and anything else comes whole."""
    for name, value in fields.items():
        if isinstance(value, str):
            gathered[name] = gathered.get(name, "") + value
        elif isinstance(value, list):
            gathered[name] = _merged_by_index([*gathered.get(name, []), *value])
        else:
            gathered[name] = value


@dataclass
class RawCall:
    """A tool call as the model wrote it, with the fields that the provider attached."""

    id: str = ""
    name: str = ""
    arguments: Any = ""
    attached: Json = field(default_factory=dict)


@dataclass
class RawReply:
    """A reply as the model wrote it, with nothing mended yet."""

    text: str = ""
    calls: list[RawCall] = field(default_factory=list)
    attached: Json = field(default_factory=dict)
    finish: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    _reasoning: Any = field(default_factory=list)
    _open_calls: dict[int, RawCall] = field(default_factory=dict)  # the last call of each index

    @property
    def words(self) -> int:
        return self.text.count(" ") + sum(call.arguments.count(" ") for call in self.calls)

    @property
    def sealed_reasoning(self) -> list[Json]:
        """Return the reasoning items of the Responses API, which go back as they came."""
        sealed = (item for item in self._reasoning if item.get("encrypted_content"))
        return [{name: value for name, value in item.items() if name != "index"} for item in sealed]

    def _add_to_a_call(self, piece: ToolCallChunk, fields: Json) -> None:
        """Add a piece to the open call of its index. A name that follows complete arguments starts a new call."""
        index = piece["index"] or 0
        call = self._open_calls.get(index)
        if call is None or (piece["name"] and call.arguments.endswith("}")):
            call = self._open_calls[index] = RawCall()
            self.calls.append(call)
        call.id = call.id or piece["id"] or ""
        call.name = call.name or piece["name"] or ""
        call.arguments += piece["args"] or ""
        _gather_fields(call.attached, fields)

    def add(self, chunk: AIMessageChunk) -> None:
        self.text += chunk.text
        for fields in chunk.additional_kwargs.get("message_fields", []):
            _gather_fields(self.attached, fields)
        call_fields = iter(chunk.additional_kwargs.get("call_fields", []))
        for piece in chunk.tool_call_chunks:
            self._add_to_a_call(piece, next(call_fields, {}))
        if reasoning := [block for block in chunk.content if isinstance(block, dict) and block["type"] == "reasoning"]:
            self._reasoning = merge_content(self._reasoning, list(reasoning))
        if usage := chunk.usage_metadata:
            self.input_tokens, self.output_tokens = usage["input_tokens"], usage["output_tokens"]
        metadata = chunk.response_metadata
        responses_finish = {"completed": "stop", "incomplete": "length"}.get(metadata.get("status", ""))
        self.finish = responses_finish or metadata.get("finish_reason") or self.finish
