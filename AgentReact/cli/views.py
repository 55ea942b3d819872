"""What several commands show."""

import json
from typing import Any

from AgentReact.cli.terminal import Terminal
from RAG.language.text import clip
from RAG.privacy.masking import KEY_MARK, PASSWORD_MARK, Masker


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
