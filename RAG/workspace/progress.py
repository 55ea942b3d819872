"""How long work reports itself without printing."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    def notice(self, text: str) -> None: ...

    def stream(self, text: str) -> None:
        """Show a piece of the reply that is being written."""

    def track(self, items: Iterable[Item], total: int, label: str) -> Iterable[Item]: ...
