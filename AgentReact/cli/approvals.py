"""Showing what the graph wants to do, and getting the student's decision."""

from dataclasses import dataclass, field, replace
from typing import Any

from AgentReact.cli.asking.confirming import check_what_was_typed, confirm
from AgentReact.cli.asking.pictures import with_pictures_brought_in
from AgentReact.cli.drafts import show_draft, show_revision
from AgentReact.cli.findings import show_findings, show_sources
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.report.plan.sections import parse_plan
from AgentReact.tools.base import Effect
from AgentReact.tools.toolboxes import TOOLS
from RAG.workspace.errors import BadInput, InputEnded

WEB_REFUSED = "la recherche web n'est pas autorisée dans cette exécution (il faudrait --allow-web). Continue sans elle."


def _is_a_draft(payload: InterruptPayload) -> bool:
    return TOOLS[payload.tool].effect is Effect.REPORT and bool(payload.text)


@dataclass
class Approver:
    invocation: Invocation
    yes: bool
    allow_web: bool
    let_through: list[dict[str, Any]] = field(default_factory=list)  # the findings that `--yes` did not stop for
    takes_the_rest: bool = False  # of this request's drafts, but for those that have a finding

    @property
    def terminal(self) -> Terminal:
        return self.invocation.terminal

    def decide(self, payload: InterruptPayload) -> InterruptPayload:
        is_web = TOOLS[payload.tool].effect is Effect.WEB
        is_let_through = self.takes_the_rest and _is_a_draft(payload) and not payload.findings
        if self.allow_web if is_web else self.yes or is_let_through:
            self.terminal.say(f"✓ {payload.title}{f' : {payload.text}' if is_web else ''}", "green")
            self.let_through += payload.findings
            return payload.answered(decision="accepted", unread=True)
        if self.yes:
            self.terminal.say(f"✗ Recherche web refusée sans --allow-web : {payload.text}", "yellow")
            return payload.answered(WEB_REFUSED, "refused", unread=True)
        self._show(payload)
        while not payload.decision:
            payload = self._ask(payload)
        if payload.decision == "modified" and TOOLS[payload.tool].effect is Effect.REPORT:
            check_what_was_typed(payload, self.invocation)
        return payload

    def _show(self, payload: InterruptPayload) -> None:
        self.terminal.rule(payload.title)
        if payload.diff:
            show_revision(self.terminal, payload.diff, payload.text)
        else:
            show_draft(self.terminal, payload.text)
        if payload.shows_sources:
            show_sources(self.terminal, payload.sentences)
        show_findings(self.terminal, payload.findings, payload.doubts)

    def _ask(self, payload: InterruptPayload) -> InterruptPayload:
        """Return it with no decision, to be asked again."""
        choices = "o accepter · n [raison] refuser" + (" · m modifier" if payload.text else "")
        choices += " · v voir les sources" if payload.sentences else ""
        choices += " · c N confirmer la phrase N" if payload.sentences and payload.findings + payload.doubts else ""
        choices += " · t accepter aussi les suivantes sans écart relevé" if _is_a_draft(payload) else ""
        self.terminal.say(f"\n{choices}", "bold")
        line = self.terminal.ask("? ", fresh=True)
        if line is None:
            raise InputEnded
        word, _, rest = line.strip().partition(" ")
        word, rest = word.lower().rstrip(",.:"), rest.strip()
        if word in ("o", "oui") and not rest:
            return payload.answered(decision="accepted")
        if word in ("t", "tout") and not rest and _is_a_draft(payload):
            self.takes_the_rest = True
            return payload.answered(decision="accepted")
        if word in ("n", "non"):
            return payload.answered(rest, "refused")
        if word == "m" and payload.text:
            is_long = TOOLS[payload.tool].effect in (Effect.PLAN, Effect.REPORT, Effect.DEFENCE)
            return self._modified(payload, rest or self.terminal.edit(payload.text, is_long)) or payload
        if word == "v" and payload.sentences:
            show_sources(self.terminal, payload.sentences)
        return self._confirmed(payload, rest) if word == "c" and payload.sentences else payload

    def _confirmed(self, payload: InterruptPayload, numbers: str) -> InterruptPayload:
        try:
            settled = confirm(numbers, payload.sentences, payload.findings, self.invocation)
        except BadInput as error:
            self.terminal.notice(str(error))
            return payload
        sentences = [one | {"standing": "supported"} if one["number"] in settled else one for one in payload.sentences]
        return replace(payload, sentences=sentences)

    def _modified(self, payload: InterruptPayload, text: str | None) -> InterruptPayload | None:
        if not text or not text.strip() or text.strip() == payload.text.strip():
            self.terminal.notice("Rien n'a été modifié.")
            return None
        if TOOLS[payload.tool].effect is Effect.PLAN:
            try:
                parse_plan(text)
            except BadInput as error:
                self.terminal.notice(f"{error} Voici votre version, à recopier :\n{text}")
                return None
        return payload.answered(with_pictures_brought_in(text.strip(), self.invocation), "modified")
