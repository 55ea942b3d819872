"""When the next request may leave, by what the server has said of its limits."""

import threading
from collections.abc import Mapping
from time import monotonic

from AgentReact.models.failures import LONGEST_WAIT, seconds_in

FIRST_INTERVAL, LONGEST_INTERVAL = 1, 13  # seconds; the strictest free offers allow five requests a minute


class Pace:
    """The spacing of requests to one server. Threads share it, so that one refusal slows them all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._interval = 0.0
        self._free_at = 0.0
        self._tokens_left = 0.0
        self._tokens_back_at = 0.0

    def reserve(self, tokens: int) -> float:
        """Take the next turn, and return the seconds until it comes."""
        with self._lock:
            now = monotonic()
            turn = max(now, self._free_at, self._tokens_back_at if tokens > self._tokens_left else 0)
            self._free_at = turn + self._interval
            self._tokens_left -= tokens
            return turn - now

    def slow_down(self) -> None:
        self._interval = min(LONGEST_INTERVAL, max(FIRST_INTERVAL, 2 * self._interval))

    def heed(self, headers: Mapping[str, str]) -> None:
        """Adjust the pace to the rate limits that a response's headers state."""

        def stated(name: str) -> float:
            return seconds_in(headers.get(f"x-ratelimit-{name}", ""))

        with self._lock:
            now = monotonic()
            if requests_per_minute := stated("limit-req-minute"):
                self._interval = max(self._interval, 60 / requests_per_minute)
            # A longer wait is a day's limit, which the next refusal will name.
            if headers.get("x-ratelimit-remaining-requests") == "0" and stated("reset-requests") <= LONGEST_WAIT:
                self._free_at = max(self._free_at, now + stated("reset-requests"))
            if 0 < stated("reset-tokens") <= LONGEST_WAIT:
                self._tokens_left = stated("remaining-tokens")
                self._tokens_back_at = now + stated("reset-tokens")
