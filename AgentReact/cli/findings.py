"""Showing what the check found, and each sentence beside the words that it came from."""

import re
from typing import Any

from AgentReact.cli.terminal import Terminal

Json = dict[str, Any]
LABELS = {
    "contradicted": ("contredit vos notes", "red"),
    "absent": ("absent de vos notes", "yellow"),
    "unread": ("reformulé", ""),
    "reasoning": ("raisonnement", "dim"),
    "supported": ("soutenu", "green"),
}
OF_FORM = ("citation", "uncited", "language", "form", "private")  # These say nothing of what is true.


def show_findings(terminal: Terminal, findings: list[Json], doubts: list[Json], lines: bool = False) -> None:
    show_remarks(terminal, "Écarts avec vos notes", "red", findings, lines)
    show_remarks(terminal, "À relire", "yellow", doubts, lines)


def show_remarks(terminal: Terminal, title: str, style: str, findings: list[Json], lines: bool) -> None:
    """A name is told once, with all its places."""
    groups: dict[object, list[Json]] = {}
    for position, finding in enumerate(findings):
        groups.setdefault(finding.get("subject") or position, []).append(finding)
    if groups:
        terminal.say(f"\n{title} ({len(groups)})", f"bold {style}")
    for first, *others in groups.values():
        places = [
            _listed("ligne", "line", [first, *others]) if lines else "",
            _listed("phrase", "number", [first, *others]),
        ]
        label = "" if first["kind"] in OF_FORM or "standing" not in first else LABELS[first["standing"]][0]
        opening = ", ".join(filter(None, [*places, label]))
        terminal.say(f"• {f'{opening} : ' if opening else ''}{first['message']}", style)
        terminal.say(f"    Texte  : {first['sentence']}")
        if first["source"]:
            terminal.say(f"    Source : {first['source']}", "dim")


def _listed(noun: str, field: str, findings: list[Json]) -> str:
    values = list(dict.fromkeys(str(one[field]) for one in findings if one.get(field)))
    return f"{noun}{'s' if len(values) > 1 else ''} {', '.join(values)}" if values else ""


def _marked(sentence: Json) -> str:
    """Words that follow each other share one mark, which shows without colour too."""
    marked = re.sub(
        r"[^\W_]+", lambda word: f"‹{word[0]}›" if word[0] in sentence["new_words"] else word[0], sentence["sentence"]
    )
    return re.sub(r"›([ '’,-]{1,2})‹", r"\1", marked)


def show_sources(terminal: Terminal, sentences: list[Json]) -> None:
    reworded = [one for one in sentences if one["standing"] != "quoted"]
    if reworded:
        terminal.say("\nChaque phrase et sa source, les moins soutenues d'abord. ‹Ceci› n'y est pas.", "bold")
    for one in reworded:
        label, style = LABELS[one["standing"]]
        terminal.side_by_side(
            f"{one['number']}. {label}", style, _marked(one), one["source"] or "(aucun passage proche)"
        )
    if quoted := len(sentences) - len(reworded):
        terminal.say(f"\nPhrases reprises mot pour mot de vos notes : {quoted}.", "dim")
