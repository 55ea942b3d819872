"""The connection to the server. Importing this costs over a second, so it is done at the first call."""

from typing import Any

from langchain_openai import ChatOpenAI
from openai import OpenAI
from pydantic import SecretStr

from AgentReact.settings import OPENAI_URL, Settings

NO_KEY = "none"  # Local servers want none, and the client insists on one.


class Chat(ChatOpenAI):
    def _convert_chunk_to_generation_chunk(self, chunk: dict[str, Any], *others: Any, **named: Any) -> Any:
        """The library drops, without a word, the tool calls of a server that leaves out a field."""
        for choice in chunk.get("choices") or []:
            for call in (choice.get("delta") or {}).get("tool_calls") or []:
                call["index"], call["function"] = call.get("index") or 0, call.get("function") or {}
        return super()._convert_chunk_to_generation_chunk(chunk, *others, **named)


def connect(settings: Settings, model: str) -> Chat:
    return Chat(
        model=model,
        api_key=SecretStr(settings.api_key or NO_KEY),
        base_url=settings.base_url or OPENAI_URL,
        timeout=settings.timeout,
        max_retries=0,  # Ours are visible.
        use_responses_api=False,
    )


def list_models(settings: Settings) -> list[str]:
    client = OpenAI(
        api_key=settings.api_key or NO_KEY, base_url=settings.base_url or OPENAI_URL, timeout=20, max_retries=0
    )
    return [model.id for model in client.models.list()]
