import json
import re

import pytest

from AgentReact.report.plan.sections import Section, write_plan
from AgentReact.session.conversation import open_conversation
from AgentReact.session.questions import OpenQuestion
from tests.servers import call, write
from tests.session.test_headless import ScriptedFrontEnd, opened
from tests.student import PESTS, SENSORS, TIMERS

TEXT = f"{SENSORS} {TIMERS}\n\n{PESTS}"
OUTCOME = "J'ai lâché des coccinelles dans le tunnel nord [@S3]."
QUESTION = "Pourquoi avoir choisi des coccinelles ?"
REASON = "Parce que Nadia refuse tout insecticide dans la serre."
REMARKS = [
    {"part": "Serre", "remark": "Donnez l'issue.", "old": PESTS, "new": f"{PESTS} {OUTCOME}"},
    {"part": "Serre", "remark": "Chiffrez.", "old": "six sondes", "new": "neuf sondes"},
    {"part": "Serre", "remark": "Argumentez.", "question": QUESTION},
    {"part": "Serre", "remark": "Inventé.", "question": "Pourquoi Thales a-t-il payé 9000 euros ?"},
]


@pytest.fixture
def chat(student, chat):
    write_plan(student.workspace, [Section(title="Serre", weeks=(1, 2, 3))])
    chat.script(write("Serre", TEXT))
    chat.script(f"## Serre\n\n{TEXT}", role="sections")
    chat.script(json.dumps(REMARKS), role="examiner")
    return chat


def test_its_remarks_become_checked_edits_and_questions_once(student, chat):
    student.note("consignes.md", "La grille donne six points au recul.")
    run = student.ask(flags=["--yes", "--verbose"])
    (request,) = chat.of("examiner")
    assert "six points au recul" in str(request) and TEXT in request["messages"][1]["content"]
    assert student.report.endswith(f"{TEXT} {OUTCOME}\n") and "Donnez l'issue." in run.out and "écartée" in run.out
    assert QUESTION in student.read("complements.md") and "Thales" not in student.read("complements.md")
    chat.script(write("Autre", "Un mot."))
    student.inquire(flags=["--yes"])
    assert len(chat.of("examiner")) == 1


class Answering(ScriptedFrontEnd):
    def ask(self, question):
        return REASON if isinstance(question, OpenQuestion) and QUESTION in question.text else super().ask(question)


@pytest.mark.parametrize("mode", ["agent", "guided"])
def test_an_answer_to_it_goes_into_the_report(student, chat, monkeypatch, mode):
    student.settings |= {"LLM_MODE": mode, "LLM_SIZE": "large"}
    added = {"old": OUTCOME, "new": f"{OUTCOME} Nadia refuse tout insecticide dans la serre [@complements]."}
    chat.script(call("edit_part", title="Serre", **added))
    chat.script(json.dumps({"action": "edit", "edits": [{"part": "Serre", **added}]}), role="order")
    with open_conversation(opened(student, Answering(), monkeypatch)) as conversation:
        conversation.resume()
        conversation.send("Rédige mon rapport")
    assert f"### {QUESTION}\n\n{REASON}" in student.read("complements.md")
    assert student.report.endswith(f"{added['new']}\n") and len(chat.of("examiner")) == 1
    if mode == "agent":  # It reads the answer in the conversation, behind the start that the examiner left cached.
        start = chat.of("examiner")[0]["messages"][1]["content"].partition("TÂCHE")[0].strip()
        _, last = chat.of("agent")
        assert last["messages"][1]["content"].startswith(start) and REASON in str(last["messages"][2:])


def doubting(sentence):
    """A judge that is not sure of one sentence, and bears out the others."""

    def reply(request):
        numbered = re.findall(r"(?m)^(\d+)\. (.*)", request["messages"][-1]["content"].partition("Phrases :")[2])
        doubt = {"verdict": "unsupported", "raison": "Rien ne le dit.", "certain": False}
        return json.dumps({number: doubt if sentence in text else "general" for number, text in numbered})

    return [reply] * 4


def test_its_edit_is_dropped_if_the_judge_doubts_it(student, chat):
    chat.script(*doubting("neuf"), role="judge")
    student.ask(flags=["--yes"])
    assert student.report.endswith(f"{TEXT} {OUTCOME}\n")


def test_a_doubt_of_the_judges_stops_t_and_stays_on_the_list(student, chat):
    doubted = "Les sondes ont ravi toute la serre [@S1]."
    write_plan(student.workspace, [Section(title="Serre", weeks=(1, 2, 3)), Section(title="Suite", weeks=(1,))])
    chat.script(write("Suite", doubted))
    chat.script(*doubting("ravi"), role="judge")
    run = student.ask("t", "o")
    assert "Rien ne le dit." in run.out and "✓ Ajouter « Suite »" not in run.out and doubted in student.report
    assert "{+" in run.out.partition("✓ Retoucher")[2]
    assert "à relire, « Les sondes ont ravi" in student.run("status").out
