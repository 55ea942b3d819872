"""What several commands show."""

import json
from typing import Any

from AgentReact.cli.terminal import Terminal
from AgentReact.report.stray_files import StrayFile, stray_files
from RAG.language.text import clip
from RAG.privacy.masking import KEY_MARK, PASSWORD_MARK, Masker
from RAG.workspace.paths import Workspace


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=1))


def show_masked(mask: Masker, terminal: Terminal, most: int | None = None) -> None:
    """A secret is shown by its first characters, which is enough for its owner to know it."""
    for value, mark in list(mask.masked.items())[:most]:
        terminal.say(
            f"Masqué : {value[:3] + '…' if mark in (KEY_MARK, PASSWORD_MARK) else clip(value, 60)} → {mark}", "dim"
        )
    if mask.masked:
        more = f"{len(mask.masked)} en tout, voir /masques. " if most and len(mask.masked) > most else ""
        terminal.say(f"{more}Pour laisser passer un terme : /autoriser TERME.", "dim")


def _advice_on(file: StrayFile, name: str) -> str:
    if file.is_damaged:
        return "était illisible, et a été mis de côté : supprimez-le si rien ne vous manque."
    if file.can_be_imported:
        quoted = f'"{name}"' if " " in name or "(" in name else name
        return f"a des retouches ou des annotations : « rapport import {quoted} » les reprend ; sinon, supprimez-le."
    if file.original:
        return f"a du texte que {file.original.name} n'a pas : reportez-y ce qui vous sert, puis supprimez-le."
    return "a des retouches que je ne sais pas reprendre : reportez ce qui vous sert, puis déplacez-le ou supprimez-le."


def show_stray_files(workspace: Workspace, terminal: Terminal) -> None:
    for file in stray_files(workspace):
        name = file.path.relative_to(workspace.root).as_posix()
        terminal.say(f"{name} {_advice_on(file, name)}", "yellow")
