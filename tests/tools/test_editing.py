import pytest

from tests.servers import call, task_of, together
from tests.student import PESTS, SENSORS, TIMERS

ODD = "Mon   texte à moi,\ntel quel. <!-- à revoir -->"
REPORT = f"## Serre\n\n{ODD}\n\n{SENSORS} {TIMERS}\n\n### Lutte\n\n{PESTS}\n\n## Conclusion\n\nVoilà.\n"
WEIGHED = {"old": "J’ai  comparé deux", "new": "J'ai mis en balance deux"}


@pytest.fixture
def student(student):
    student.save("rapport/rapport.md", REPORT)
    return student


def edit(title="Serre", **arguments):
    return call("edit_part", title=title, **arguments)


def test_a_sentence_changes_in_two_calls_and_only_its_paragraph_is_checked_and_shown(student, chat):
    chat.script(edit(**WEIGHED))
    chat.script('{"1": "ok"}', role="judge")
    run = student.inquire("o")
    assert student.report == REPORT.replace("comparé", "mis en balance")
    assert len(chat.of("agent")) == len(chat.of("judge")) == 1 and "poivrons" not in task_of(chat.of("judge")[0])
    assert "{+mis en balance+}" in run.out and "poivrons" not in run.out and "tel quel" not in run.out


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"old": f" {TIMERS}", "new": ""}, REPORT.replace(f" {TIMERS}", "")),
        ({"old": f"{SENSORS} {TIMERS}", "new": ""}, REPORT.replace(f"{SENSORS} {TIMERS}\n\n", "")),
        ({"title": "Conclusion", "old": "", "new": "Merci."}, f"{REPORT}\nMerci.\n"),
        ({"title": "1.1", "old": "[@S3].", "new": "[@S3].\n\nFin."}, REPORT.replace(PESTS, f"{PESTS}\n\nFin.")),
        ({"old": "### Lutte", "new": "### Pucerons"}, REPORT.replace("Lutte", "Pucerons")),
    ],
)
def test_every_other_byte_stays(student, chat, arguments, expected):
    chat.script(edit(**arguments))
    student.inquire("o")
    assert student.report == expected


def test_a_confidential_term_elsewhere_in_the_part_stays_in_the_file(student, chat):
    student.save("stage.toml", '[confidentialite]\ntermes = ["Grafana"]')
    chat.script(edit(old="Une attaque", new="Une invasion"))
    student.inquire("o")
    assert student.report == REPORT.replace("attaque", "invasion") and "Grafana" not in chat.seen()


def test_words_that_are_absent_or_ambiguous_go_back_to_the_model(student, chat):
    chat.script(together(edit(old="les limaces", new="x"), edit(old="J'ai", new="x")))
    student.inquire()
    absent, ambiguous = chat.results()
    assert "n'y est pas" in absent and "plusieurs fois" in ambiguous and student.report == REPORT


def test_a_wrong_edit_goes_back_once_and_the_student_may_reword_one_of_several(student, chat):
    wrong = edit(old="six sondes", new="neuf sondes")
    chat.script(wrong, together(edit(old="Une attaque", new="Une invasion"), wrong))
    run = student.inquire("m Des pucerons sont venus [@S3].", "n")
    assert "neuf" in chat.results(1)[0] and "Écarts avec vos notes" in run.out
    assert student.report == REPORT.replace(PESTS, "Des pucerons sont venus [@S3].")


def test_with_more_the_model_goes_on(student, chat):
    chat.script(edit(**WEIGHED, more=True), "Et voilà la suite.")
    assert "Et voilà la suite." in student.inquire("o").out


def test_what_was_typed_is_kept_if_the_passage_went_meanwhile(student, chat):
    chat.script(edit(**WEIGHED))
    assert student.inquire().status == 3
    student.save("rapport/rapport.md", edited := REPORT.replace(TIMERS, "Autre chose."))
    student.run(answers=["m Ma version."])
    (aside,) = student.root.glob("rapport/texte-*.md")
    assert student.report == edited and aside.read_text() == "Ma version."


def test_keeping_the_students_fact_beside_the_edit_costs_no_further_call(student, chat):
    fact = "Nadia a payé les sondes."
    chat.script(together(call("keep_student_fact", quote=fact), edit(**WEIGHED)))
    student.run("--yes", "--prompt", f"{fact} Dis plutôt mis en balance.")
    assert "mis en balance" in student.report and fact in student.read("complements.md") and len(chat.of("agent")) == 1


def test_a_picture_that_does_not_exist_is_pointed_out_before_approval(student, chat):
    chat.script(edit(old="", new="![Le banc](documents_projet/banc.png)"))
    assert "Cette image n'existe pas : documents_projet/banc.png" in student.inquire("n").out
