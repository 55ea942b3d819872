"""Small things that several commands show."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from AgentReact.cli.terminal import Terminal
from RAG.language.text import clip
from RAG.privacy.masking import KEY_MARK, PASSWORD_MARK

if TYPE_CHECKING:
    from AgentReact.defence.rehearsal import Feedback
    from AgentReact.report.stray_files import StrayFile

MOST_RIGHT_POINTS = 3


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=1))


def show_masked(masked: dict[str, str], terminal: Terminal, limit: int | None = None) -> None:
    """List what is masked. A secret is shown by its first characters, which is enough for its owner to know it."""
    for value, mark in list(masked.items())[:limit]:
        shown = f"{value[:3]}…" if mark in (KEY_MARK, PASSWORD_MARK) else clip(value, 60)
        terminal.say(f"Masqué : {shown} → {mark}", "dim")
    if masked:
        more = f"{len(masked)} en tout, voir /masques. " if limit and len(masked) > limit else ""
        terminal.say(f"{more}Pour laisser passer un terme : /autoriser TERME.", "dim")


def show_stray_files(files: "list[StrayFile]", root: Path, terminal: Terminal) -> None:
    for file in files:
        terminal.say(file.message(root), "yellow")


def show_outdated_slides(titles: dict[int, str], terminal: Terminal) -> None:
    if titles:
        listed = " ; ".join(f"{number} ({clip(title or 'titre', 50)})" for number, title in titles.items())
        terminal.say(f"Le rapport a changé depuis ces diapositives : {listed}.", "yellow")
        terminal.say("Corrigez-les dans rapport/soutenance.md, ou écrivez « refais les diapositives ».", "dim")


def show_feedback(feedback: "Feedback", terminal: Terminal) -> None:
    groups = [
        ("Inexact", "red", feedback.wrong),
        ("Manque", "yellow", [("", element) for element in feedback.missing]),
        ("Juste" if feedback.was_read else "Abordé", "green", feedback.right[:MOST_RIGHT_POINTS]),
    ]
    for label, style, points in groups:
        for statement, source in points:
            terminal.say(f"{label} : {statement or source}", style)
            if statement and source:
                terminal.say(f"    Source : {source}", "dim")
    if not any(points for _, _, points in groups):
        terminal.say("Vos sources ne permettent ni de confirmer ni de contredire cette réponse.", "dim")
