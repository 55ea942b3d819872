"""LangChain's `ChatOpenAI`, taught to carry the fields that providers add to their replies and want back."""

import json
from typing import Any

from langchain.messages import AIMessage, AnyMessage
from langchain_core.outputs import ChatGenerationChunk
from langchain_openai import ChatOpenAI

from AgentReact.models.dialect import Dialect
from AgentReact.models.messages import attachments_of

Json = dict[str, Any]
# Any other field of a reply is the provider's own, such as DeepSeek's reasoning or Gemini's signature.
MESSAGE_FIELDS = {"role", "content", "tool_calls", "function_call", "refusal", "annotations", "audio", "index", "name"}
CALL_FIELDS = {"index", "id", "type", "function"}


def _extra_fields(streamed: Json, standard: set[str]) -> Json:
    return {name: value for name, value in streamed.items() if name not in standard and value}


def _in_standard_form(call: Json) -> Json:
    """Fill in a streamed piece of a call, which LangChain would drop if it lacked an index or a function."""
    function = call.get("function") or {}
    arguments = function.get("arguments") or ""
    if not isinstance(arguments, str):
        arguments = json.dumps(arguments, ensure_ascii=False)
    return call | {"index": call.get("index") or 0, "function": function | {"arguments": arguments}}


def _with_sealed_reasoning(message: AnyMessage) -> AnyMessage:
    """Put a reply's sealed reasoning back among its content, where the Responses API expects it."""
    if not (items := attachments_of(message).items):
        return message
    text = [{"type": "text", "text": message.text}] if message.text else []
    return message.model_copy(update={"content": [*items, *text]})


class ProviderChat(ChatOpenAI):
    """A chat model that keeps a provider's own fields, and sends them back as its dialect requires."""

    dialect: Dialect = Dialect()

    def _convert_chunk_to_generation_chunk(
        self, chunk: Json, default_chunk_class: type, base_generation_info: Json | None
    ) -> ChatGenerationChunk | None:
        """Convert a chunk, keeping the provider's own fields in `additional_kwargs`, in the order of the calls."""
        choices = chunk.get("choices") or []
        delta = (choices[0].get("delta") or {}) if choices else {}
        calls = [_in_standard_form(call) for call in delta.get("tool_calls") or []]
        choices = [choice | {"delta": delta | {"role": "assistant", "tool_calls": calls}} for choice in choices[:1]]
        converted = super()._convert_chunk_to_generation_chunk(
            chunk | {"choices": choices}, default_chunk_class, base_generation_info
        )
        if converted:
            converted.message.additional_kwargs["message_fields"] = [_extra_fields(delta, MESSAGE_FIELDS)]
            converted.message.additional_kwargs["call_fields"] = [_extra_fields(call, CALL_FIELDS) for call in calls]
        return converted

    def _restore_attachments(self, message: AIMessage, sent: Json) -> None:
        """Add to a message of the request what the provider attached to it, or else a stand-in that it accepts."""
        attached = attachments_of(message)
        sent |= self.dialect.without_dropped(self.dialect.stand_ins("message") | attached.message)
        # Of several calls that a model makes at once, it signs only the first.
        unsigned = {} if attached.calls else self.dialect.stand_ins("call")
        for call in sent.get("tool_calls", []):
            call |= self.dialect.without_dropped(attached.calls.get(call["id"], unsigned))

    def _get_request_payload(self, input_: Any, *, stop: list[str] | None = None, **options: Any) -> Json:
        if self.use_responses_api:
            return super()._get_request_payload(list(map(_with_sealed_reasoning, input_)), stop=stop, **options)
        payload = super()._get_request_payload(input_, stop=stop, **options)
        for message, sent in zip(input_, payload["messages"], strict=True):
            if isinstance(message, AIMessage):
                self._restore_attachments(message, sent)
        return payload
