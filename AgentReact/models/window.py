"""A model's window: how much of it a request takes, and how it is shared."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage

CHARACTERS_PER_TOKEN = 3  # a safe figure for French
MESSAGE_OVERHEAD = 70  # characters of JSON around each message and call
REPLY_SHARE, LONGEST_REPLY = 0.2, 8_000
SMALLEST_WINDOW = 3_000  # The rules and the tools alone take most of it.
SHRINK = 0.85  # The new window, as a share of the request that the server refused.

Schemas = Sequence[dict[str, Any]]


def estimate_tokens(messages: list[AnyMessage], tools: Schemas = ()) -> int:
    size = len(json.dumps(tools, ensure_ascii=False)) if tools else 0
    for message in messages:
        size += len(json.dumps(message.text, ensure_ascii=False)) + MESSAGE_OVERHEAD
        for call in message.tool_calls if isinstance(message, AIMessage) else []:
            arguments = json.dumps(call["args"], ensure_ascii=False)
            size += len(json.dumps(arguments, ensure_ascii=False)) + 2 * MESSAGE_OVERHEAD
    return size // CHARACTERS_PER_TOKEN


@dataclass
class Window:
    tokens: int  # LLM_CONTEXT, or less once a server has refused that much
    scale: float = 1  # real tokens for each one that we estimate

    @property
    def result_room(self) -> int:
        """The characters that one result may take, beside the rest of a conversation."""
        return self.tokens * CHARACTERS_PER_TOKEN // 5

    @property
    def text_room(self) -> int:
        """The characters that a text may take, in a request about it alone."""
        return self.tokens * CHARACTERS_PER_TOKEN // 2

    def fits(self, estimate: int) -> bool:
        return estimate * self.scale <= self.tokens - min(LONGEST_REPLY, self.tokens * REPLY_SHARE)

    def shrink_below(self, estimate: int) -> None:
        self.tokens = max(SMALLEST_WINDOW, int(min(self.tokens, estimate * self.scale) * SHRINK))
