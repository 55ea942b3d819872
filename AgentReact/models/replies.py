"""Making a model's raw reply safe to keep: no reasoning, no broken call, no call written as text."""

import json
import re
import uuid
from typing import Any

from langchain.messages import AIMessage, InvalidToolCall, ToolCall

from AgentReact.models.gathering import CUT_SHORT, RawCall, RawReply
from AgentReact.models.messages import Attachments

# Reasoning comes before the answer. Further on, or in backticks, a tag is only talked about.
THOUGHT = re.compile(r"(?is)\A\s*(?:<(think|thinking)>.*?(?:</\1>|\Z)|\[THINK\].*?(?:\[/THINK\]|\Z))")
OPENED_BY_TEMPLATE = re.compile(r"(?ism)\A.*?(?:^</think(?:ing)?>|</think(?:ing)?>\n\n)")
CALL_AS_TEXT = re.compile(
    r"""(?:<tool_call>|\[TOOL_CALLS\]|<function[= ]|<\|python_tag\|>"""
    r"""|(?:```(?:json|tool_\w+)?\s{0,9})?\[?\s{0,9}\{\s{0,9}"(?:name|tool|function|type|tool_calls)"\s{0,9}:)"""
)
# Text that may turn out to be one of the above is held back from the screen until the reply is whole.
MAY_OPEN_MARKUP = re.compile(r"<(?:[tf|/]|$)|\[(?:T|\s*\{|$)|\{|`(?:`|$)|\w+\((?:\w+=|[\"{])")


def _without_thoughts(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_thoughts(item) for key, item in value.items()}
    return THOUGHT.sub("", value).strip() if isinstance(value, str) else value


def new_call_id() -> str:
    return uuid.uuid4().hex[:9]  # Mistral takes nine letters or digits.


def showable(text: str) -> str:
    """Return the start of a reply that can be shown while the rest is still coming."""
    text = THOUGHT.sub("", text).lstrip()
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


def _calls_in(text: str) -> list[RawCall]:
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
                calls.append(RawCall("", str(name), arguments))
    return calls


def tidy(raw: RawReply, tool_names: list[str], used_ids: set[str], origin: str) -> AIMessage | None:
    """Return None when nothing usable is left. A broken call keeps its place, and is listed as invalid too."""
    text = _without_thoughts(raw.text) if THOUGHT.match(raw.text) else OPENED_BY_TEMPLATE.sub("", raw.text).strip()
    found = list(raw.calls) if tool_names else []
    as_code = re.search(rf"(?m)^[` ]*(?:{'|'.join(tool_names)})\(", text) if tool_names else None
    written = CALL_AS_TEXT.search(text) if tool_names else None
    if written and "{" in written[0] and not any(f'"{name}"' in text for name in tool_names):
        written = None  # JSON that names no tool is only JSON.
    if written := written or as_code:
        found = found or _calls_in(text[written.start() :])
        text = text[: written.start()].strip() if found else ""
    calls, broken, attached = [], [], dict[str, Any]()
    for call in found:
        call_id = call.id if call.id and call.id not in used_ids else new_call_id()
        used_ids = used_ids | {call_id}
        arguments = _arguments(call.arguments)
        if arguments is None or (raw.finish in CUT_SHORT and call is found[-1]):
            arguments = {}
            broken.append(InvalidToolCall(type="invalid_tool_call", id=call_id, name=None, args=None, error=None))
        name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name.removeprefix("functions."))[:64] or "_"
        calls.append(ToolCall(name=name, args=_without_thoughts(arguments), id=call_id))
        attached |= {call_id: call.attached} if call.attached else {}
    if not text and not calls:
        return None
    return AIMessage(
        text,
        tool_calls=calls,
        invalid_tool_calls=broken,
        response_metadata={"finish_reason": raw.finish},
        additional_kwargs=Attachments(origin, raw.attached, attached, raw.sealed_reasoning).stored(),
    )
