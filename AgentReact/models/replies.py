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
# Reasoning with a closing tag only: the server's chat template wrote the opening tag.
OPENED_BY_TEMPLATE = re.compile(r"(?ism)\A.*?(?:^</think(?:ing)?>|</think(?:ing)?>\n\n)")
# The start of a call that was written in the text, such as `<tool_call>` or `{"name":`.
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


def _storable_int(digits: str) -> int:
    if len(digits) > 18:  # A checkpoint holds 64 bits.
        raise ValueError(digits)
    return int(digits)


def _parse_arguments(raw: Any) -> dict[str, Any] | None:
    """Decode a call's arguments, or return None if they are not a JSON object."""
    try:
        for _ in range(2):  # Some models encode them twice.
            raw = json.loads(raw or "{}", strict=False, parse_int=_storable_int) if isinstance(raw, str) else raw
    except ValueError:
        return None
    return raw if isinstance(raw, dict) else None


def _calls_in(text: str) -> list[RawCall]:
    """Read the calls that are written as JSON in a text. Return none if any of the JSON is broken."""
    calls, position = [], 0
    while (start := text.find("{", position)) >= 0:
        try:
            decoded, position = json.JSONDecoder(strict=False, parse_int=_storable_int).raw_decode(text, start)
        except ValueError:
            return []
        items = decoded["tool_calls"] if isinstance(decoded.get("tool_calls"), list) else [decoded]
        for item in items:
            if not isinstance(item, dict):
                continue
            call = item["function"] if isinstance(item.get("function"), dict) else item
            if name := call.get("name") or call.get("tool"):
                arguments = call.get("arguments", call.get("parameters", call.get("args")))
                calls.append(RawCall("", str(name), arguments))
    return calls


def _text_and_calls(raw: RawReply, tool_names: list[str]) -> tuple[str, list[RawCall]]:
    """Separate a reply's text, less its reasoning, from its calls, even if they were written in the text."""
    text = _without_thoughts(raw.text) if THOUGHT.match(raw.text) else OPENED_BY_TEMPLATE.sub("", raw.text).strip()
    if not tool_names:
        return text, []
    as_markup = CALL_AS_TEXT.search(text)
    if as_markup and "{" in as_markup[0] and not any(f'"{name}"' in text for name in tool_names):
        as_markup = None  # JSON that names no tool is only JSON.
    written_call = as_markup or re.search(rf"(?m)^[` ]*(?:{'|'.join(tool_names)})\(", text)
    if not written_call:
        return text, raw.calls
    calls = raw.calls or _calls_in(text[written_call.start() :])
    if not calls:
        return "", []
    return text[: written_call.start()].strip(), calls


def tidy(raw: RawReply, tool_names: list[str], used_ids: set[str], origin: str) -> AIMessage | None:
    """Turn a raw reply into a message, or None if nothing is usable. A broken call stays, and is listed as invalid."""
    text, raw_calls = _text_and_calls(raw, tool_names)
    calls, broken = [], []
    attached = {}
    for call in raw_calls:
        call_id = call.id if call.id and call.id not in used_ids else new_call_id()
        used_ids = used_ids | {call_id}
        arguments = _parse_arguments(call.arguments)
        if arguments is None or (raw.finish in CUT_SHORT and call is raw_calls[-1]):
            arguments = {}
            broken.append(InvalidToolCall(type="invalid_tool_call", id=call_id, name=None, args=None, error=None))
        name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name.removeprefix("functions."))[:64] or "_"
        calls.append(ToolCall(name=name, args=_without_thoughts(arguments), id=call_id))
        if call.attached:
            attached[call_id] = call.attached
    if not text and not calls:
        return None
    return AIMessage(
        text,
        tool_calls=calls,
        invalid_tool_calls=broken,
        response_metadata={"finish_reason": raw.finish},
        additional_kwargs=Attachments(origin, raw.attached, attached, raw.sealed_reasoning).stored(),
    )
