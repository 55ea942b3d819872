"""The problem, the lengths, the student's wishes, and a new outline."""

import json
import re
import tomllib

from AgentReact.report.plan.sections import read_plan
from tests.servers import call, together, write
from tests.student import EXCERPTS, PESTS, SENSORS, TIMERS

PROBLEM = "Comment arroser moins sans perdre de rendement ?"


def planning(*sections, **others):
    listed = [one if isinstance(one, dict) else {"title": one} for one in sections]
    return call("propose_plan", sections=listed, **others)


def lengths(student):
    return {one["title"]: one["words"] for one in json.loads(student.read(".rapport/plan.json"))}


def test_the_problem_is_approved_with_the_plan_and_given_to_the_conclusion_with_aims_and_results(student, chat):
    student.note("sujet de stage.md", "Objectif : réduire d'un tiers la consommation d'eau.")
    result = "Le rendement réel des tomates est de 71 % [@S3]."
    chat.script(planning({"title": "Serre", "weeks": [1, 2, 3]}, "Conclusion", problem=PROBLEM), write("Serre", result))
    assert f"Problématique : {PROBLEM}" in student.ask("o", "o", **EXCERPTS).out
    assert tomllib.loads(student.read("stage.toml"))["rapport"]["problematique"] == PROBLEM
    briefing = chat.of("agent")[2]["messages"][1]["content"]
    assert all(text in briefing for text in (PROBLEM, "Prochaine partie : Conclusion", "d'un tiers", "71 %"))


def test_lengths_follow_the_material_under_any_outline(intern, student, chat):
    intern.settings = student.settings
    intern.save("stage.toml", "[rapport]\npages = 30")
    sections = [{"title": "État de l'art"}, {"title": "Réalisation", "weeks": list(range(1, 22))}]
    chat.script(planning("Introduction", *sections, {"title": "Essais", "weeks": [22, 23, 24, 25]}, "Conclusion"))
    intern.ask("o")
    words = lengths(intern)
    assert words["Réalisation"] > 2 * max(words["État de l'art"], words["Essais"])
    assert 9_000 < sum(words.values()) < 13_000


def test_a_short_part_is_told_once(student, chat):
    student.save("stage.toml", "[rapport]\npages = 10")
    chat.script(planning({"title": "Serre", "weeks": [1, 2, 3]}), write("Serre", SENSORS), write("Serre", PESTS))
    run = student.ask("o", "o", "o")
    first, second = chat.results(2)[-1], chat.results(3)[-1]
    assert "visés" in first and "visés" not in second
    assert "Bien en dessous de leur longueur : « Serre »" in run.out
    for command in ("status", "export"):
        out = student.run(command).out
        assert "sur 10 demandées" in out and re.search(r"Serre.* 0,\d p\.", out)


def test_the_writer_is_told_what_is_already_said_and_a_repeat_is_pointed_out(student, chat):
    said = "J'ai installé six sondes d'humidité et je les ai reliées à Grafana dans la serre de tomates [@S1]."
    weeks = [{"title": "Serre", "weeks": [1, 2, 3]}, {"title": "Difficultés", "weeks": [1]}]
    chat.script(planning(*weeks), write("Serre", f"### Les sondes\n\n{said}"), write("Difficultés", said))
    run = student.ask("o", "o", "o", **EXCERPTS)
    briefing = chat.of("agent")[2]["messages"][1]["content"]
    assert "Déjà traité dans « Serre » : Les sondes" in briefing and "(déjà dit en 1)" in briefing
    assert "Cette phrase est déjà dans « Les sondes »" in run.out


def test_a_new_outline_takes_the_written_parts(student, chat):
    student.save(
        "rapport/rapport.md", f"## Sondes\n\n{SENSORS}\n\n## Pucerons\n\n{PESTS}\n\n## Minuteries\n\n{TIMERS}\n"
    )
    before = student.report
    chat.script(planning({"title": "Santé des plants", "weeks": [3]}, {"title": "Eau", "weeks": [1, 2]}))
    assert "reprend : Sondes ; Minuteries" in student.ask("o").out
    assert student.report == (
        f"## Santé des plants\n\n{PESTS}\n\n## Eau\n\n### Sondes\n\n{SENSORS}\n\n### Minuteries\n\n{TIMERS}\n"
    )
    student.run(answers=["/undo"])
    assert student.report == before


def test_a_wish_is_kept_and_applied_in_one_pass_shown_word_by_word(student, chat):
    student.save("rapport/rapport.md", f"## Un\n\n{SENSORS}\n\n## Deux\n\n{TIMERS}\n")
    wish, plural = "Écris tout au nous.", lambda text: text.replace("J'ai", "Nous avons")
    chat.script(
        call("keep_preference", quote=wish), together(write("Un", plural(SENSORS)), write("Deux", plural(TIMERS)))
    )
    run = student.run("--prompt", wish, answers=["t"])
    assert "[-J'ai-]{+Nous avons+} installé six sondes" in run.out
    assert student.report.count("Nous avons") == 2
    student.run("--new", "--prompt", "Bonjour")
    assert f"pour tout le rapport : {wish}" in chat.of("agent")[-1]["messages"][1]["content"]


def test_one_answer_accepts_the_rest_but_for_a_finding(student, chat):
    false = write("Trois", "La serre abrite 1 500 plants de tomates [@S1].")
    chat.script(write("Un", SENSORS), write("Deux", TIMERS), false, false, false)
    run = student.ask("t")
    assert run.status == 3 and "« 1 500 »" in run.out
    assert TIMERS in student.report and "1 500" not in student.report


def test_the_lengths_that_the_student_asks_for_reach_the_plan(student, chat):
    sections = [{"title": "Introduction", "words": 600}, {"title": "Serre", "weeks": [1, 2, 3]}]
    chat.script(call("propose_plan", sections=sections, pages=12))
    assert "pour 12 pages" in student.ask("o").out
    introduction, mission = read_plan(student.workspace)
    assert introduction.words == 600 and mission.words > 2_500
    assert tomllib.loads(student.read("stage.toml"))["rapport"]["pages"] == 12


def test_a_request_about_one_part_is_no_lasting_preference(student, chat):
    student.save("rapport/rapport.md", f"## Introduction\n\nBonjour.\n\n## Serre\n\n{SENSORS}\n")
    wishes = ["Rends l'introduction plus vive.", "Sois plus bref dans la partie 1."]
    for wish in wishes:
        chat.script(call("keep_preference", quote=wish), "Bien.")
        student.run("--prompt", wish)
        assert "sans le garder" in chat.results()[-1]
    assert not student.workspace.stage.exists()
