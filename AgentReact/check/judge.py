"""Putting a draft's doubtful sentences to a model, with none of the conversation, and reading its verdicts."""

import re
from dataclasses import replace
from typing import Any

import json_repair

from AgentReact.check.findings import Checked, Finding
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from RAG.language.text import clip

FAULTS = ("reversed", "name", "number", "superseded", "week", "unsupported")


def _request(sentences: list[Finding], room: int) -> tuple[list[Finding], str]:
    """Return the sentences that fit, and the text that puts them to the model."""
    asked: list[Finding] = []
    extracts: set[str] = set()
    for doubt in sentences:
        new = set(doubt.extracts.split("\n")) - extracts
        room -= len(doubt.sentence) + sum(map(len, new))
        if room < 0:
            break
        asked.append(doubt)
        extracts |= new
    numbered = [f"{number}. {doubt.sentence} {doubt.cited}".strip() for number, doubt in enumerate(asked, 1)]
    return asked, "\n".join(["Extraits :", *sorted(extracts), "", "Phrases :", *numbered])


def _verdicts(reply: str) -> dict[str, dict[str, Any]]:
    found = json_repair.loads(reply)
    items = found.items() if isinstance(found, dict) else ()
    return {re.sub(r"\D", "", key): value if isinstance(value, dict) else {"verdict": value} for key, value in items}


class Judge:
    def __init__(self, model: ChatClient) -> None:
        self._model = model
        self._cleared: set[tuple[str, str]] = set()  # A draft that comes back is not paid for twice.

    def _uncleared(self, found: list[Finding]) -> list[Finding]:
        return [one for one in found if (one.sentence, one.cited) not in self._cleared]

    def settle(self, checked: Checked) -> Checked:
        """Turn each doubt into a finding, or clear it. A verdict that cannot be read leaves the doubt."""
        findings, doubts = list(checked.findings), self._uncleared(checked.doubts)
        # Once a doubt is worth a call, the reworded sentences go with it: rules miss a reversal in other words.
        asked, text = _request(doubts + self._uncleared(checked.reworded), self._model.window.text_room)
        try:
            verdicts = _verdicts(self._model.ask("judge", text)) if doubts and asked else {}
        except (UnusableReply, ContextOverflow):
            verdicts = {}
        for number, doubt in enumerate(asked, 1):
            answer = verdicts.get(str(number), {})
            if (verdict := answer.get("verdict")) in FAULTS:
                reason = clip(str(answer.get("raison") or "les sources ne la soutiennent pas."), 300)
                findings.append(replace(doubt, kind=verdict, message=f"Selon le modèle : {reason}", sure=True))
                doubts = [other for other in doubts if other != doubt]
            elif verdict == "ok":
                self._cleared.add((doubt.sentence, doubt.cited))
        return Checked(sorted(findings, key=lambda finding: finding.line), self._uncleared(doubts))
