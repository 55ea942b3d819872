import json

import pytest

from AgentReact.TodoElement import TodoElement
from AgentReact.tools.toolboxes import TOOLS
from tests.servers import call, together, write
from tests.student import EXCERPTS, PESTS, SENSORS, TIMERS

PLAN = call(
    "propose_plan",
    sections=[{"title": "Arrosage", "weeks": [1, 2, 9]}, {"title": "Ravageurs", "weeks": [3]}, {"title": "Conclusion"}],
)


def briefing(chat, number=-1):
    return next(
        one["content"] for one in chat.of("agent")[number]["messages"] if "POINT DE SITUATION" in one["content"]
    )


def test_a_task_survives_json():
    task = TodoElement("Relire « tout »", done=True)
    assert TodoElement.fromJSON(task.toJSON()) == task


def test_reading_tools(student, chat):
    chat.script(
        together(
            call("list_files", folder="rapports_resumes/"),
            call("read_file", path="rapports_resumes/rapport_outils.txt"),
            call("get_skill", name="création plan"),
        )
    )
    student.ask()
    listed, tools, skill = chat.results()
    assert "rapports_resumes/semaine_03.md" in listed
    assert tools.startswith("<donnees>") and "Grafana" in tools
    assert "problématique" in skill and "S3 Un résumé." in skill


def test_errors_go_back_to_the_model(student, chat):
    mistakes = [
        call("write_file", path="x"),
        call("read_file"),
        call("read_file", path="nulle/part"),
        call("get_skill", name="?"),
    ]
    mistakes += [
        write("", "x"),
        write("7", "x"),
        call("propose_plan", sections=[]),
        call("remove_part", title="x"),
        call("internet_search", query="x"),
    ]
    chat.script(together(*mistakes))
    assert student.inquire().status == 0
    assert [result.startswith("Erreur") for result in chat.results()] == [True] * len(mistakes)


def test_the_plan_fills_the_list_and_code_ticks_it(student, chat):
    chat.script(PLAN, write("Ravageurs", PESTS), write("Arrosage", TIMERS))
    run = student.ask("o", "o", "n")
    assert "Arrosage | semaines 1-2 | " in run.out
    assert "[ ] Arrosage\n[ ] Ravageurs\n[ ] Conclusion" in briefing(chat, 1)
    assert "[ ] Arrosage\n[x] 1 Ravageurs" in briefing(chat)


def test_a_section_comes_with_its_evidence_and_later_corrections(student, chat):
    chat.script(PLAN)
    student.ask("o", **EXCERPTS)
    evidence, _, corrections = briefing(chat).partition("Corrigé plus tard")
    assert "[@S1] J'ai installé six sondes" in evidence and "pucerons" not in evidence
    assert "[@S3] Le rendement réel des tomates est de 71 %" in corrections


def test_parts_stand_in_the_order_of_the_plan(student, chat):
    chat.script(PLAN, write("Conclusion", "Merci."), write("Ravageurs", PESTS), write("Arrosage", TIMERS))
    student.ask(flags=["--yes"])
    assert [line[3:] for line in student.report.split("\n") if line.startswith("## ")] == [
        "Arrosage",
        "Ravageurs",
        "Conclusion",
    ]


def test_no_misuse_loses_the_plan(student, chat):
    misuses = [call(tool, name=name) for tool in ("add_todo", "close_todo", "drop_todo") for name in ("Arrosage", "")]
    uses = [
        call("add_todo", name="Relire"),
        call("add_todo", name="Jeter"),
        call("close_todo", name="relire"),
        call("drop_todo", name="Jeter"),
    ]
    chat.script(PLAN, together(*misuses, *uses))
    student.ask("o")
    assert "[ ] Arrosage\n[ ] Ravageurs\n[ ] Conclusion\n[x] Relire (hors plan)\n\n" in briefing(chat)
    student.run("--new", "--prompt", "Où en est-on ?")
    assert "[ ] Arrosage" in briefing(chat)
    assert "Rédige" not in json.dumps(chat.of("agent")[-1]["messages"][1:], ensure_ascii=False)


def test_the_student_edits_the_plan(student, chat):
    chat.script(PLAN)
    student.ask(
        "m",
        EDITOR=student.editor("path.write_text('1. Tout | semaines 1 à 3 | sujets : eau ; air | 90 mots', 'utf-8')"),
    )
    assert "[ ] Tout | semaines 1-3 | sujets : eau ; air | 90 mots" in student.run("status").out


def test_only_the_students_own_words_become_a_source(student, chat):
    chat.script(
        together(
            call("keep_student_fact", quote="repeint 14 bancs"), call("keep_student_fact", quote="obtenu une prime")
        )
    )
    student.run(answers=["Ajoute ceci. J'ai repeint 14 bancs en vert.", "/note Le hangar date de 1954."])
    assert student.read("complements.md").endswith("J'ai repeint 14 bancs en vert.\n\nLe hangar date de 1954.\n")
    student.save("rapport/rapport.md", "J'ai repeint quatorze bancs [@complements].")
    assert student.run("check").status == 0


def test_web_results_are_kept_and_never_prove_ones_own_work(student, chat, web):
    chat.script(call("internet_search", query="x" * 500))
    student.ask("o")
    assert len(web.queries[0]) == 400
    assert "[@web:1] Verdana Horticulture (https://verdana.example/a-propos)" in chat.results()[0]
    student.save(
        "rapport/rapport.md",
        f"Verdana emploie 42 personnes [@web:1].\n\nJ'ai cultivé des plants chez Verdana [@web:1].\n\n{SENSORS}",
    )
    assert [finding["line"] for finding in student.run("check", "--json").json["findings"]] == [3]


@pytest.mark.parametrize(
    ("status", "told"), [(200, "Aucun résultat"), (401, "clé"), (429, "quota"), (432, "quota"), (500, "panne")]
)
def test_tavily_failures_reach_the_model(student, chat, web, status, told):
    web.status, web.pages = status, []
    chat.script(call("internet_search", query="Verdana"))
    assert student.inquire("o").status == 0
    assert told in chat.results()[0]


def test_each_tool_declares_its_effect_and_hides_its_context():
    guarded = {name for name, tool in TOOLS.items() if tool.effect.needs_approval}
    assert guarded == {name for name, tool in TOOLS.items() if tool.proposer}
    writing = {"append_part_to_report", "edit_part", "mend_sentences", "move_part", "remove_part"}
    others = {"ask_student", "answer_comment", "write_slides", "mend_slides", "move_slide", "write_questions"}
    assert guarded == {"internet_search", "propose_plan", "set_layout", *writing, *others}
    assert not any("call" in tool.definition["function"]["parameters"]["properties"] for tool in TOOLS.values())


def test_a_kept_fact_leaves_out_the_order_around_it(student, chat):
    fact = "la serre est chauffée. Elle brûle du bois."
    chat.script(call("keep_student_fact", quote=fact))
    student.run("--prompt", f"Ajoute ceci à la partie 2 : {fact} Puis raccourcis-la.")
    assert student.read("complements.md").strip().endswith(f"\n{fact}")
