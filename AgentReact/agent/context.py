"""The services that nodes and tools reach through LangGraph's runtime."""

from dataclasses import dataclass

from AgentReact.evidence.snapshot import Desk
from AgentReact.settings import Settings
from AgentReact.writers.base import Listener, Writer


@dataclass
class Context:
    settings: Settings
    desk: Desk
    writer: Writer
    listener: Listener
    interactive: bool  # whether there is a student to put questions to
    window: int  # in tokens: LLM_CONTEXT, or less once a server has refused that much
