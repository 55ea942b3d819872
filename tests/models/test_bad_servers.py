import json
import socket
import threading

import pytest

from tests.servers import Failure, Reply, call, write
from tests.student import SENSORS

ARGUMENTS = {"title": "Un", "content": SENSORS}


@pytest.mark.parametrize(
    "fault", [Failure(500), Failure(503), Reply("Début", cut=True), Reply(calls=write("Un", "x").calls, cut=True)]
)
def test_passing_faults_are_retried_visibly(student, chat, fault):
    chat.script(fault, fault, "Enfin.")
    run = student.inquire()
    assert (run.status, run.err.count("nouvel essai"), run.out.count("Enfin.")) == (0, 2, 1)


def test_a_hang_is_bounded_and_the_same_command_goes_on(student, chat):
    student.run()
    never = threading.Event()
    chat.script(*[Reply(hold=never)] * 4, "Enfin.")
    run = student.ask(LLM_TIMEOUT="0.5")
    never.set()
    assert run.status == 1 and "LLM_TIMEOUT" in run.err
    assert student.ask().out.count("Enfin.") == 1


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (Failure(401, "Incorrect API key provided"), "OPENAI_API_KEY"),
        (Failure(404, "The model `scripted` does not exist"), "ne connaît pas le modèle"),
        (Failure(429, "insufficient_quota"), "crédit"),
        (Failure(402, "Insufficient Balance"), "crédit"),
        (Failure(400, "gemma does not support tools"), "appels d'outils"),
        (Failure(500, "tools param requires --jinja flag"), "--jinja"),
    ],
)
def test_lasting_faults_are_explained_at_once(student, chat, fault, advice):
    chat.defaults["preparation"] = fault
    run = student.ask()
    assert (run.status, len(chat.requests)) == (1, 1)
    assert advice in run.err


def test_a_dead_server(student, chat):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        run = student.ask(OPENAI_BASE_URL=f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
    assert run.status == 1 and "injoignable" in run.err


@pytest.mark.parametrize(
    "bad",
    [
        Reply(),
        Reply("<think>RAISONNEMENT sans fin"),
        Reply('<tool_call>{"name": "append_part_to_report", "arguments": {"content": "RAISONNEMENT'),
        Reply(calls=[("append_part_to_report", '{"title": "Un", "content": "RAISONNEMENT coup')]),
        Reply(calls=write("Un", "RAISONNEMENT").calls, finish="length"),
        Reply(calls=[("append_part_to_report", '["RAISONNEMENT"]')]),
        call("search_in_files", query="RAISONNEMENT", weeks=[1234567891011121314151617]),
        Reply(calls=[("outil qui n'existe pas", {})]),
    ],
)
def test_bad_replies_reach_neither_report_nor_history(student, chat, bad):
    chat.script(bad, write("Un", SENSORS))
    run = student.ask(flags=["--yes"])
    assert student.report.endswith(f"## Un\n\n{SENSORS}\n")
    assert "RAISONNEMENT" not in chat.seen() + run.text


@pytest.mark.parametrize(
    "reply",
    [
        Reply("<think>RAISONNEMENT</think>", write("Un", f"<think>RAISONNEMENT</think>{SENSORS}").calls),
        Reply(f"<tool_call>{json.dumps({'name': 'append_part_to_report', 'arguments': ARGUMENTS})}</tool_call>"),
        Reply(calls=call("list_files").calls + write("Un", SENSORS).calls, indexed=False),
        Reply(calls=call("list_files").calls + write("Un", SENSORS).calls, call_id="same"),
    ],
)
def test_untidy_calls_are_mended(student, chat, reply):
    chat.script(Reply(calls=call("list_files").calls, call_id="same"), reply)
    run = student.ask("o")
    assert student.report.endswith(f"## Un\n\n{SENSORS}\n")
    assert "RAISONNEMENT" not in chat.seen() + run.text and "<tool_call>" not in chat.seen() + run.text


def test_json_in_a_reply_is_not_a_call(student, chat):
    chat.script(text := 'Voici le format : {"type": "sonde"}, tout simplement.')
    assert student.ask().out.count(text) == 1


def test_a_model_that_only_says_nothing(student, chat):
    chat.script(Reply(), Reply(), Reply(), "Me revoilà.")
    run = student.ask("continue")
    assert "réponses vides" in run.err and "Me revoilà." in run.out


def test_a_loop_is_stopped_and_the_student_asked(student, chat):
    chat.script(*[call("list_files"), call("get_skill", name="Revision")] * 20)
    run = student.ask()
    assert "tourne en rond" in run.err and "continue" in run.err
    assert len(chat.of("agent")) == 7


@pytest.mark.parametrize("budget", [{"LLM_MAX_CALLS": "2"}, {"LLM_MAX_TOKENS": "7000"}])
def test_a_budget_stops_the_model_until_the_student_goes_on(student, chat, budget):
    chat.script(*(call("add_todo", name=f"tâche {number}") for number in range(9)))
    run = student.ask("continue", **budget)
    assert (run.err.count("budget"), len(chat.of("agent"))) == (2, 4)
    assert "5 appels" in run.out


def test_a_tag_that_a_part_talks_about_stays(student, chat):
    text = f"{SENSORS} Je retire `<think>` et </think> des réponses."
    chat.script(write("Un", text))
    student.ask(flags=["--yes"])
    assert text in student.report


def test_reasoning_that_the_template_opened_is_dropped(student, chat):
    chat.script("RAISONNEMENT\n</think>\n\nVoilà.")
    student.ask("encore")
    assert "RAISONNEMENT" not in chat.seen() and "Voilà." in chat.seen()


@pytest.mark.parametrize("vary", [False, True])
def test_a_plan_proposed_for_ever_is_stopped(student, chat, vary):
    chat.script(*(call("propose_plan", sections=[{"title": f"Essai {number * vary}"}]) for number in range(50)))
    assert "tourne en rond" in student.ask(flags=["--yes"]).err
    assert len(chat.of("agent")) == 4


def test_prose_in_place_of_work_is_not_shown_as_work(student, chat):
    chat.script("Voici votre rapport. " + "Le stage fut riche. " * 60 + "INVENTION")
    run = student.ask()
    assert run.status == 1 and "Rien n'est écrit" in run.err and "INVENTION" not in run.text
    assert student.run().status == 0
