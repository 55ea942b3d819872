"""Showing what the writer proposes, and reading the student's decision."""

import re

from AgentReact.cli.drafts import show_draft, show_revision
from AgentReact.cli.findings import show_findings, show_sources
from AgentReact.cli.terminal import Terminal
from AgentReact.session.questions import Approval, Decision
from AgentReact.session.setting_words import settings_in_words
from RAG.workspace.errors import InputEnded

RECORDED_AS_UNREAD = (
    "La note sur la rédaction les dira acceptées sans relecture, jusqu'à ce que vous les lisiez avec /lire."
)


def show_accepted(approval: Approval, terminal: Terminal) -> None:
    query = f" : {approval.payload.text}" if approval.is_a_search else ""
    terminal.say(f"✓ {approval.payload.title}{query}", "green")


def _show(approval: Approval, terminal: Terminal) -> None:
    payload = approval.payload
    terminal.rule(payload.title)
    if payload.diff:
        show_revision(terminal, payload.diff, payload.text)
    elif approval.is_a_talk:
        show_draft(terminal, re.sub(r"(?m)^> ", "Vous direz : ", payload.text))
    else:
        show_draft(terminal, payload.text if approval.is_long else settings_in_words(payload.text))
    if payload.shows_sources:
        show_sources(terminal, payload.sentences)
    show_findings(terminal, payload.findings, payload.doubts)


def _menu(approval: Approval) -> str:
    payload = approval.payload
    choices = {
        "o accepter": True,
        "n [raison] refuser": True,
        "m modifier": payload.text,
        "v voir les sources": payload.sentences,
        "c N confirmer la phrase N": payload.sentences and payload.findings + payload.doubts,
        "t accepter aussi les suivantes sans écart relevé (notées « sans relecture »)": approval.is_a_draft,
    }
    return " · ".join(choice for choice, applies in choices.items() if applies)


def ask(approval: Approval, terminal: Terminal) -> Decision:
    """Show the proposal, and ask until the student types a decision."""
    payload = approval.payload
    if not approval.was_shown:
        _show(approval, terminal)
    while True:
        terminal.say(f"\n{_menu(approval)}", "bold")
        if (line := terminal.ask("? ", fresh=True)) is None:
            raise InputEnded
        word, _, rest = line.strip().partition(" ")
        word, rest = word.lower().rstrip(",.:"), rest.strip()
        if word in ("o", "oui") and not rest:
            return Decision("accept")
        if word in ("t", "tout") and not rest and approval.is_a_draft:
            terminal.say(RECORDED_AS_UNREAD, "dim")
            return Decision("accept_the_rest")
        if word in ("n", "non"):
            return Decision("refuse", rest)
        if word == "m" and payload.text:
            return Decision("modify", rest or terminal.edit(payload.text, approval.is_long) or "")
        if word == "c" and payload.sentences:
            return Decision("confirm", rest)
        if word == "v" and payload.sentences:
            show_sources(terminal, payload.sentences)
