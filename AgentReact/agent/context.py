"""The services that nodes reach through LangGraph's runtime. Each passes on only what a function needs."""

from collections.abc import Callable
from dataclasses import dataclass

from AgentReact.check.judge import Judge
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.window import Window
from AgentReact.settings import Settings
from AgentReact.writers.base import Writer
from AgentReact.writers.summariser import Summariser
from RAG.index.indexing import Index
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress


@dataclass(frozen=True)
class Context:
    settings: Settings
    workspace: Workspace
    snapshot: Callable[[], Snapshot]
    index: Index
    progress: Progress
    interactive: bool  # whether there is a student to put questions to
    window: Window
    writer: Writer
    summariser: Summariser | None = None  # With none, the student's own sentences stand for summaries.
    judge: Judge | None = None
