"""What a front end must do for a session, and how the lower layers' progress becomes its events."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol, TypeVar

from AgentReact.session.events import (
    Event,
    Notice,
    ReplyAdvanced,
    TaskAdvanced,
    TaskEnded,
    TextStreamed,
    WaitEnded,
    WaitStarted,
)
from AgentReact.session.questions import Answer, Question

Item = TypeVar("Item")


class FrontEnd(Protocol):
    """A terminal, a page or a test. It shows and asks, and holds no rule."""

    is_interactive: bool  # A person is there, so that a question which the job can do without is worth asking.

    def show(self, event: Event) -> None: ...

    def ask(self, question: Question[Answer]) -> Answer:
        """Return the student's answer. Raise `InputEnded` if a decision is needed and none can come."""


class ProgressEvents:
    """The `Progress` that long work reports to. It passes each report on as an event."""

    def __init__(self, front_end: FrontEnd) -> None:
        self._show = front_end.show

    def notice(self, text: str, style: str = "") -> None:
        self._show(Notice(text, "aside" if style == "dim" else "warning"))

    def stream(self, text: str) -> None:
        self._show(TextStreamed(text))

    def received(self, words: int) -> None:
        self._show(ReplyAdvanced(words))

    @contextmanager
    def countdown(self, what: str, seconds: float) -> Iterator[None]:
        self._show(WaitStarted(what, seconds))
        try:
            yield
        finally:
            self._show(WaitEnded())

    def waiting(self) -> AbstractContextManager[None]:
        return self.countdown("", 0)

    def track(self, items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
        self._show(TaskAdvanced(label, 0, total))
        try:
            for done, item in enumerate(items, 1):
                yield item
                self._show(TaskAdvanced(label, done, total))
        finally:
            self._show(TaskEnded())
