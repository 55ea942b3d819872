"""Showing what the check found, and each sentence beside the words that it came from."""

import re
from typing import Literal

from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import FindingJson, SentenceJson
from AgentReact.report.citations import with_sources_named

LABELS = {
    "contradicted": ("contredit vos notes", "red"),
    "absent": ("absent de vos notes", "yellow"),
    "unread": ("reformulé", ""),
    "reasoning": ("raisonnement", "dim"),
    "supported": ("soutenu", "green"),
}
KINDS_WITHOUT_LABEL = ("citation", "uncited", "language", "form", "private")  # faults of form, not of fact


def show_findings(
    terminal: Terminal, findings: list[FindingJson], doubts: list[FindingJson], with_lines: bool = False
) -> None:
    show_remarks(terminal, "Écarts avec vos notes", "red", findings, with_lines)
    show_remarks(terminal, "À relire", "yellow", doubts, with_lines)


def show_remarks(terminal: Terminal, title: str, style: str, findings: list[FindingJson], with_lines: bool) -> None:
    """List the findings under a title. A name that the notes lack is shown once, with all its places."""
    groups: dict[object, list[FindingJson]] = {}
    for position, finding in enumerate(findings):
        groups.setdefault(finding.get("subject") or position, []).append(finding)
    if groups:
        terminal.say(f"\n{title} ({len(groups)})", f"bold {style}")
    for group in groups.values():
        first = group[0]
        line_numbers = _places("ligne", "line", group) if with_lines else ""
        label = "" if first["kind"] in KINDS_WITHOUT_LABEL else LABELS[first["standing"]][0]
        opening = ", ".join(filter(None, [line_numbers, _places("phrase", "number", group), label]))
        prefix = f"{opening} : " if opening else ""
        terminal.say(f"• {prefix}{first['message']}", style)
        terminal.say(f"    Texte  : {first['sentence']}")
        if first["source"]:
            terminal.say(f"    Source : {with_sources_named(first['source']).strip()}", "dim")


def _places(noun: str, field: Literal["line", "number"], findings: list[FindingJson]) -> str:
    """Spell where the findings are, as in `lignes 3, 7`."""
    values = list(dict.fromkeys(str(finding[field]) for finding in findings if finding[field]))
    return f"{noun}{'s' if len(values) > 1 else ''} {', '.join(values)}" if values else ""


def _marked(sentence: SentenceJson) -> str:
    """Put between ‹ and › the words that the source lacks, which shows without colour too."""
    marked = re.sub(
        r"[^\W_]+", lambda word: f"‹{word[0]}›" if word[0] in sentence["new_words"] else word[0], sentence["sentence"]
    )
    return re.sub(r"›([ '’,-]{1,2})‹", r"\1", marked)


def show_sources(terminal: Terminal, sentences: list[SentenceJson]) -> None:
    reworded = [sentence for sentence in sentences if sentence["standing"] != "quoted"]
    if reworded:
        terminal.say("\nChaque phrase et sa source, les moins soutenues d'abord. ‹Ceci› n'y est pas.", "bold")
    for sentence in reworded:
        label, style = LABELS[sentence["standing"]]
        terminal.side_by_side(
            f"{sentence['number']}. {label}",
            style,
            _marked(sentence),
            with_sources_named(sentence["source"]).strip() or "(aucun passage)",
        )
    if quoted := len(sentences) - len(reworded):
        terminal.say(f"\nPhrases reprises mot pour mot de vos notes : {quoted}.", "dim")


def show_unknown_names(terminal: Terminal, names: list[str]) -> None:
    if names:
        terminal.say(f"\nNoms absents de vos notes, à survoler : {', '.join(names)}.", "dim")
