"""Putting a section's doubtful sentences to the model, and reading its verdicts."""

import json
import re
from dataclasses import replace
from typing import Any

from AgentReact.check import Checked, Finding
from RAG.language.text import clip

FAULTS = ("reversed", "name", "number", "superseded", "week", "unsupported")


def judge_request(checked: Checked, room: int) -> tuple[list[Finding], str]:
    """Once a doubt is worth a call, the freely reworded sentences go with it: rules miss a reversal in other words."""
    asked: list[Finding] = []
    extracts: dict[str, None] = {}
    for doubt in checked.doubts + checked.reworded if checked.doubts else []:
        new = [line for line in doubt.context.split("\n") if line not in extracts]
        room -= len(doubt.sentence) + sum(map(len, new))
        if room < 0:
            break
        asked.append(doubt)
        extracts |= dict.fromkeys(new)
    numbered = [f"{number}. {doubt.sentence} {doubt.cited}".strip() for number, doubt in enumerate(asked, 1)]
    return asked, "\n".join(["Extraits :", *sorted(extracts), "", "Phrases :", *numbered])


def _verdicts(reply: str) -> dict[str, Any]:
    try:
        found = json.loads(reply[reply.find("{") : reply.rfind("}") + 1])
    except ValueError:
        return {}
    return {
        re.sub(r"\D", "", key): value if isinstance(value, dict) else {"verdict": value} for key, value in found.items()
    }


def apply_verdicts(checked: Checked, asked: list[Finding], reply: str) -> tuple[Checked, list[Finding]]:
    """And the sentences that were found true. A verdict that cannot be read leaves the doubt."""
    verdicts = _verdicts(reply)
    findings, settled, cleared = list(checked.findings), [], []
    for number, doubt in enumerate(asked, 1):
        answer = verdicts.get(str(number), {})
        if (verdict := answer.get("verdict")) in FAULTS:
            reason = clip(str(answer.get("raison") or "les sources ne la soutiennent pas."), 300)
            findings.append(replace(doubt, kind=verdict, message=f"Selon le modèle : {reason}", sure=True))
        if verdict in (*FAULTS, "ok"):
            settled.append(doubt)
        if verdict == "ok":
            cleared.append(doubt)
    findings.sort(key=lambda finding: finding.line)
    return Checked(findings, [doubt for doubt in checked.doubts if doubt not in settled]), cleared
