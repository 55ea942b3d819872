"""A front end that is no terminal: it only implements `FrontEnd`, and calls the session's jobs."""

import subprocess
import sys
from functools import partial

import pptx
import pytest

from AgentReact.session import events, questions
from AgentReact.session.checking import check
from AgentReact.session.conversation import open_conversation
from AgentReact.session.exporting import export_report
from AgentReact.session.feedback import give_feedback
from AgentReact.session.model_setup import NO_MODEL, choose_a_model
from AgentReact.session.opening import get_ready
from AgentReact.session.rehearsing import rehearse
from AgentReact.session.requests import finish_what_was_left, prepare_defence
from AgentReact.session.school_rules import offer_rules
from AgentReact.session.session import Session
from AgentReact.session.status import status
from tests.servers import call, together, write
from tests.student import ROOT, SENSORS, UNSET


class ScriptedFrontEnd:
    """Keeps what it is shown, accepts what is proposed, and skips the rest."""

    is_interactive = True

    def __init__(self, *decisions):
        self.shown, self.asked, self.decisions = [], [], list(decisions)

    def show(self, event):
        self.shown.append(event)

    def ask(self, question):
        self.asked.append(question)
        match question:
            case questions.Approval():
                return self.decisions.pop(0) if self.decisions else questions.Decision("accept")
            case questions.FillForm(suggestions=suggestions):
                return {
                    label: "Camille Aubert" if label == "Votre nom" else text for label, text in suggestions.items()
                }
            case questions.Choose(labels=labels):
                return labels.index(NO_MODEL) if NO_MODEL in labels else len(labels) - 1
            case questions.FillIn():
                return ""
            case questions.OpenQuestion() | questions.ReviewTimeline():
                return None
            case questions.Confirm():
                return False
        raise AssertionError(f"Unexpected: {question}")


def opened(student, front_end, monkeypatch):
    for name, value in (UNSET | student.settings).items():
        monkeypatch.setenv(name, value)
    return Session(student.root, front_end)


def test_from_notes_to_slides(student, monkeypatch, capfd):
    session = opened(student, front_end := ScriptedFrontEnd(), monkeypatch)
    get_ready(session)
    with open_conversation(session) as conversation:
        conversation.resume()
        assert conversation.send("Rédige mon rapport").report
        assert check(session).checked.findings == []
        exported = export_report(session)
        talk = conversation.prepare_defence(10).talk
        conversation.leave()

    assert {path.name for path in exported.written} == {"rapport.docx", "rapport.pdf"}
    assert len(pptx.Presentation(student.root / "rapport/soutenance.pptx").slides) == talk.slides
    assert SENSORS[:40] in student.report and "Camille Aubert" in student.read("stage.toml")
    assert status(session)
    approved = [question.payload.tool for question in front_end.asked if isinstance(question, questions.Approval)]
    assert approved[0] == "propose_plan" and approved[-1] == "write_slides"
    assert approved.count("append_part_to_report") == student.report.count("\n## ")
    assert {events.MessageAdded, events.Remark} <= set(map(type, front_end.shown))
    assert capfd.readouterr() == ("", "")


def test_the_session_masks_what_any_front_end_hands_it(student, chat, monkeypatch):
    student.save("stage.toml", '[confidentialite]\ntermes = ["Projet Orchidée"]')
    chat.script(write("Sondes", SENSORS), "Entendu.")
    front_end = ScriptedFrontEnd(questions.Decision("refuse", "Parle du Projet Orchidée"))
    session = opened(student, front_end, monkeypatch)
    with open_conversation(session) as conversation:
        conversation.resume()
        conversation.send("Écris une partie sur le Projet Orchidée")
    assert "Parle du [confidentiel 1]" in chat.seen("agent") and "Orchidée" not in chat.seen()
    assert "Entendu." in "".join(event.text for event in front_end.shown if isinstance(event, events.TextStreamed))


def test_the_session_needs_no_terminal_library():
    code = (
        "import importlib, pkgutil, sys, AgentReact.session as package\n"
        "for module in pkgutil.iter_modules(package.__path__):\n"
        "    importlib.import_module(f'AgentReact.session.{module.name}')\n"
        "print([name for name in sys.modules if name.startswith(('AgentReact.cli', 'prompt_toolkit'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"


@pytest.mark.parametrize(
    "job",
    [partial(check, with_model=True), offer_rules, prepare_defence, rehearse, finish_what_was_left, give_feedback],
)
def test_no_job_sends_a_note_before_asking_what_to_hide(student, chat, monkeypatch, job):
    class Leaving(ScriptedFrontEnd):
        def ask(self, question):
            self.asked.append(question)

    student.save("rapport/rapport.md", f"## Un\n\n{SENSORS}")
    student.save("rapport/questions.md", "# Questions du jury\n\n## Pourquoi ces sondes ?")
    student.note("consignes.md", "Consignes du rapport de stage\n\nLe rapport fait 30 pages.")
    session = opened(student, front_end := Leaving(), monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        job(session, 10) if job is prepare_defence else job(session)
    assert front_end.asked[0].title == "Avant tout envoi" and chat.requests == []


def test_choosing_no_model_overrules_one_that_is_set_elsewhere(student, chat, monkeypatch):
    session = opened(student, ScriptedFrontEnd(), monkeypatch)
    assert session.settings.has_model
    choose_a_model(session)
    assert not session.settings.has_model


def test_stop_ends_a_writers_questions_for_the_whole_request(student, chat, monkeypatch):
    chat.script(together(call("ask_student", question="Pourquoi ceci ?"), call("ask_student", question="Et cela ?")))
    with open_conversation(opened(student, front_end := ScriptedFrontEnd(), monkeypatch)) as conversation:
        conversation.resume()
        conversation.send("Questionne-moi.")
    assert [one.text for one in front_end.asked if type(one) is questions.OpenQuestion] == ["Pourquoi ceci ?"]
