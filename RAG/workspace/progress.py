"""How long work reports itself without printing."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    """The display that long work reports to. Each front end provides one."""

    def notice(self, text: str, style: str = ...) -> None: ...

    def countdown(self, what: str, seconds: float) -> AbstractContextManager[None]:
        """Show, while the caller waits, that `what` comes in so many seconds."""

    def waiting(self) -> AbstractContextManager[None]:
        """Show, once it has lasted a few seconds, that the model has not begun its reply."""

    def stream(self, text: str) -> None:
        """Show a piece of the reply that is being written."""

    def received(self, words: int) -> None:
        """Show how much has come of a reply that is not shown as it is written."""

    def track(self, items: Iterable[Item], total: int, label: str) -> Iterable[Item]: ...
