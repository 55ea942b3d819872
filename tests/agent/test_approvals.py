import pytest

from AgentReact.InterruptPayload import ApprovalPause, InterruptPayload
from tests.servers import call, together, write
from tests.student import PESTS, SENSORS, TIMERS


def test_a_payload_survives_json():
    payload = ApprovalPause("Titre « é »", "remove_part", findings=[{"line": 1}]).answered("a\nb", "modified")
    assert InterruptPayload.fromJSON(payload.toJSON()) == payload


def test_each_call_gets_its_own_answer_and_runs_once_across_restarts(student, chat, web):
    chat.script(
        together(
            call("internet_search", query="Verdana"), write("Un", SENSORS), write("Deux", TIMERS), write("Trois", PESTS)
        )
    )
    assert student.ask("o", "o").status == 3
    assert student.ask("n").status == 3
    assert student.ask("o").status == 0
    assert web.queries == ["Verdana"]
    assert student.report == f"# Rapport de stage\n\n## Un\n\n{SENSORS}\n\n## Trois\n\n{PESTS}\n"
    assert ["Refusé" in result for result in chat.results(1)] == [False, False, True, False]
    assert chat.seen("agent").count("Rédige mon rapport.") == len(chat.of("agent"))


@pytest.mark.parametrize("answers", [[], [""], ["peut-être"], ["ok pour moi"], ["o mais plus court"]])
def test_only_a_yes_approves(student, chat, answers):
    chat.script(write("Un", SENSORS))
    assert student.ask(*answers).status == 3
    assert student.report == ""


def test_a_new_prompt_comes_after_what_was_left(student, chat):
    chat.script(write("Un", f"{SENSORS} {TIMERS} {PESTS}"))
    student.ask()
    student.run("--prompt", "Autre chose.", answers=["o"])
    assert "## Un" in student.report
    assert chat.of("agent")[-1]["messages"][-1]["content"].endswith("Autre chose.")


def test_a_refused_call_is_not_offered_again(student, chat):
    chat.script(write("Un", SENSORS), write("Un", SENSORS))
    run = student.ask("n")
    assert (run.status, run.out.count("o accepter")) == (0, 1)
    assert "déjà refusé" in chat.results()[-1]


def test_modified_text_is_final(student, chat):
    chat.script(write("Un", SENSORS), write("Un", TIMERS))
    run = student.ask("m", EDITOR=student.editor("path.write_text(path.read_text('utf-8') + 'Ma phrase.', 'utf-8')"))
    assert run.status == 0
    assert student.report.endswith(f"{SENSORS}\nMa phrase.\n")
    assert "Ma phrase." in chat.results(1)[0]
    assert "définitif" in chat.results(2)[-1]


def test_a_failed_editor_approves_nothing(student, chat):
    chat.script(write("Un", SENSORS))
    run = student.ask("m", EDITOR=student.editor("sys.exit(1)"))
    assert (run.status, student.report) == (3, "")
    assert "EDITOR" in run.err


def test_a_modified_query_is_what_is_sent(student, chat, web):
    chat.script(call("internet_search", query="Verdana marges"))
    student.ask("m", "Verdana histoire")
    assert web.queries == ["Verdana histoire"]


@pytest.mark.parametrize(("flags", "sent"), [(["--yes"], []), (["--yes", "--allow-web"], ["Verdana"])])
def test_yes_does_not_open_the_web(student, chat, web, flags, sent):
    chat.script(call("internet_search", query="Verdana"), write("Un", SENSORS))
    assert student.ask(flags=flags).status == 0
    assert web.queries == sent
    assert SENSORS in student.report


def test_escapes_and_markup_are_shown_as_text(student, chat):
    text = "[red]voici[/red] \x1b[2J\x1b]0;titre\x07 \u202eenvers"
    chat.script(*[write("Un", f"{text} [@S9]")] * 3, text)
    run = student.ask("v", "n")
    assert (
        run.out.count(r"[red]voici[/red] \x1b[2J\x1b]0;titre\x07 \u202eenvers") == 3
    )  # the draft, its check, the reply
    assert "\x1b" not in run.text


@pytest.mark.parametrize(("flags", "call_lines", "results"), [([], 1, 0), (["--quiet"], 0, 0), (["--verbose"], 1, 1)])
def test_what_is_printed_and_never_twice(student, chat, flags, call_lines, results):
    chat.script(call("read_file", path="documents_projet/semaine_3.md"), "Voici {ma} réponse.", "La seconde.")
    out = student.inquire("Encore.", flags=flags).out + student.run(*flags).out
    assert (out.count("semaine_3.md"), out.count("coccinelles")) == (call_lines, results)
    assert ("read_file" in out) == ("--verbose" in flags)
    assert (out.count("Voici {ma} réponse."), out.count("La seconde.")) == (1, 1)


def test_the_printer_unwinds(student, chat, web, monkeypatch):
    monkeypatch.setattr("AgentReact.StreamGraph.DEEPEST", 2)
    chat.script(together(*(call("internet_search", query=f"requête {number}") for number in range(8))))
    assert student.inquire(*["o"] * 8).status == 0
    assert web.queries == [f"requête {number}" for number in range(8)]


def test_a_refusal_reaches_the_parts_that_follow(student, chat):
    chat.script(together(write("Un", SENSORS), write("Deux", TIMERS), write("Trois", PESTS)))
    again = together(write("Un", f"{SENSORS} Voilà."), call("mend_sentences", title="Deux", fixes=[]))
    chat.script(together(again, write("Trois", f"{PESTS} Voilà.")))
    run = student.ask("n finis par voilà", "o", "o", "o")
    assert all("finis par voilà" in result for result in chat.results(1)) and run.out.count("o accepter") == 4
    assert student.report.endswith(f"{SENSORS} Voilà.\n\n## Deux\n\n{TIMERS}\n\n## Trois\n\n{PESTS} Voilà.\n")
