"""What every command starts from: its arguments, the terminal and the session."""

from argparse import Namespace
from pathlib import Path

from AgentReact.cli.front_end import TerminalFrontEnd
from AgentReact.cli.terminal import Terminal
from AgentReact.session.session import Options, Session
from RAG.workspace.errors import RapportError


class Invocation:
    """One run of a command."""

    def __init__(self, arguments: Namespace, root: Path) -> None:
        if not root.is_dir() and arguments.command not in ("demo", "setup", "ui"):
            raise RapportError(f"Le dossier {root} n'existe pas : vérifiez --workspace.")
        self.arguments = arguments
        self.root = root
        self.terminal = Terminal()
        options = Options(
            approves_all=arguments.yes or arguments.command == "demo",
            allows_web=arguments.allow_web,
            offline=arguments.offline,
            pastes=arguments.paste,
            traces=arguments.trace,
        )
        self.session = Session(root, TerminalFrontEnd(self.terminal), options)
