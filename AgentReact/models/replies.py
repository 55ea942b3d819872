"""Making a model's raw reply safe to keep: no reasoning, no broken call, no call written as text."""

import json
import re
import uuid
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, InvalidToolCall, ToolCall

THOUGHT = re.compile(r"(?is)<(think|thinking)>.*?(?:</\1>|\Z)|\[THINK\].*?(?:\[/THINK\]|\Z)")
OPENED_BY_TEMPLATE = re.compile(r"(?is)\A.*</think(?:ing)?>")
CALL_AS_TEXT = re.compile(
    r"""(?:<tool_call>|\[TOOL_CALLS\]|<function[= ]|<\|python_tag\|>"""
    r"""|(?:```(?:json|tool_\w+)?\s{0,9})?\[?\s{0,9}\{\s{0,9}"(?:name|tool|function|type|tool_calls)"\s{0,9}:)"""
)
# Text that may turn out to be one of the above is held back from the screen until the reply is whole.
MAY_OPEN_MARKUP = re.compile(r"<(?:[tf|/]|$)|\[(?:T|\s*\{|$)|\{|`(?:`|$)|\w+\((?:\w+=|[\"{])")


def without_thoughts(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_thoughts(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_thoughts(item) for item in value]
    return OPENED_BY_TEMPLATE.sub("", THOUGHT.sub("", value)).strip() if isinstance(value, str) else value


def new_call_id() -> str:
    return uuid.uuid4().hex[:9]  # Mistral takes nine letters or digits.


@dataclass
class RawReply:
    """It is gathered by hand: LangChain's own sum repairs truncated arguments without a word."""

    text: str = ""
    calls: list[dict[str, str]] = field(default_factory=list)
    _open: dict[int, dict[str, str]] = field(default_factory=dict)  # the last call of each index
    finish: str = ""
    read: int = 0
    written: int = 0

    def add(self, chunk: AIMessageChunk) -> None:
        self.text += chunk.text
        self.finish = chunk.response_metadata.get("finish_reason") or self.finish
        if usage := chunk.usage_metadata:
            self.read, self.written = usage["input_tokens"], usage["output_tokens"]
        for piece in chunk.tool_call_chunks:
            index = piece["index"] or 0
            call = self._open.get(index)
            # Some servers give every call the same index.
            if call is None or (piece["name"] and call["args"].endswith("}")):
                call = self._open[index] = {"id": "", "name": "", "args": ""}
                self.calls.append(call)
            call["id"], call["name"] = call["id"] or piece["id"] or "", call["name"] or piece["name"] or ""
            call["args"] += piece["args"] or ""

    @property
    def showable(self) -> str:
        text = THOUGHT.sub("", self.text).lstrip()
        return text[: markup.start()] if (markup := MAY_OPEN_MARKUP.search(text)) else text


def _storable(digits: str) -> int:
    if len(digits) > 18:  # A checkpoint holds 64 bits.
        raise ValueError(digits)
    return int(digits)


def _arguments(raw: Any) -> dict[str, Any] | None:
    try:
        for _ in range(2):  # Some models encode them twice.
            raw = json.loads(raw or "{}", strict=False, parse_int=_storable) if isinstance(raw, str) else raw
    except ValueError:
        return None
    return raw if isinstance(raw, dict) else None


def _calls_in(text: str) -> list[dict[str, Any]]:
    calls, position = [], 0
    while (start := text.find("{", position)) >= 0:
        try:
            found, position = json.JSONDecoder(strict=False, parse_int=_storable).raw_decode(text, start)
        except ValueError:
            return []
        for item in found["tool_calls"] if isinstance(found.get("tool_calls"), list) else [found]:
            item = item["function"] if isinstance(item, dict) and isinstance(item.get("function"), dict) else item
            if isinstance(item, dict) and (name := item.get("name") or item.get("tool")):
                arguments = item.get("arguments", item.get("parameters", item.get("args")))
                calls.append({"id": "", "name": str(name), "args": arguments})
    return calls


def tidy(raw: RawReply, tool_names: list[str], used_ids: set[str]) -> AIMessage | None:
    """Return None when nothing usable is left. A broken call keeps its place, and is listed as invalid too."""
    text = without_thoughts(raw.text)
    found: list[dict[str, Any]] = list(raw.calls) if tool_names else []
    as_code = re.search(rf"(?m)^[` ]*(?:{'|'.join(tool_names)})\(", text) if tool_names else None
    written = CALL_AS_TEXT.search(text) if tool_names else None
    if written and "{" in written[0] and not any(f'"{name}"' in text for name in tool_names):
        written = None  # JSON that names no tool is only JSON.
    if written := written or as_code:
        found = found or _calls_in(text[written.start() :])
        text = text[: written.start()].strip() if found else ""
    calls, broken = [], []
    for call in found:
        call_id = call["id"] if call["id"] and call["id"] not in used_ids else new_call_id()
        used_ids = used_ids | {call_id}
        arguments = _arguments(call["args"])
        if arguments is None or (raw.finish == "length" and call is found[-1]):
            arguments = {}
            broken.append(InvalidToolCall(type="invalid_tool_call", id=call_id, name=None, args=None, error=None))
        name = re.sub(r"[^A-Za-z0-9_-]", "_", call["name"].removeprefix("functions."))[:64] or "_"
        calls.append(ToolCall(name=name, args=without_thoughts(arguments), id=call_id))
    if not text and not calls:
        return None
    usage = {"input_tokens": raw.read, "output_tokens": raw.written, "total_tokens": raw.read + raw.written}
    metadata = {"finish_reason": raw.finish}
    return AIMessage(
        text, tool_calls=calls, invalid_tool_calls=broken, usage_metadata=usage, response_metadata=metadata
    )
