import json
import re

import pytest

from AgentReact.report.plan.sections import read_plan
from tests.servers import Failure, Reply, call, size_of, task_of, write
from tests.student import PESTS, SENSORS, TIMERS

INVENTED = "Durant mon stage chez Thales, j'ai déployé Kubernetes."
LARGE = {"LLM_MODE": "guided", "LLM_SIZE": "large"}
PLAN = "Voici :\nSondes et arrosage | semaines 1-2 | sujets : sondes ; arrosage\nPucerons | semaines 3"


def asked_titles(request):
    return re.findall(r"(?m)^## (.*)", request["messages"][-1]["content"].rpartition("\nTÂCHE\n")[2])


def answering(texts):
    return lambda request: "\n\n".join(f"## {one}\n\n{texts.get(one, 'Merci.')}" for one in asked_titles(request))


@pytest.fixture
def large(student, chat):
    student.settings |= LARGE
    chat.defaults["plan"] = PLAN
    chat.defaults["sections"] = answering({"Sondes et arrosage": f"{SENSORS} {TIMERS}", "Pucerons": PESTS})
    return chat


@pytest.mark.parametrize(
    "replies",
    [
        [INVENTED],
        [call("list_files"), f"{INVENTED} " * 20],
        [Failure(400, "smol does not support tools")],
        [lambda request: Reply(INVENTED, prompt_tokens=int(0.8 * size_of({"messages": request["messages"]})))],
    ],
)
def test_auto_turns_to_guided_and_remembers(student, chat, replies):
    chat.script(*replies)
    run = student.ask(flags=["--yes"], LLM_MODE="")
    assert run.status == 0 and "rédaction guidée" in run.err
    assert SENSORS[:40] in student.report and "Thales" not in run.text + student.report
    student.run("--yes", "--prompt", "Raccourcis la partie 2", LLM_MODE="")
    assert len(chat.of("agent")) == len(replies)


def test_auto_turns_to_guided_in_preparation(student, chat):
    chat.objection = lambda request: "tools" in request and Failure(400, "smol does not support tools")
    assert student.ask(flags=["--yes"], LLM_MODE="").status == 0
    assert len(chat.objected) == 1 and "sondes" in student.read("rapports_resumes/semaine_01.md")


def test_auto_leaves_alone_a_chat_and_a_model_that_has_written(student, chat):
    chat.script("Bonjour !", write("Un", SENSORS), "Fait.", "Quelle partie ?")
    run = student.run("--yes", answers=["Salut", "Rédige mon rapport", "Raccourcis la partie 1"], LLM_MODE="")
    assert "guidée" not in run.err and "Quelle partie ?" in run.out


@pytest.mark.parametrize(
    ("name", "owner", "is_small"),
    [("big-70b", "x", False), ("tiny-3b", "x", True), ("mine", "library", True), ("mine", "x", False)],
)
def test_a_small_model_is_told_so_and_the_plain_draft_comes_at_once(student, chat, name, owner, is_small):
    chat.models = [{"id": name, "owned_by": owner}]
    run = student.ask(flags=["--yes"], LLM_MODE="guided", LLM_MODEL=name)
    assert run.status == 0 and SENSORS[:40] in student.report
    assert run.err.count("trop petit") == is_small and bool(chat.requests) != is_small


def test_a_large_model_writes_several_sections_a_call(student, large):
    student.ask(flags=["--yes"])
    assert f"{SENSORS} {TIMERS}" in student.report
    assert student.report.count("\n## ") == 12 and len(large.requests) <= 8
    assert not any("tools" in request for request in large.requests)


def test_a_returned_draft_costs_one_call_and_then_goes_to_the_student(student, large):
    large.defaults["sections"] = answering({"Sondes et arrosage": TIMERS, "Pucerons": "J'ai utilisé Kubernetes [@S3]."})
    run = student.ask(flags=["--yes"])
    assert len(large.of("mend")) == 1 and "--yes a laissé passer" in run.out


def test_a_large_model_mends_only_the_sentence_at_fault(student, large):
    large.defaults["sections"] = answering({"Pucerons": f"{PESTS} J'ai lâché 300 coccinelles [@S3]."})
    large.script('{"Pucerons": [{"number": 2, "text": "J\'ai lâché des coccinelles."}, {"number": 7}]}', role="mend")
    student.ask(flags=["--yes"])
    assert f"{PESTS} J'ai lâché des coccinelles [@S3]." in student.report and "poivrons" not in task_of(
        large.of("mend")[0]
    )


def test_a_forgotten_week_is_asked_for(student, large):
    large.script(answering({"Sondes et arrosage": SENSORS, "Pucerons": PESTS}), role="sections")
    student.ask(flags=["--yes"])
    assert "ces semaines : 2" in str(large.of("sections")[-1]) and TIMERS in student.report


def test_a_reason_for_refusing_is_acted_on(student, large):
    large.script(PLAN, "Tout en un | semaines 1-3", role="plan")
    large.script(answering({}), answering({"Remerciements": "Un grand merci."}), role="sections")
    student.ask("n une seule mission", "o", "n plus chaleureux", *["o"] * 20)
    assert "une seule mission" in str(large.of("plan")[1]) and "plus chaleureux" in str(large.of("sections")[1])
    assert "## Remerciements\n\nUn grand merci." in student.report and "## Tout en un" in student.report


