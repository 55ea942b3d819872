import json

import pytest

from AgentReact.evidence.sources.complements import add_complement
from AgentReact.interview.stage_fields import OPENING_FIELDS, suggestion_for
from AgentReact.report.plan.sections import Section, write_plan
from AgentReact.session.conversation import open_conversation
from AgentReact.session.question_list import listed_questions
from tests.servers import call, write
from tests.session.test_headless import ScriptedFrontEnd, opened
from tests.student import SENSORS

DROPPED = "# Semaine 4\n\nOn abandonne le goutte-à-goutte dans le tunnel sud.\n"
REASON = "Les goutteurs se bouchaient tous les deux jours à cause du calcaire de notre eau de forage."
SECTIONS = [{"title": "Serre", "weeks": [1, 2, 3, 4]}, {"title": "Bilan personnel"}]


@pytest.fixture
def planned(student):
    student.note("semaine_4.md", DROPPED)
    student.save(".rapport/plan.json", json.dumps([SECTIONS[0] | {"kind": "mission"}, SECTIONS[1] | {"kind": "bilan"}]))
    return student


def test_with_no_model_the_first_question_names_the_week_of_an_unexplained_reversal(planned):
    run = planned.run("questions", answers=[REASON, "stop"])
    assert run.out.index("En semaine 4, vous notez : « On abandonne le goutte-à-goutte") < run.out.index("question 2")
    assert "Rainbird" not in planned.read("complements.md")  # The notes give that reason.
    planned.save("rapport/rapport.md", f"## Serre\n\n{REASON} [@complements]")
    assert planned.run("check", "--json").json["findings"] == []


def test_a_discharge_is_no_reversal(planned):
    planned.note("semaine_4.md", "La limite de rejet en nitrates est de 50 mg/L.\n\nOn a rejeté le paillage plastique.")
    asked = planned.run("questions", answers=[""] * 20).out
    assert "paillage plastique" in asked and "nitrates" not in asked


def test_a_thin_answer_is_followed_up_once_and_nothing_comes_twice(planned):
    first = planned.run("questions", answers=["Le calcaire.", "Ma tutrice.", *[""] * 20]).out
    assert first.count("Qui l'a décidé") == 1
    assert "Le calcaire.\n\nMa tutrice." in planned.read("complements.md")
    assert "question 1" not in planned.run("questions").out


def test_a_question_can_be_answered_later_in_the_file_and_woven_in(planned):
    planned.run("--yes", "--prompt", "Rédige mon rapport.")
    planned.run("questions", "--yes")
    asked = "Qu'est-ce qui a décidé ce changement ?\n"
    planned.save("complements.md", planned.read("complements.md").replace(asked, f"{asked}{REASON}\n"))
    assert "En semaine 4" not in planned.run("questions", answers=[""] * 20).out
    assert "Réponses absentes du rapport : « " in planned.run("status").out
    planned.run("--yes", "--prompt", "Intègre mes réponses.")
    assert f"{REASON} [@complements]" in planned.report
    assert "Réponses absentes" not in planned.run("status").out


def test_a_question_is_no_source(planned):
    planned.save("complements.md", "## Serre\n\n### Avez-vous essayé Netatmo ?\n")
    planned.save("rapport/rapport.md", "## Serre\n\nJ'ai installé Netatmo [@S1].")
    assert "Netatmo" in planned.run("check", "--json").json["findings"][0]["message"]


def test_a_capable_model_asks_and_may_bring_no_fact_of_its_own(planned, chat):
    asked = ["En semaine 4, pourquoi arrêter le goutte-à-goutte ?", "Pourquoi avoir payé 900 euros chez Gardena ?"]
    chat.script(json.dumps([{"partie": "Serre", "question": text} for text in asked]), role="interview")
    run = planned.run("questions", answers=[REASON, *[""] * 9])
    assert asked[0] in run.out and "Gardena" not in run.out
    chat.script(write("Serre", SENSORS))
    planned.ask("o")
    assert f"### {asked[0]}\\n\\n{REASON}" in chat.seen("agent")
    assert len(chat.of("interview")) == 1


