"""One task of the TODO list. The state holds only serialisable data, so tasks travel as JSON."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class TodoElement:
    name: str
    done: bool = False
    section: bool = False  # It mirrors a section of the plan: only code changes it.

    def toJSON(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @staticmethod
    def fromJSON(text: str) -> "TodoElement":
        return TodoElement(**json.loads(text))

    def __str__(self) -> str:
        return f"[{'x' if self.done else ' '}] {self.name}"
