"""The check on model-labelled claims, beside a rule on capitalised words and digits."""

import json
import random
import re
from pathlib import Path

from AgentReact.check import Checker
from AgentReact.check.judge import Judge
from AgentReact.cli.terminal import Terminal
from AgentReact.models.client import ChatClient
from AgentReact.report.claims import claims as parse_claims
from AgentReact.report.outline import Outline
from AgentReact.settings import read_settings
from RAG.index.encoders import Encoders
from RAG.privacy.masking import Masker
from RAG.workspace.paths import Workspace
from tests.student import EXAMPLE, ROOT, Silent, Student

DATA = Path(__file__).with_name("data")
HELD_OUT = "hotel"
SECTION_SIZE = 20  # sentences that the judge gets together


def _baseline(text, checker):
    claim = parse_claims(Outline(text))[0]
    source = " ".join(one.text for one in checker.corpus.cited(claim.keys) or checker.corpus.own)
    return any(token not in source for token in re.findall(r"(?<=\w )[A-Z]\w+|\d+(?:[ ,]\d+)*", claim.text))


def _flagged(texts, checker, judge):
    """For each text, whether it has a finding, and whether it has a doubt."""
    for start in range(0, len(texts), SECTION_SIZE):
        section = texts[start : start + SECTION_SIZE]
        checked = checker.check(Outline("\n\n".join(section)), for_judge=bool(judge))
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
    encoders = Encoders(Silent())
    for path in sorted(DATA.glob("*_claims.jsonl")):
        name = path.name.removesuffix("_claims.jsonl")
        labelled = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        random.Random(0).shuffle(labelled)
        texts = [one["text"] for one in labelled]
        checker = Checker(Student(EXAMPLE if name == "example" else DATA / name).snapshot(encoders).corpus, encoders)
        methods = {"rules": list(_flagged(texts, checker, None))}
        if name == HELD_OUT:
            methods = {"capitals and digits": [(_baseline(text, checker), False) for text in texts], **methods}
        if name == HELD_OUT and options.judge:
            judge = Judge(ChatClient(read_settings(ROOT), Workspace(scratch), Terminal(), Masker))
            methods["rules, then the model"] = list(_flagged(texts, checker, judge.settle))
        for method, flags in methods.items():
            yield name + " (held out)" * (name == HELD_OUT), len(texts), method, *_rates(labelled, flags)
