"""A model's window: how much of it a request takes, and how it is shared."""

import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from langchain.messages import AnyMessage

from AgentReact.models.messages import calls_of

CHARACTERS_PER_TOKEN = 3  # a safe figure for French
MESSAGE_OVERHEAD = 70  # characters of JSON around each message and call
REPLY_SHARE, SHORTEST_REPLY, LONGEST_REPLY = 0.2, 1_000, 8_000
RULES_AND_TOOLS = 6_000  # tokens, with the briefing
SMALLEST_WINDOW = 3_000  # The rules and the tools alone take most of it.
SHRINK = 0.85  # The new window, as a share of the request that the server refused.
# A server that cuts a prompt shows it only in its count, which is otherwise about 0.8 of our estimate.
USUAL_COUNT, LOW_COUNT, IMPOSSIBLE_COUNT = 0.8, 0.7, 0.45
LEAST_MEANINGFUL_COUNT = 1_000  # No window is that small.
MUCH_LONGER = 1.25

Schemas = Sequence[dict[str, Any]]
Item = TypeVar("Item")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


@lru_cache(maxsize=256)
def _size_as_json(text: str) -> int:
    """Return the text's length as JSON. It is cached, since each step measures the whole history several times."""
    return len(_as_json(text))


def estimate_tokens(messages: list[AnyMessage], tools: Schemas = ()) -> int:
    size = len(_as_json(tools)) if tools else 0
    for message in messages:
        size += _size_as_json(message.text) + MESSAGE_OVERHEAD
        for call in calls_of(message):
            size += _size_as_json(_as_json(call["args"])) + 2 * MESSAGE_OVERHEAD
    return size // CHARACTERS_PER_TOKEN


def in_batches(items: Iterable[Item], fits: Callable[[list[Item]], bool]) -> list[list[Item]]:
    """Group the items in order, as many to a request as fit. An item that is too large goes alone."""
    batches: list[list[Item]] = []
    for item in items:
        if batches and fits([*batches[-1], item]):
            batches[-1].append(item)
        else:
            batches.append([item])
    return batches


@dataclass
class Window:
    """How many tokens a request may hold, as corrected by the server's counts and refusals."""

    tokens: int  # LLM_CONTEXT, or less once a server has refused that much
    scale: float = 1  # real tokens for each one that we estimate
    largest_read: tuple[int, int] = (0, 0)  # the server's highest count, and our estimate of that request

    @property
    def result_room(self) -> int:
        """The characters that one result may take, beside the rest of a conversation."""
        return self.tokens * CHARACTERS_PER_TOKEN // 5

    @property
    def text_room(self) -> int:
        """The characters that a text may take, in a request about it alone."""
        return self.tokens * CHARACTERS_PER_TOKEN // 2

    @property
    def whole_room(self) -> int:
        """The characters that all the sources and the report may take, beside the rules, the tools and a long reply."""
        return (self.tokens - RULES_AND_TOOLS - min(2 * LONGEST_REPLY, self.tokens // 4)) * CHARACTERS_PER_TOKEN

    def room_for_a_reply(self, estimate: int) -> int:
        """Return the cap for the reply to a request of this size. Groq counts the two together against its limit."""
        return max(SHORTEST_REPLY, min(LONGEST_REPLY, self.tokens - round(estimate * self.scale)))

    def fits(self, estimate: int) -> bool:
        return estimate * self.scale <= self.tokens - min(LONGEST_REPLY, self.tokens * REPLY_SHARE)

    def shrink_below(self, estimate: int, stated: int) -> bool:
        """Shrink to the window that the server `stated`, or below the refused request. Return whether it shrank."""
        before = self.tokens
        guessed = int(min(self.tokens, estimate * self.scale) * SHRINK)
        self.tokens = max(SMALLEST_WINDOW, stated if 0 < stated < self.tokens else guessed)
        return self.tokens < before

    def ignored_tools(self, counted: int, messages: list[AnyMessage], estimate: int) -> bool:
        """Whether the server's count is that of the messages, without the tools that went with them."""
        is_low = counted > 0 and estimate > LEAST_MEANINGFUL_COUNT and counted < IMPOSSIBLE_COUNT * estimate
        return is_low and not _fills_a_usual_window(counted) and counted > LOW_COUNT * estimate_tokens(messages)

    def detect_truncation(self, counted: int, estimate: int) -> int:
        """Return the likely window of a server that read only part of a request, or else 0, and learn its scale."""
        if counted < LEAST_MEANINGFUL_COUNT:
            return 0
        most_counted, its_estimate = self.largest_read
        has_stopped_growing = counted <= most_counted and estimate > MUCH_LONGER * its_estimate
        least_share = LOW_COUNT if _fills_a_usual_window(counted) else IMPOSSIBLE_COUNT
        if has_stopped_growing or counted < estimate * least_share:
            return max(counted, most_counted, 2 ** int(math.log2(USUAL_COUNT * estimate)))
        self.scale = min(2, max(1, counted / estimate))
        self.largest_read = max(self.largest_read, (counted, estimate))
        return 0


def _fills_a_usual_window(counted: int) -> bool:
    """Whether the count is at or just under a power of two, from 2,048 to 131,072."""
    return any(0 <= 2**power - counted < 16 for power in range(11, 18))
