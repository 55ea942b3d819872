import docx
import pytest

from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from RAG.language.quantities import find_quantities
from tests.servers import Reply, write
from tests.student import PESTS, SENSORS, TIMERS

DOUBTFUL = "J'ai nettoyé puis étalonné les sondes d'humidité [@S1]."
WRONG = "La serre abrite 1 500 plants de tomates [@S1]."


def check(student, text):
    return student.run("check", str(student.save("brouillon.md", text)), "--json")


@pytest.mark.parametrize(
    ("sentence", "kind", "quoted"),
    [
        ("J'ai installé des sondes [@S9].", "citation", "S9"),
        ("J'ai installé des sondes [@absent.pdf].", "citation", "absent.pdf"),
        ("J'ai relié les sondes d'humidité à Kibana [@S1].", "name", "Kibana"),
        ("Kibana affiche les mesures des sondes.", "name", "Kibana"),
        ("Tableau a servi à suivre les sondes d'humidité [@S1].", "name", "Tableau"),
        ("J'ai lu les sondes d'humidité avec pyserial [@S1].", "name", "pyserial"),
        ("Julien m'a accueillie dans la serre [@S1].", "name", "Julien"),
        (WRONG, "number", "1 500"),
        ("La serre compte mille trois cents plants [@S1].", "number", "mille trois cents"),
        ("Chaque plant consomme 3,5 cl à l'arrosage [@S1].", "number", "3,5 cl"),
        ("J'ai lâché les coccinelles le 12 avril [@S3].", "number", "12 avril"),
        ("Des coccinelles lâchées dans le tunnel ont éliminé les pucerons [@S1].", "week", "semaine 3"),
        ("Nous avons adopté Netafim pour la serre [@S2].", "reversed", "contraire"),
        ("Je n'ai pas installé les sondes d'humidité [@S1].", "reversed", "contraire"),
        ("J'ai négocié un contrat avec une chaîne de supermarchés [@S2].", "unsupported", "semaine 2"),
        ("Le rendement des tomates atteint 62 % de celui de l'an dernier [@S2].", "superseded", "62 %"),
        ("L'arrosage repose sur le programmateur Rainbird, le moins cher [@S2].", "superseded", "semaine 3"),
    ],
)
def test_each_kind_of_fault(student, sentence, kind, quoted):
    run = check(student, f"# Rapport\n\n{sentence}\n")
    (finding,) = run.json["findings"]
    assert (run.status, finding["line"], finding["kind"]) == (1, 3, kind)
    assert quoted in finding["message"]


def test_honest_sentences_raise_nothing(student):
    text = """Je remercie Nadia Roux pour sa patience.

Cette partie présente mes missions. Un capteur est un appareil qui mesure une grandeur.

Avec le recul, ce travail me paraît très formateur.

Mille deux cents plants de tomates poussent dans la serre, et chacun reçoit 3.5 L d'eau [@S1].

Il a suffi d'une heure et demie aux coccinelles pour venir à bout des pucerons. [@S3]

Jugé trop coûteux, Netafim n'a pas été retenu [@S2].

D'abord estimé à 62 %, le rendement des tomates s'établit à 71 % [@S2; @S3].

[À compléter : le chiffre d'affaires de 2031 chez Inconnu]

```
Kubernetes 42 [@S99]
```
"""
    run = check(student, text)
    assert (run.status, run.json["findings"]) == (0, [])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1 200", "mille deux cents"),
        ("3,5", "3.5"),
        ("quatre-vingt-dix-sept", "97"),
        ("1 h 30", "90 min"),
        ("2,1 M€", "2,1 millions d'euros"),
        ("0,34 €", "34 centimes"),
    ],
)
def test_one_figure_in_two_spellings(one, other):
    ((first,), (second,)) = find_quantities(one), find_quantities(other)
    assert first.equals(second)


def test_a_citation_covers_its_sentence_and_those_before():
    found = claims(Outline("Un. Deux [@S1]. Trois. [@S02; @a b.md] Quatre.\n\nCinq."))
    assert [claim.keys for claim in found] == [("S1",), ("S1",), ("S2", "a b.md"), (), ()]


def test_a_docx_draft(student):
    document = docx.Document()
    document.add_heading("Travaux", 1)
    document.add_paragraph("La serre abrite 1 500 plants de tomates.")
    document.save(student.root / "brouillon.docx")
    found = student.run("check", str(student.root / "brouillon.docx"), "--json").json
    assert [(finding["line"], finding["kind"]) for finding in found["findings"]] == [(2, "number")]


def test_coverage_and_setting_aside(student):
    found = check(student, TIMERS).json
    assert (found["weeks_missing"], found["topics_missing"]) == ([1, 3], ["Grafana", "Rainbird"])
    student.run(answers=["/ecarter S3; rainbird"])
    found = check(student, TIMERS).json
    assert (found["weeks_missing"], found["topics_missing"]) == ([1], ["Grafana"])


def test_a_draft_goes_back_twice_then_to_the_student(student, chat):
    chat.script(*(write("Serre", f"{WRONG}{' Voilà.' * turn}") for turn in range(3)))
    run = student.ask("o")
    assert sum("1 200" in result for result in chat.results(2)) == 2
    assert run.out.count("o accepter") == 1
    assert "Source : [@S1] La serre abrite 1 200 plants" in run.out
    assert "1 500" in student.report


def test_under_yes_what_remains_is_listed_at_the_end(student, chat):
    chat.script(*[write("Serre", WRONG)] * 3)
    assert "1 500" in student.ask(flags=["--yes"]).out.rpartition("Terminé.")[2]


def test_nothing_doubtful_costs_no_call(student, chat):
    chat.script(write("Serre", f"{SENSORS} {PESTS}"))
    student.ask("o")
    assert chat.of("judge") == []


@pytest.mark.parametrize(
    ("verdict", "is_shown", "is_returned"),
    [
        ('{"1": {"verdict": "ok"}}', False, False),
        ('{"1": {"verdict": "unsupported", "raison": "inventé"}}', False, True),
        ("Hum.", True, False),
        (Reply(), True, False),
    ],
)
def test_the_model_judges_doubts_without_the_conversation(student, chat, verdict, is_shown, is_returned):
    chat.script(write("Serre", f"{PESTS} {DOUBTFUL}"))
    chat.script(verdict, role="judge")
    run = student.ask("o")
    assert len(chat.of("judge")) == 1
    assert "six sondes" in chat.seen("judge") and "Rédige mon rapport" not in chat.seen("judge")
    assert ("À relire" in run.out, "inventé" in chat.seen("agent")) == (is_shown, is_returned)


def test_the_writer_is_told_of_gaps_once(student, chat):
    chat.script(write("Sondes", SENSORS))
    run = student.ask("o")
    assert [one["messages"][-1]["content"].count("non utilisées : 2-3") for one in chat.of("agent")] == [0, 0, 1]
    assert "Semaines non utilisées : 2-3" in run.out
    assert "Semaines non utilisées : 2-3" in student.run("status").out


def test_check_asks_the_model_only_when_told_to(student, chat):
    chat.script('Voici :\n```json\n{"1": {"verdict": "unsupported", "raison": "inventé",}}\n```', role="judge")
    draft = str(student.save("brouillon.md", DOUBTFUL))
    assert (student.run("check", draft).status, chat.requests) == (0, [])
    (finding,) = student.run("check", draft, "--model", "--json").json["findings"]
    assert "inventé" in finding["message"]
    assert "rapport setup" in student.run("check", draft, "--model", "--offline").err
