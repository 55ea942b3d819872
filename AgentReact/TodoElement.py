"""One task of the TODO list. The state holds only serialisable data, so tasks travel as JSON."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class TodoElement:
    """A task: a section of the plan, a tutor's comment, or a task that the agent set itself."""

    name: str
    done: bool = False
    section: bool = False  # whether it mirrors a section of the plan; only code changes such a task
    comment: int = 0  # the number of the tutor's comment that it mirrors, or 0; only code changes such a task

    @property
    def is_the_agents(self) -> bool:
        return not (self.section or self.comment)

    def toJSON(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @staticmethod
    def fromJSON(text: str) -> "TodoElement":
        return TodoElement(**json.loads(text))

    def __str__(self) -> str:
        return f"[{'x' if self.done else ' '}] {self.name}"
