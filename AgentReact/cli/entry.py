"""`rapport`: finds the workspace, runs one command, and turns any failure into a sentence."""

import atexit
import gc
import importlib
import io
import keyword
import os
import sqlite3
import sys
from argparse import Namespace
from pathlib import Path

from AgentReact.cli.arguments import parse_arguments
from AgentReact.session.installation import explain_import_error
from RAG.workspace.errors import InputEnded, RapportError, explain_os_error

CHECKOUT = Path(__file__).resolve().parents[2]
APPROVAL_WAITING, INTERRUPTED = 3, 130  # exit statuses
YOUNG_OBJECTS = 100_000  # between two collections
APPROVAL_WAITS = "Une validation attend votre réponse : relancez la même commande, ou ajoutez --yes."


def _workspace_root(arguments: Namespace) -> Path:
    from RAG.workspace.paths import typed_path  # not for --help: it brings pydantic

    if arguments.workspace:
        return typed_path(arguments.workspace).absolute()
    from_checkout = (CHECKOUT / "run.py").exists() and Path(sys.argv[0]).name in ("start.py", "init.py")
    root = CHECKOUT if from_checkout else Path.cwd()
    return root / "demo" if arguments.command == "demo" else root


def _run(arguments: Namespace) -> int:
    from AgentReact.cli.invocation import Invocation

    name = arguments.command or "chat"
    module = f"{name}_" if keyword.iskeyword(name) else name
    command = importlib.import_module(f"AgentReact.cli.commands.{module}")
    return int(command.run(Invocation(arguments, _workspace_root(arguments))))


def _show_error(message: str) -> None:
    try:
        from AgentReact.cli.terminal import Terminal
    except ImportError:  # What draws the terminal may be what is missing.
        print(message, file=sys.stderr)
    else:
        Terminal().notice(message, "red")


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # On Windows, a redirected stream would be in a code page that lacks most of what we print.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Importing the libraries makes many lasting objects, which the collector would walk again and again.
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)
    arguments = parse_arguments(argv)
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        print("\nInterrompu : la même commande reprendra où elle en est.", file=sys.stderr)
        return INTERRUPTED
    except InputEnded as ended:
        print(str(ended) or APPROVAL_WAITS, file=sys.stderr)
        return APPROVAL_WAITING
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except RapportError as error:
        message = str(error)
    except ImportError as error:
        message = explain_import_error(error)
    except OSError as error:
        message = explain_os_error(error)
    except sqlite3.Error as error:
        message = (
            f"Impossible d'écrire dans .rapport ({error}) : vérifiez l'espace disque et les droits du dossier, "
            "puis relancez."
        )
    _show_error(message)
    return 1
