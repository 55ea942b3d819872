"""Floors under the check's rates, so that a change cannot lower them unnoticed."""

from benchmarks.checking import flags, labelled, rates
from tests.student import ROOT


def measured(kind, internship, tmp_path, encoders):
    rows = labelled(kind, internship)
    return rates(rows, flags(rows, internship, tmp_path, encoders))


def test_what_a_small_model_wrote(tmp_path, encoders):
    _, alarms, false_doubted, true_doubted = measured("small", "laboratory", tmp_path, encoders)
    assert alarms <= 0.01 and false_doubted >= 0.1 and true_doubted <= 0.04


def test_planted_errors(tmp_path, encoders):
    caught, alarms, caught_or_doubted, _ = measured("planted", "laboratory", tmp_path, encoders)
    assert caught >= 0.45 and alarms <= 0.02 and caught_or_doubted >= 0.5


def test_a_true_report_in_a_models_own_words(intern):
    for name in ("rapport/rapport.md", "complements.md"):
        intern.save(name, (ROOT / "benchmarks/data/true_report" / name.rpartition("/")[2]).read_bytes())
    checked = intern.run("check", "--json").json
    assert len(checked["findings"]) <= 1 and len(checked["doubts"]) <= 8
