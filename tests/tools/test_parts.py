import pytest

from AgentReact.report.plan.sections import Section, read_plan, write_plan
from AgentReact.report.store import ReportStore
from tests.servers import call, write
from tests.student import PESTS, SENSORS, TIMERS

REPORT = f"""# Mon titre

## Introduction
Mon   texte, tel quel.

## Arrosage

{SENSORS} {TIMERS}

### Résultats

Bons.

## Ravageurs

{PESTS}
"""


@pytest.fixture(autouse=True)
def report(student):
    student.save("rapport/rapport.md", REPORT)


@pytest.mark.parametrize("title", ["Arrosage", "1", "partie 1", "1. arrosage"])
def test_a_title_that_exists_is_revised_alone_and_undone(student, chat, title):
    chat.script(write(title, f"## Arrosage\n\n{SENSORS}"))
    run = student.ask("o")
    assert "Grafana (sem. 1).[- J'ai comparé deux programmateurs pour l'arrosage (sem. 2).-]\n" in run.out
    assert student.report == REPORT.replace(f" {TIMERS}", "")
    assert "rien à annuler" in student.run(answers=["/undo", "/undo"]).err
    assert student.report == REPORT


def test_subsections_nest(student, chat):
    chat.script(
        write("Résultats", "# Détail\n\nRien.", parent="Ravageurs"),
        call("read_part", title="2.1"),
        call("read_part", title="Résultats"),
    )
    student.ask("o")
    assert student.report == f"{REPORT}\n### Résultats\n\n#### Détail\n\nRien.\n"
    assert "Rien." in chat.results(3)[1]
    assert "(1.1, 2.1)" in chat.results(3)[2]


def test_move_and_remove(student, chat):
    chat.script(
        call("move_part", title="Ravageurs", where="inside", target="Arrosage"), call("remove_part", title="1.1")
    )
    student.ask("o", "o")
    assert student.report == REPORT.replace("### Résultats\n\nBons.\n\n", "").replace("## Rav", "### Rav")


def test_an_edit_made_while_an_approval_waits_is_kept(student, chat):
    chat.script(write("Arrosage", SENSORS), write("Ravageurs", f"{PESTS} Voilà."))
    assert student.ask().status == 3
    student.save("rapport/rapport.md", REPORT.replace("Mon   texte", "Ma retouche"))
    assert student.ask("o").status == 3
    edited = student.report.replace(PESTS, "Ma version.")
    student.save("rapport/rapport.md", edited)
    assert "votre version est gardée" in student.ask("o").err
    assert student.report == edited
    assert "Ma retouche" in edited and TIMERS not in edited


def test_undo_does_not_lose_later_edits(student, chat):
    chat.script(write("Arrosage", SENSORS))
    student.ask("o")
    student.save("rapport/rapport.md", f"{student.report}Ma retouche.\n")
    student.run(answers=["/undo"])
    assert student.report == REPORT
    assert "Ma retouche." in student.read("rapport/rapport.avant-annulation-1.md")


def test_commands_need_no_model(student, chat):
    run = student.run(answers=["/help", "/plan", "/check", "/status", "/lire 2", "/inconnue", "exit", "jamais lu"])
    assert all(
        text in run.text
        for text in ("/undo", "1.1 Résultats", "Aucun écart", "1 appel", "poivrons (sem. 3)", "inconnue : voir /help")
    )
    assert chat.of("agent") == []


def test_revision_with_no_model(student):
    student.run("--yes", "--prompt", "Raccourcis la partie 1")
    assert student.report == REPORT.replace(f" {TIMERS}", "")
    student.run("--yes", answers=["Déplace la partie 2 avant la partie 1", "Supprime la partie Arrosage"])
    assert student.report.endswith(f"quel.\n\n## Ravageurs\n\n{PESTS}\n")


def test_with_no_model_a_small_edit_removes_no_part_and_code_is_not_cut(student):
    code = "\n```\nx = a * b. Puis. Fin.\n\ny = 2. Et. Voilà.\n```\n"
    student.save("rapport/rapport.md", REPORT + code)
    student.run("--yes", answers=["Supprime la dernière phrase de l'introduction", "Raccourcis la partie 2"])
    assert student.report == REPORT + code


def test_text_that_merges_the_subsections_replaces_them(student, chat):
    student.save("rapport/rapport.md", f"## Serre\n\n### Eau\n\n{SENSORS}\n\n### Insectes\n\n{PESTS}\n")
    chat.script(write("Serre", f"{SENSORS} {PESTS}"))
    student.ask("o")
    assert student.report == f"## Serre\n\n{SENSORS} {PESTS}\n"


def test_a_planned_part_is_not_a_missions_subsection(student, chat):
    before = REPORT.replace("Résultats", "Difficultés") + "\n# Annexes\n\nRien.\n"
    student.save("rapport/rapport.md", before)
    plan = call("propose_plan", sections=[{"title": "Difficultés"}, {"title": "Annexes"}])
    chat.script(plan, write("Difficultés", "Aucune."), write("Introduction", "Bonjour."))
    student.ask(flags=["--yes"])
    after = before.replace("# Annexes", "# Difficultés\n\nAucune.\n\n# Annexes")
    assert student.report == after.replace("Mon   texte, tel quel.", "\nBonjour.")


def test_undoing_a_removal_gives_the_plan_its_section_back(student):
    write_plan(student.workspace, [Section(title="Arrosage"), Section(title="Ravageurs")])
    student.run("--yes", answers=["Supprime la partie Arrosage"])
    assert [one.title for one in read_plan(student.workspace)] == ["Ravageurs"]
    student.run(answers=["/undo"])
    assert [one.title for one in read_plan(student.workspace)] == ["Arrosage", "Ravageurs"]
    assert student.report == REPORT


def test_the_reports_last_version_is_not_the_talks(student):
    store = ReportStore(student.workspace)
    store.apply("a", "## Un\n")
    store.apply("b", "# Soutenance\n", file="soutenance.md")
    assert store.before() == REPORT


def test_a_part_is_moved_and_removed_by_its_masked_title(student, chat):
    student.save("stage.toml", '[confidentialite]\ntermes = ["Orchidée"]')
    student.save("rapport/rapport.md", f"## Serre\n\n{SENSORS}\n\n## Orchidée\n\n{PESTS}\n")
    chat.script(call("move_part", title="[confidentiel 1]", where="before", target="Serre"), "Fait.")
    student.inquire("o")
    assert student.report.startswith("## Orchidée")
    chat.script(call("remove_part", title="[confidentiel 1]"))
    student.inquire("o")
    assert student.report.strip() == f"## Serre\n\n{SENSORS}"
