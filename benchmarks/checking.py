"""The check on model-labelled sentences: those that real models wrote, and claims with planted errors."""

import json
import random
import re
from pathlib import Path

from AgentReact.check.checker import Checker
from AgentReact.check.judge import Judge
from AgentReact.models.client import ChatClient
from AgentReact.settings import read_settings
from RAG.index.encoders import Encoders
from RAG.privacy.masking import Masker
from RAG.workspace.paths import Workspace
from tests.student import ROOT, Silent, Student, bare_example

DATA = Path(__file__).with_name("data")
TUNED, HELD_OUT = ("building_site", "example", "factory", "laboratory", "shop"), ("hotel", "town_hall")
SETS = {"small": "written/small_{}.jsonl", "capable": "written/capable_{}.jsonl", "planted": "{}_claims.jsonl"}
SECTION_SIZE = 40  # sentences, where their writer made no sections


def labelled(kind, internship):
    """Each planted claim is a part of its own, so that no other can tell its outcome."""
    path = DATA / SETS[kind].format(internship)
    rows = list(map(json.loads, path.read_text(encoding="utf-8").splitlines())) if path.exists() else []
    if kind == "planted":
        random.Random(0).shuffle(rows)
        return [row | {"heading": f"Point {at}", "paragraph": at} for at, row in enumerate(rows)]
    return rows


def _draft(rows):
    """Return it with one sentence to a line, and each row's line."""
    lines, places, before = [], [], {}
    for row in rows:
        if row["heading"] != before.get("heading"):
            lines += ["", f"## {row['heading']}"]
        lines += [row["text"]] if row["paragraph"] == before.get("paragraph") else ["", row["text"]]
        places.append(len(lines))
        before = row
    return "\n".join(lines), places


def student_of(internship, scratch):
    return bare_example(scratch / "notes") if internship == "example" else Student(DATA / internship)


def flags(rows, internship, scratch, encoders, judge=None):
    """For each row, whether it has a finding, and whether it has a finding or a doubt."""
    snapshot = student_of(internship, scratch).snapshot(encoders)
    text, places = _draft(rows)
    checked = Checker(snapshot, Workspace(scratch), judge).check(snapshot.draft(text))
    found = {one.line for one in checked.findings}
    doubted = found | {one.line for one in checked.doubts if one.fault.kind != "uncited"}
    return [(line in found, line in doubted) for line in places]


def _baseline(rows, internship, encoders):
    """A capitalised word or a figure that the notes do not have."""
    corpus = Student(DATA / internship).snapshot(encoders).corpus
    noted = " ".join(source.text for source in corpus.own)
    tokens = (re.findall(r"(?<=\w )[A-Z]\w+|(?<![\w@])\d+(?:[ ,]\d+)*", row["text"]) for row in rows)
    return [(any(token not in noted for token in own),) * 2 for own in tokens]


def rates(rows, flagged):
    """Return the share of the false, then of the true, that have a finding; then the same with doubts."""
    groups = [
        [flag for row, flag in zip(rows, flagged, strict=True) if row["supported"] == truth] for truth in (False, True)
    ]
    return [
        sum(flag[column] for flag in group) / len(group) if group else None for column in (0, 1) for group in groups
    ]


def claims(scratch, options):
    yield (
        "written by",
        "set",
        "false",
        "true",
        "method",
        "false: findings",
        "true: findings",
        "false: or doubts",
        "true: or doubts",
    )
    encoders = Encoders(Silent())
    judge = Judge(ChatClient(read_settings(ROOT), Workspace(scratch), Silent(), Masker)) if options.judge else None
    for kind in SETS:
        for name, internships in (("held out", HELD_OUT), ("tuned on", TUNED)):
            sets = {one: labelled(kind, one) for one in internships}
            rows = [row for own in sets.values() for row in own]
            methods = {"no model": [flag for one in sets for flag in flags(sets[one], one, scratch / one, encoders)]}
            if internships == HELD_OUT:
                methods["capitals and digits"] = [flag for one in sets for flag in _baseline(sets[one], one, encoders)]
            if internships == HELD_OUT and judge:
                methods["with the model"] = [
                    flag for one in sets for flag in flags(_in_sections(sets[one]), one, scratch / one, encoders, judge)
                ]
            false = sum(not row["supported"] for row in rows)
            for method, flagged in methods.items():
                shown = ["" if rate is None else f"{rate:.0%}" for rate in rates(rows, flagged)]
                yield kind, name, false, len(rows) - false, method, *shown


def _in_sections(rows):
    """A call for each planted claim would be hundreds."""
    is_sectioned = 1 < len({row["heading"] for row in rows}) < len(rows)
    return rows if is_sectioned else [row | {"heading": f"Mission {at // SECTION_SIZE}"} for at, row in enumerate(rows)]
