"""The services that nodes reach through LangGraph's runtime. A node passes on only what a function needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from AgentReact.check.judge import Judge
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.usage import Spending
from AgentReact.models.window import Window
from AgentReact.report.pages import Pages
from AgentReact.settings import Settings
from AgentReact.writers.base import Writer
from AgentReact.writers.summariser import Summariser
from AgentReact.writers.team import Team
from RAG.index.indexing import Index
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress


@dataclass(frozen=True)
class Context:
    """The session's services, as the nodes see them."""

    settings: Settings
    workspace: Workspace
    snapshot: Callable[[], Snapshot]
    pages: Callable[..., Pages]  # of the report, under the export choices that are given, or else its own
    index: Index
    progress: Progress
    interactive: bool  # whether there is a student to put questions to
    approves_all: bool  # whether changes go through unread
    window: Window
    spending: Spending
    team: Callable[[], Team]  # a function, since the team changes when a model turns out unable to drive tools.
    defence: Callable[[], Team]  # the team that prepares the defence
    prepares: bool = True  # whether new weeks are summarised; the defence needs no summaries

    def for_the_defence(self) -> "Context":
        return replace(self, team=self.defence, prepares=False, interactive=False)

    @property
    def writer(self) -> Writer:
        return self.team().writer

    @property
    def summariser(self) -> Summariser | None:
        return self.team().summariser

    @property
    def judge(self) -> Judge | None:
        return self.team().judge
