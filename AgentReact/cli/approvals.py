"""Showing what the graph wants to do, and getting the student's decision."""

from dataclasses import dataclass
from typing import Any

from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.report.plan import parse_plan, validated
from RAG.notes import Notes
from RAG.workspace.errors import BadInput

WEB = "internet_search"
WEB_REFUSED = "la recherche web n'est pas autorisée dans cette exécution (il faudrait --allow-web). Continue sans elle."


class InputEnded(Exception):
    """The input ended while an approval was waiting."""


def show_findings(
    terminal: Terminal, title: str, findings: list[dict[str, Any]], style: str, lines: bool = False
) -> None:
    if findings:
        terminal.say(f"\n{title} ({len(findings)})", f"bold {style}")
    for finding in findings:
        where = f"ligne {finding['line']} : " if lines else ""
        terminal.say(f"• {where}{finding['message']}", style)
        terminal.say(f"    Texte  : {finding['sentence']}")
        if finding["source"]:
            terminal.say(f"    Source : {finding['source']}", "dim")


@dataclass
class Approver:
    terminal: Terminal
    notes: Notes
    yes: bool
    allow_web: bool

    def __post_init__(self) -> None:
        self.let_through: list[dict[str, Any]] = []  # the findings that `--yes` did not stop for

    def decide(self, payload: InterruptPayload) -> InterruptPayload:
        is_web = payload.tool == WEB
        if self.allow_web if is_web else self.yes:
            self.terminal.say(f"✓ {payload.title}{f' : {payload.text}' if is_web else ''}", "green")
            self.let_through += payload.findings
            return payload.answered(decision="accepted", unread=True)
        if self.yes:
            self.terminal.say(f"✗ Recherche web refusée sans --allow-web : {payload.text}", "yellow")
            return payload.answered(WEB_REFUSED, "refused", unread=True)
        self._show(payload)
        while not (decided := self._ask(payload)):
            pass
        return decided

    def _show(self, payload: InterruptPayload) -> None:
        self.terminal.rule(payload.title)
        for line in payload.diff.split("\n") if payload.diff else []:
            self.terminal.say(line, {"+": "green", "-": "red"}.get(line[:1], "dim"))
        if not payload.diff:
            self.terminal.say(payload.text)
        show_findings(self.terminal, "Écarts avec vos notes", payload.findings, "red")
        show_findings(self.terminal, "À relire", payload.doubts, "yellow")

    def _ask(self, payload: InterruptPayload) -> InterruptPayload | None:
        choices = "o accepter · n [raison] refuser" + " · m modifier" * bool(payload.text)
        self.terminal.say(f"\n{choices}", "bold")
        line = self.terminal.ask("? ", fresh=True)
        if line is None:
            raise InputEnded
        word, _, rest = line.strip().partition(" ")
        word, rest = word.lower().rstrip(",.:"), self.notes.mask(rest.strip())
        if word in ("o", "oui") and not rest:
            return payload.answered(decision="accepted")
        if word in ("n", "non"):
            return payload.answered(rest, "refused")
        if word == "m" and payload.text:
            return self._modified(payload, rest or self.terminal.edit(payload.text, long=payload.tool != WEB))
        return None

    def _modified(self, payload: InterruptPayload, text: str | None) -> InterruptPayload | None:
        if not text or not text.strip() or text.strip() == payload.text.strip():
            self.terminal.notice("Rien n'a été modifié.")
            return None
        if payload.tool == "propose_plan":
            try:
                validated(parse_plan(text), self.notes.journal)
            except BadInput as error:
                self.terminal.notice(f"{error} Voici votre version, à recopier :\n{text}")
                return None
        masked = self.notes.mask(text.strip())
        if masked != text.strip():
            self.terminal.notice(
                "Une donnée sensible de votre texte est masquée : /masques dit laquelle, et comment la garder."
            )
        return payload.answered(masked, "modified")
