"""With no model, a message is a documented phrase or it is nothing: none is guessed at."""

import pytest

from AgentReact.report.outline import Outline
from AgentReact.writers.phrases import documented_defence_order, documented_order, plainly_asks_for_writing
from tests.student import SENSORS, TIMERS

REPORT = "# Rapport\n\n## Introduction\n\nUn.\n\n## Sondes\n\nDeux.\n\n## Pucerons\n\nTrois.\n"


@pytest.mark.parametrize(
    ("message", "action", "parts", "weeks"),
    [
        ("REDIGE  mon rapport !", "write", [], []),
        ("Supprime la partie 2", "remove", ["2"], []),
        ("Déplace Pucerons avant la partie 1", "move", ["2", "1"], []),
        ("Déplace la partie 2.1 avant la partie 2", "move", ["2.1", "2"], []),
        ("Raccourcis l’introduction.", "shorten", ["Introduction"], []),
        ("Ajoute les semaines 2 et 4-5", "add_weeks", [], [2, 4, 5]),
    ],
)
def test_a_documented_phrase(message, action, parts, weeks):
    order = documented_order(message, Outline(REPORT))
    assert (order.action, order.parts, order.weeks) == (action, parts, weeks)


@pytest.mark.parametrize(
    "message",
    [
        "Ajoute la date de soutenance dans l'introduction",
        "Ne raccourcis pas, corrige les fautes",
        "Supprime les « je » de la partie 2",
        "Ne supprime pas la partie 2",
        "Déplace la dernière phrase de la partie 1 dans la partie 2",
        "Ma soutenance est dans 30 minutes, aide-moi",
    ],
)
def test_anything_else_is_no_order(message):
    assert documented_order(message, Outline(REPORT)) is None and documented_defence_order(message) is None


def test_anything_else_offers_what_can_be_done(student):
    student.save("rapport/rapport.md", report := f"## Sondes\n\n{SENSORS} {TIMERS}\n")
    run = student.run("--prompt", "Ne raccourcis pas, corrige les fautes")
    assert run.status == 0 and "« raccourcis la partie 3 »" in run.out and student.report == report


def test_under_yes_anything_else_writes_what_is_left(student):
    student.ask("o", "o")
    assert student.report and "## Conclusion" not in student.report
    assert student.run("--yes", "--new", "--prompt", "Fais au mieux").status == 0
    assert "## Conclusion" in student.report


@pytest.mark.parametrize(
    ("message", "asks"),
    [
        ("Bonjour, peux-tu rédiger mon rapport ?", True),
        ("Continue", True),
        ("Avant de commencer, pose-moi des questions", False),
        ("Explique-moi le plan", False),
        ("N'écris rien pour l'instant", False),
        ("Comment améliorer mon rapport ?", False),
    ],
)
def test_only_a_plain_order_owes_work(student, encoders, message, asks):
    assert plainly_asks_for_writing(message, student.snapshot(encoders)) == asks
