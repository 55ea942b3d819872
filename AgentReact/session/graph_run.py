"""One run of the graph, from a command to its next pause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from langchain.messages import AnyMessage
from langgraph.types import Command, Interrupt

from AgentReact.InterruptPayload import InterruptPayload, PromptPause


def resuming(pause: Interrupt, payload: InterruptPayload) -> Command[Any]:
    return Command(resume={pause.id: payload.toJSON()})


@dataclass
class GraphRun:
    stream: Callable[[Any], Iterator[dict[str, Any]]]  # runs the graph, and yields each node's update
    answer: Callable[[InterruptPayload], InterruptPayload]  # gets the student's decision
    command: Any
    pause: Interrupt | None = None  # once the run is over; None if the graph has ended

    def messages(self) -> Iterator[AnyMessage]:
        """Run the graph, and yield each new message once."""
        for step in self.stream(self.command):
            if step.get("__metadata__", {}).get("cached"):  # replayed after a restart
                continue
            for node, update in step.items():
                if node == "__interrupt__":
                    self.pause = update[0]
                elif node != "context_shortener":  # Its messages are rewritten ones.
                    yield from (message for message in (update or {}).get("messages", []) if message.type != "remove")

    def resumed(self) -> "GraphRun | None":
        """Get the decision that the graph waits for, and return the run that follows. At the prompt, there is none."""
        if not self.pause:
            return None
        payload = InterruptPayload.fromJSON(self.pause.value)
        if isinstance(payload, PromptPause):
            return None
        return replace(self, command=resuming(self.pause, self.answer(payload)), pause=None)
