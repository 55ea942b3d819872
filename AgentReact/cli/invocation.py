"""What every command starts from: its arguments, the workspace, the settings and the terminal."""

import json
from argparse import Namespace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from AgentReact.cli.terminal import Terminal
from AgentReact.settings import read_settings
from RAG.notes import Notes
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

if TYPE_CHECKING:
    from AgentReact.evidence.snapshot import Desk


class Invocation:
    def __init__(self, arguments: Namespace, root: Path) -> None:
        if not root.is_dir() and arguments.command not in ("demo", "setup"):
            raise RapportError(f"Le dossier {root} n'existe pas : vérifiez --workspace.")
        self.arguments = arguments
        self.workspace = Workspace(root)
        self.workspace.check_format()
        self.terminal = Terminal()
        self.settings = read_settings(root, arguments.offline)
        self.notes = Notes(self.workspace, self.terminal, self.settings.keys)
        self.notes.refresh()
        for warning in self.notes.stage.warnings:
            self.terminal.notice(warning)

    @cached_property
    def desk(self) -> "Desk":
        from AgentReact.evidence.snapshot import Desk

        return Desk(self.notes, self.settings.language)

    def warn_of_reading(self) -> None:
        journal = self.notes.unmasked
        journal.require_notes(self.workspace)
        for line in [
            *(f"{name} n'est pas lu : {reason}." for name, reason in journal.skipped.items()),
            *journal.warnings,
        ]:
            self.terminal.notice(line)

    def close(self) -> None:
        self.notes.close()


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=1))
