"""The check on model-labelled claims, beside a rule on capitalised words and digits."""

import json
import random
import re
from pathlib import Path

from AgentReact.cli.terminal import Terminal
from AgentReact.evidence.snapshot import Desk
from AgentReact.models.usage import Ledger
from AgentReact.report.citations import claims as parse_claims
from AgentReact.settings import read_settings
from AgentReact.writers.agent import LLMWriter
from RAG.notes import Notes
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Silent
from tests.student import EXAMPLE, ROOT

DATA = Path(__file__).with_name("data")
HELD_OUT = "hotel"
SECTION_SIZE = 20  # sentences that the judge gets together


def _baseline(text, checker):
    claim = parse_claims(text)[0]
    source = " ".join(one.text for one in checker.case(claim).held)
    return any(token not in source for token in re.findall(r"(?<=\w )[A-Z]\w+|\d+(?:[ ,]\d+)*", claim.text))


def _flagged(texts, checker, judge):
    """For each text, whether it has a finding, and whether it has a doubt."""
    for start in range(0, len(texts), SECTION_SIZE):
        section = texts[start : start + SECTION_SIZE]
        checked = checker.check("\n\n".join(section), for_judge=bool(judge))
        checked = judge(checked) if judge else checked
        found, doubted = ({one.line // 2 for one in kind} for kind in (checked.findings, checked.doubts))
        yield from ((index in found, index in doubted) for index in range(len(section)))


def _rates(labelled, flags):
    def rate(wanted, column=0):
        chosen = [flag[column] for one, flag in zip(labelled, flags, strict=True) if wanted(one)]
        return f"{100 * sum(chosen) / len(chosen):.0f}%"

    false, true = (lambda one: not one["supported"]), (lambda one: one["supported"])
    return rate(false), rate(lambda one: one["kind"] in ("name", "number")), rate(true), rate(true, 1)


def claims(scratch, options):
    yield (
        "internship",
        "claims",
        "method",
        "false claims caught",
        "names and figures",
        "false alarms",
        "true claims doubted",
    )
    for path in sorted(DATA.glob("*_claims.jsonl")):
        name = path.name.removesuffix("_claims.jsonl")
        labelled = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        random.Random(0).shuffle(labelled)
        texts = [one["text"] for one in labelled]
        notes = Notes(Workspace(EXAMPLE if name == "example" else DATA / name), Silent())
        checker = Desk(notes, "fr").checker
        methods = {"rules": list(_flagged(texts, checker, None))}
        if name == HELD_OUT:
            methods = {"capitals and digits": [(_baseline(text, checker), False) for text in texts], **methods}
        if name == HELD_OUT and options.judge:
            writer = LLMWriter(read_settings(ROOT), Ledger(Workspace(scratch)), Terminal(), notes.mask.everywhere)
            methods["rules, then the model"] = list(_flagged(texts, checker, writer.judge))
        for method, flags in methods.items():
            yield name + " (held out)" * (name == HELD_OUT), len(texts), method, *_rates(labelled, flags)
