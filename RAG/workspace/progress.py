"""How long work reports itself without printing."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    def notice(self, text: str) -> None: ...

    def track(self, items: Iterable[Item], total: int, label: str) -> Iterable[Item]: ...


class Silent:
    def notice(self, text: str) -> None:
        pass

    def track(self, items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
        return items
