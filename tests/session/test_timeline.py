"""The second reader, and the student's last word."""

import json
import re
from datetime import date

import pytest

from AgentReact.session.questions import TimelineCorrection
from AgentReact.session.timeline import confirm_timeline, correct_timeline, places_of_week
from tests.servers import role_of
from tests.session.test_headless import ScriptedFrontEnd, opened

JOURNAL = """## 03/03/2025
Semis.
## 10/03/2025
Taille.
## Retour de congé, écrire à lea@ecole.example
Greffe.
PERSO : rendez-vous chez le dentiste le 18/03
## 24/03/2025
Récolte.
"""


def week_of(student, text):
    return [number for number, week in student.notes.journal.weeks.items() if text in week.text]


def reading(value):
    def reply(request):
        number = re.search(r"(?m)^(\d+)\. ## Retour.* \?$", request["messages"][-1]["content"])[1]
        return json.dumps([{"ligne": int(number), "lecture": value}])

    return reply


@pytest.mark.parametrize(("value", "week"), [("17/03/2025", 3), (3, 3), ("17/11/2025", 2), (12, 2), ("demain", 2)])
def test_a_model_reads_the_doubts_once_and_code_verifies(newcomer, chat, value, week):
    newcomer.settings = chat.settings
    newcomer.note("journal.md", JOURNAL)
    chat.script(reading(value), role="timeline")
    assert "Retour de congé" in newcomer.run("weeks").err and not chat.requests
    for _ in range(2):
        assert "Retour de congé" in newcomer.inquire(flags=["--yes"]).err
    (request,) = chat.of("timeline")
    assert week_of(newcomer, "Greffe") == [week]
    assert not re.search("lea@|dentiste", str(request) + newcomer.read(".rapport/lecture.json"))


def test_corrections_hold_when_notes_are_added(newcomer, monkeypatch):
    newcomer.note("journal.md", JOURNAL)
    session = opened(newcomer, ScriptedFrontEnd(), monkeypatch)
    (doubt,) = newcomer.notes.journal.doubts
    correct_timeline(session, TimelineCorrection([doubt.place], "18/03"))
    correct_timeline(session, TimelineCorrection(places_of_week(newcomer.notes.journal, 4), "5"))
    correct_timeline(session, TimelineCorrection(places_of_week(newcomer.notes.journal, 2), "suite"))
    newcomer.note("journal.md", f"# Mon carnet\n\n{JOURNAL}## 07/04/2025\nTri.")
    assert [week_of(newcomer, text) for text in ("Taille", "Greffe", "Récolte", "Tri.")] == [[1], [3], [5], [6]]
    assert not newcomer.notes.journal.doubts


def test_a_doubt_that_was_confirmed_is_not_raised_again(newcomer, monkeypatch):
    newcomer.note("journal.md", JOURNAL)
    confirm_timeline(opened(newcomer, ScriptedFrontEnd(), monkeypatch))
    newcomer.note("journal.md", f"{JOURNAL}## 25/02/2025\nTri.")
    assert [doubt.place.text for doubt in newcomer.notes.journal.doubts] == ["25/02/2025"]


@pytest.mark.parametrize(("year", "start"), [(2021, date(2021, 12, 1)), (2027, None)])
def test_a_year_that_the_model_gives_is_shown_only_if_the_notes_have_it(newcomer, chat, year, start):
    days = "".join(f"## {day}\n\nTaille des plants reçus en 2021.\n\n" for day in ("01/12", "15/12", "22/12"))
    newcomer.note("journal.md", days)
    chat.script(json.dumps([{"ligne": 2, "lecture": f"01/12/{year}"}]), role="timeline")
    newcomer.inquire(flags=["--yes"], **chat.settings)
    assert newcomer.notes.journal.weeks[1].start == start
    assert [role_of(request) for request in chat.requests][:2] == ["timeline", "preparation"]


def test_a_number_that_the_model_gives_to_an_undated_line_moves_no_other_week(newcomer, chat):
    newcomer.note("journal.md", JOURNAL)
    chat.script(reading(3), role="timeline")
    newcomer.inquire(flags=["--yes"], **chat.settings)
    assert [week_of(newcomer, text) for text in ("Semis", "Taille", "Greffe", "Récolte")] == [[1], [2], [3], [4]]
