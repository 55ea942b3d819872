"""One task of the TODO list. The state holds only serialisable data, so tasks travel as JSON."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class TodoElement:
    name: str
    done: bool = False
    section: bool = False  # It mirrors a section of the plan: only code changes it.
    comment: int = 0  # the number of the tutor's comment that it mirrors, likewise

    @property
    def is_the_agents(self) -> bool:
        return not (self.section or self.comment)

    def toJSON(self) -> str:
        fields = {name: value for name, value in asdict(self).items() if name != "comment" or value}
        return json.dumps(fields, ensure_ascii=False)

    @staticmethod
    def fromJSON(text: str) -> "TodoElement":
        return TodoElement(**json.loads(text))

    def __str__(self) -> str:
        return f"[{'x' if self.done else ' '}] {self.name}"