def test_a_revision_and_a_new_part(student, large):
    student.ask(flags=["--yes"])
    coccinelles = "J'ai lâché des coccinelles dans le tunnel nord [@S3]."
    large.defaults["sections"] = answering({"Pucerons": coccinelles, "Les coccinelles": coccinelles})
    large.script(
        '{"action": "revise", "parts": [3]}', '{"action": "new_part", "parts": ["Les coccinelles"]}', role="order"
    )
    student.run("--yes", answers=["Partie 3 : parle plutôt du remède", "Ajoute une partie sur les coccinelles"])
    assert student.report.count(coccinelles) == 2 and PESTS not in student.report


def test_a_cut_reply_keeps_its_whole_parts_and_a_useless_one_falls_back(student, large):
    large.script(Reply("## Remerciements\n\nMerci.\n\n## Introduction\n\nCOUP", finish="length"), role="sections")
    large.defaults["sections"] = INVENTED
    run = student.ask(flags=["--yes"])
    assert "## Remerciements\n\nMerci." in student.report and SENSORS[:40] in student.report
    assert "vos propres phrases" in run.err and not re.search("COUP|Thales", student.report + run.text)


def test_a_small_window_gives_smaller_pieces(intern, chat):
    settings, chat.window = chat.settings | LARGE, 6000
    chat.defaults |= {"plan": "Collecte | semaines 1-13\nAlertes | semaines 14-25", "sections": answering({})}
    run = intern.ask(flags=["--yes"], **settings)
    assert chat.refused and "## Glossaire" in intern.report and "vos propres phrases" not in run.err


def test_a_capable_models_question_is_not_held_against_it(student, chat):
    chat.script("Quel ton souhaitez-vous ?", write("Un", SENSORS))
    assert "guidée" not in student.ask(flags=["--yes"], LLM_MODE="").err and SENSORS in student.report


def test_titles_in_bold_the_students_wish_and_another_plan(student, large):
    large.defaults["sections"] = lambda request: "\n\n".join(f"**{one}**\n\n{SENSORS}" for one in asked_titles(request))
    large.script('{"action": "write"}', '{"action": "replan"}', role="order")
    run = student.run("--yes", "--prompt", "Rédige mon rapport en insistant sur la serre")
    assert "vos propres phrases" not in run.err and "insistant sur la serre" in str(large.of("sections")[0])
    large.script("Tout en un | semaines 1-3", role="plan")
    student.run("--yes", "--prompt", "Refais le plan en une mission")
    assert "Tout en un" in student.read(".rapport/plan.json")


@pytest.mark.parametrize(
    "message", ["Ajoute la date de soutenance dans l'introduction", "Ne raccourcis pas, corrige les fautes"]
)
def test_the_model_reads_the_message_and_no_pattern_does(student, large, message):
    student.save("rapport/rapport.md", f"## Introduction\n\n{SENSORS} {TIMERS}\n")
    large.script('{"action": "revise", "parts": ["Introduction"]}', role="order")
    large.script(answering({"Introduction": f"{SENSORS} {TIMERS} {PESTS}"}), role="sections")
    student.run("--yes", "--prompt", message)
    assert message in large.seen("order") and message in large.seen("sections") and len(large.of("order")) == 1
    assert PESTS in student.report and not list(student.root.glob("rapport/soutenance*"))


def test_an_order_for_a_part_that_does_not_exist_changes_nothing(student, large):
    student.save("rapport/rapport.md", report := f"## Introduction\n\n{SENSORS}\n")
    large.script('{"action": "shorten", "parts": [9]}', role="order")
    run = student.run("--prompt", "Allège un peu la neuvième")
    assert student.report == report and "9" in run.out and not large.of("sections")


def test_a_one_sentence_change_takes_two_calls(student, large):
    student.save("rapport/rapport.md", f"## Serre\n\n{SENSORS}\n\n{PESTS}\n")
    edit = {"part": 1, "old": "Une attaque de pucerons a touché", "new": "Des pucerons ont envahi"}
    large.script(json.dumps({"action": "edit", "edits": [edit]}), role="order")
    student.run("--prompt", "Dis autrement la phrase des pucerons", answers=["o"])
    assert student.report == f"## Serre\n\n{SENSORS}\n\nDes pucerons ont envahi les poivrons [@S3].\n"
    assert len(large.requests) == 2


def test_a_refusal_reaches_the_parts_that_follow_and_lengths_reach_the_plan(student, large):
    large.script(f"{PLAN} | 700 mots\nIntroduction | 450 mots\nPages : 9", role="plan")
    student.ask("o", "n pas de merci")
    planned = {section.title: section.words for section in read_plan(student.workspace)}
    assert (planned["Introduction"], planned["Pucerons"]) == (450, 700) and "pages = 9" in student.read("stage.toml")
    first, second = (asked_titles(request) for request in large.of("sections")[:2])
    assert first == second and task_of(large.of("sections")[1]).count("pas de merci") >= len(first) > 3