def test_a_question_is_listed_beside_the_lines_that_raised_it(planned, chat, monkeypatch):
    items = [f"Arrosage du rang {number}" for number in range(1, 9)]
    items[5] = "Abandon du goutte-à-goutte"
    planned.note("semaine_4.md", "# Semaine 4\n\n" + "".join(f"- {item}\n" for item in items))
    question = "En semaine 4, pourquoi cet abandon du goutte-à-goutte ?"
    chat.script(json.dumps([{"partie": "Serre", "question": question}]), role="interview")
    planned.run("questions", "--yes")
    listed = {one.text: one.notes for one in listed_questions(opened(planned, ScriptedFrontEnd(), monkeypatch))}
    assert [text.split("\n") for _, text in listed[question]] == [items[3:]]


def test_they_come_after_a_plan(student, chat):
    assert "après le plan" in student.run("questions").err
    chat.script(call("propose_plan", sections=SECTIONS))
    student.ask(flags=["--yes"])
    assert chat.of("interview") == []  # Nobody is there to answer.


def test_the_agent_gives_them_with_its_plan(student, chat, monkeypatch):
    asked = {"partie": "Sondes", "question": "Pourquoi avoir choisi Grafana ?"}
    chat.script(call("propose_plan", sections=[{"title": "Sondes", "weeks": [1, 2, 3]}], questions=[asked]))
    with open_conversation(opened(student, ScriptedFrontEnd(), monkeypatch)) as conversation:
        conversation.resume()
        conversation.send("Rédige mon rapport")
    assert "Tu es le tuteur" in str(chat.of("agent")[0]) and not chat.of("interview")
    assert asked["question"] in student.read("complements.md")


def test_what_the_student_has_forgotten_is_told_to_the_model_and_never_used(planned, chat):
    planned.run("questions", answers=["je sais plus !", "stop"])
    chat.script(write("Serre", SENSORS))
    run = planned.ask("o")
    assert "Je ne sais plus." in chat.seen("agent") and "absentes du rapport" not in run.out + chat.seen()


def test_an_answer_that_a_model_left_out_is_not_missed_but_a_later_one_is(student, chat):
    write_plan(student.workspace, [Section(title="Serre", weeks=(1, 2, 3))])
    add_complement(student.workspace, "Franchement aucun souvenir, trop ancien.", "Serre", "Quel prix ?")
    chat.script(write("Serre", SENSORS))
    student.ask(flags=["--yes"])
    assert "Réponses absentes" not in student.run("status").out
    add_complement(student.workspace, "Nadia payait chaque facture elle-même.", "Serre", "Qui payait ?")
    assert "Réponses absentes du rapport : « Nadia payait" in student.run("status").out


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("| Auteur | Date de début | Projet |\n|-|-|-|\n| Léa Martin | 03/03 | Serre |", ""),
        ("| Auteur | Léa Martin |\n|-|-|", "Léa Martin"),
    ],
)
def test_a_tables_header_suggests_no_name(newcomer, table, name):
    newcomer.note("journal.md", f"{table}\n\n# Semaine 1\n\nSemis.")
    assert suggestion_for(OPENING_FIELDS[0], newcomer.notes.journal) == name


def test_a_forms_label_may_start_with_the_word_for_a_name(newcomer):
    newcomer.note(
        "semaine_1.md", "# Semaine 1\n\nNom de l'entreprise: Verdana\n\nNom de votre maître de stage: Nadia Roux"
    )
    suggested = {field.key: suggestion_for(field, newcomer.notes.journal) for field in OPENING_FIELDS}
    assert (suggested["entreprise"], suggested["tuteur_entreprise"]) == ("Verdana", "Nadia Roux")


def test_a_question_whose_answer_is_forgotten_is_listed_as_answered(planned, monkeypatch):
    planned.run("questions", answers=["je ne sais plus", *[""] * 9])
    assert (
        sum(bool(question.answer) for question in listed_questions(opened(planned, ScriptedFrontEnd(), monkeypatch)))
        == 1
    )
