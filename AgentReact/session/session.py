"""One workspace, its settings and its front end: what every job of this package starts from."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from AgentReact.session.events import Decided, Notice, Remark, Tone
from AgentReact.session.front_end import FrontEnd, ProgressEvents
from AgentReact.session.migration import migrate
from AgentReact.session.questions import Answer, Confirm, Question
from AgentReact.settings import read_settings
from RAG.notes import Notes, read_notes
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import ExportChoices, read_stage

if TYPE_CHECKING:  # These take seconds to import, and a job such as `weeks` needs none of them.
    from AgentReact.check.checker import Checker
    from AgentReact.check.judge import Judge
    from AgentReact.evidence.snapshot import Snapshot
    from AgentReact.models.client import ChatClient
    from AgentReact.report.pages import Pages
    from AgentReact.writers.team import Teams
    from RAG.index.encoders import Encoders
    from RAG.index.indexing import Index


@dataclass(frozen=True)
class Options:
    approves_all: bool = False  # Plans, parts and imports go through unread, and no optional question is asked.
    allows_web: bool = False  # Web searches go through unread.
    offline: bool = False
    pastes: bool = False  # The model is the student's own chat, whatever the settings say.
    traces: bool = False


class Session:
    def __init__(self, root: Path, front_end: FrontEnd, options: Options | None = None) -> None:
        self.workspace, self.front_end, self.options = Workspace(root), front_end, options or Options()
        self.progress = ProgressEvents(front_end)
        self._holders, self._lock, self._mutex = 0, ExitStack(), threading.RLock()
        self._noticed: set[str] = set()
        self.has_settled_what_is_sent = False
        migrate(self.workspace)
        self.settings = read_settings(root, self.options.offline, self.options.pastes)
        for warning in read_stage(self.workspace.stage).warnings:
            self.notice(warning)

    @property
    def is_attended(self) -> bool:
        """Whether a person is there and wants to be asked."""
        return self.front_end.is_interactive and not self.options.approves_all

    @property
    def has_a_capable_model(self) -> bool:
        """Whether a model is set, and is large enough to read and to judge."""
        return self.settings.has_model and bool(self.teams.current().tutor)

    def reload_settings(self) -> None:
        """Take up a model that was just chosen."""
        self.settings = read_settings(self.workspace.root, self.options.offline, self.options.pastes)
        self.has_settled_what_is_sent = False
        for made_from_them in ("model", "teams"):
            vars(self).pop(made_from_them, None)

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.front_end.show(Remark(text, tone))

    def notice(self, text: str, tone: Tone = "warning") -> None:
        self.front_end.show(Notice(text, tone))

    def notice_once(self, text: str) -> None:
        """Tell of a state of the workspace, which several jobs may come across."""
        if text not in self._noticed:
            self._noticed.add(text)
            self.notice(text)

    def confirms(self, text: str) -> bool:
        return self.front_end.ask(Confirm(text))

    def decide(self, question: Question[Answer], unread: Answer) -> Answer:
        """Ask the student or, when all is approved unread, show the question and answer it with `unread`."""
        if not self.options.approves_all:
            return self.front_end.ask(question)
        self.front_end.show(Decided(question))
        return unread

    def notes(self) -> Notes:
        with self._mutex:
            return read_notes(self.workspace, self.settings.keys)

    def snapshot(self) -> "Snapshot":
        from AgentReact.evidence.snapshot import take_snapshot

        with self._mutex:
            return take_snapshot(self.workspace, self.notes(), self.encoders, self.settings.language)

    def pages(self, choices: ExportChoices | None = None) -> "Pages":
        """Lay the report out, under these export choices or else its own, and count its pages."""
        from AgentReact.publish.rendering import pages_of

        return pages_of(self.workspace, self.snapshot(), choices)

    def checker(self, judge: "Judge | None" = None) -> "Checker":
        from AgentReact.check.checker import Checker

        return Checker(self.snapshot(), self.workspace, judge)

    @cached_property
    def encoders(self) -> "Encoders":
        from RAG.index.encoders import Encoders

        return Encoders(self.progress, self.settings.embedder, self.settings.reranker)

    @cached_property
    def model(self) -> "ChatClient":
        """The only way to the model. No job gets it before the student has said what to hide."""
        from AgentReact.models.client import ChatClient
        from AgentReact.session.courier import Courier
        from AgentReact.session.sending import settle_what_is_sent

        settle_what_is_sent(self)
        courier = Courier(self.workspace, self.front_end)
        return ChatClient(self.settings, self.workspace, self.progress, lambda: self.notes().mask, courier)

    @cached_property
    def teams(self) -> "Teams":
        from AgentReact.writers.team import Teams

        return Teams(self.settings, self.model, self.workspace, self.progress)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes out of the workspace. The jobs and the threads of this session share the lock."""
        with self._mutex:
            if not self._holders:
                self._lock.enter_context(self.workspace.locked())
            self._holders += 1
        try:
            yield
        finally:
            with self._mutex:
                self._holders -= 1
                if not self._holders:
                    self._lock.close()

    @contextmanager
    def locked_index(self) -> Iterator["Index"]:
        """Open the search index, and hold the workspace's lock for as long as it is open."""
        from RAG.index.indexing import Index

        with self.locked(), closing(Index(self.workspace.data / "index", self.encoders, self.progress)) as index:
            yield index
