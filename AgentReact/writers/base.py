"""What a writer is given, and what it must do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from langchain.messages import AIMessage, AnyMessage

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.pages import Pages
from AgentReact.report.slides import DefenceOrder


@dataclass(frozen=True)
class Turn:
    """What a writer knows when it chooses a step."""

    snapshot: Snapshot
    history: list[AnyMessage]
    sources: Callable[[], str]  # all of them, then the report; empty if they do not fit in the window
    briefing: Callable[[], str]  # built only for a writer that reads it
    pages: Callable[[], Pages]
    request_id: str
    defence: DefenceOrder | None
    is_unread: bool  # Changes go through without being read.
    wish: str  # the student's current request
    declined: tuple[str, ...]  # the `title_key` of what they have refused since
    objections: dict[str, str]  # their reasons, under the same keys
    remarks: tuple[str, ...]  # the reasons that they have given since the conversation began
    sent_back: dict[str, ReturnedDraft]  # by the check, and not decided on yet
    has_own_tasks: bool
    has_added_parts: bool
    was_told_of_gaps: bool


class NothingWritten(Exception):
    """Asked to write, the model answered with a long text and no call."""


class Handover(Exception):
    """The model has shown that it cannot drive tools. The same step is taken again, by the guided writer."""


class Writer(Protocol):
    """Chooses the next step of a request."""

    reads_briefing: bool
    needs_watching: bool  # Its sentences are shown beside their sources, unasked.
    most_returns: int  # times that the check may send one part back to it

    @property
    def name(self) -> str: ...

    def next_step(self, turn: Turn) -> AIMessage:
        """Return the calls to make, or the last word to the student."""

    def request_size(self, turn: Turn) -> int:
        """Estimate the tokens of the history and rules that the next step would send to a model."""
