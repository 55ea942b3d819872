"""Floors under the check's rates, so that a change cannot lower them unnoticed."""

import json

import pytest

from AgentReact.check import Checker
from tests.student import ROOT, Student

DATA = ROOT / "benchmarks/data"


@pytest.mark.parametrize(("name", "least_caught", "most_alarms"), [("hotel", 0.72, 0.11), ("laboratory", 0.69, 0.03)])
def test_planted_errors(encoders, name, least_caught, most_alarms):
    labelled = list(map(json.loads, (DATA / f"{name}_claims.jsonl").read_text(encoding="utf-8").splitlines()))
    now = Student(DATA / name).snapshot(encoders)
    draft = now.draft("\n\n".join(one["text"] for one in labelled))
    flagged = {finding.line // 2 for finding in Checker(now.corpus, encoders).check(draft).findings}
    true = {index for index, one in enumerate(labelled) if one["supported"]}
    assert len(flagged - true) >= least_caught * (len(labelled) - len(true))
    assert len(flagged & true) <= most_alarms * len(true)


def test_a_true_report_in_a_models_own_words(intern):
    for name in ("rapport/rapport.md", "complements.md"):
        intern.save(name, (ROOT / "docs/example" / name.rpartition("/")[2]).read_bytes())
    checked = intern.run("check", "--json").json
    assert len(checked["findings"]) <= 2 and len(checked["doubts"]) <= 40
