"""What every command starts from: its arguments, the workspace, the settings and the terminal."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from AgentReact.cli.terminal import Terminal
from AgentReact.models.whereabouts import Whereabouts, whereabouts
from AgentReact.session.migration import migrate
from AgentReact.settings import read_settings
from RAG.notes import Notes, read_notes
from RAG.weeks.journal import Journal
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import read_stage

if TYPE_CHECKING:  # `weeks` needs none of these, and must stay quick.
    from AgentReact.check.checker import Checker, Verifier
    from AgentReact.evidence.snapshot import Snapshot
    from AgentReact.models.client import ChatClient
    from AgentReact.writers.team import Teams
    from RAG.index.encoders import Encoders
    from RAG.index.indexing import Index


class Invocation:
    def __init__(self, arguments: Namespace, root: Path) -> None:
        if not root.is_dir() and arguments.command not in ("demo", "setup"):
            raise RapportError(f"Le dossier {root} n'existe pas : vérifiez --workspace.")
        self.arguments = arguments
        self.workspace = Workspace(root)
        migrate(self.workspace)
        self.terminal = Terminal()
        self.settings = read_settings(root, arguments.offline)
        for warning in read_stage(self.workspace.stage).warnings:
            self.terminal.notice(warning)

    @property
    def is_attended(self) -> bool:
        return self.terminal.interactive and not self.arguments.yes

    def notes(self) -> Notes:
        return read_notes(self.workspace, self.settings.keys)

    def snapshot(self) -> "Snapshot":
        from AgentReact.evidence.snapshot import take_snapshot

        return take_snapshot(self.workspace, self.notes(), self.encoders, self.settings.language)

    def checker(self, reader: "Verifier | None" = None) -> "Checker":
        from AgentReact.check.checker import Checker

        return Checker(self.snapshot(), self.workspace, reader)

    @cached_property
    def encoders(self) -> "Encoders":
        from RAG.index.encoders import Encoders

        return Encoders(self.terminal)

    @cached_property
    def model(self) -> "ChatClient":
        from AgentReact.models.client import ChatClient

        return ChatClient(self.settings, self.workspace, self.terminal, lambda: self.notes().mask)

    def teams(self) -> "Teams":
        from AgentReact.writers.team import Teams

        return Teams(self.settings, self.model, self.workspace, self.terminal)

    @contextmanager
    def locked_index(self) -> Iterator["Index"]:
        """Hold the workspace's lock for as long as the index may be open."""
        from RAG.index.indexing import Index

        with (
            self.workspace.locked(),
            closing(Index(self.workspace.data / "index", self.encoders, self.terminal)) as index,
        ):
            yield index

    def tell_where_notes_go(self) -> None:
        settings, terminal = self.settings, self.terminal
        if not settings.has_model:
            return
        place = whereabouts(settings)
        if place is Whereabouts.THIS_MACHINE:
            terminal.say("Le modèle tourne sur cette machine : vos notes n'en sortent pas.")
        elif place is Whereabouts.UNKNOWN:
            terminal.say(f"Vos notes vont au serveur de {settings.host}. S'il les relaie en ligne, je ne le vois pas.")
        else:
            recipient = f"un service en ligne, par {settings.host}" if settings.is_local else settings.host
            terminal.notice(
                f"Vos notes seront envoyées à {recipient}, sans ce qui est masqué. --offline n'envoie rien."
            )

    def warn_of_reading(self, journal: Journal | None = None) -> None:
        """Given a journal, it is as the student sees it, and no term is masked."""
        warnings = journal.warnings if journal else self.notes().warnings
        journal = journal or self.notes().journal
        journal.require_notes(self.workspace)
        for name, reason in journal.skipped.items():
            self.terminal.notice(f"{name} n'est pas lu : {reason}.")
        for warning in warnings:
            self.terminal.notice(warning)
