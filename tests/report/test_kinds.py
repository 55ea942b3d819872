import json
import re

import pytest

from AgentReact.evidence.dossier import PARAGRAPHS, RECALLS
from AgentReact.report.kinds import SPECS, Kind, guess_kind
from AgentReact.report.plan.sections import read_plan
from tests.servers import call, write
from tests.student import SENSORS


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Structure de la base de données", Kind.MISSION),
        ("Présentation du nouveau site", Kind.MISSION),
        ("Structure du projet", Kind.MISSION),
        ("Contexte des alertes", Kind.MISSION),
        ("Difficultés de connexion du boîtier", Kind.MISSION),
        ("Présentation du CRM", Kind.MISSION),
        ("Présentation de l'API", Kind.MISSION),
        ("Annexe de calcul", Kind.ANNEX),
        ("Glossaire des outils", Kind.GLOSSARY),
        ("Politique RSE de Verdana", Kind.RESPONSIBILITY),
        ("Bilan personnel de fin de stage", Kind.ASSESSMENT),
        ("Présentation du groupe Verdana", Kind.COMPANY),
        ("Bilan carbone", Kind.MISSION),
        ("Présentation de la structure d'accueil", Kind.COMPANY),
        ("Présentation du laboratoire", Kind.COMPANY),
        ("2. Présentation de Verdana", Kind.COMPANY),
        ("Contexte du stage", Kind.COMPANY),
        ("Difficultés rencontrées et solutions", Kind.DIFFICULTIES),
        ("Glossaire des termes techniques", Kind.GLOSSARY),
        ("Annexe A : relevés", Kind.ANNEX),
        *((title, spec.kind) for spec in SPECS.values() for title in spec.titles.values()),
    ],
)
def test_the_guess(title, kind):
    assert guess_kind(title) == kind


def test_the_table_is_whole():
    assert SPECS.keys() == set(Kind)
    assert all(
        set(spec.draws_on) <= PARAGRAPHS.keys() and set(spec.recalls) <= RECALLS.keys() for spec in SPECS.values()
    )


def test_the_stored_kind_wins_over_the_title(student, chat):
    sections = [
        {"title": "Sources", "kind": "mission", "weeks": [1, 2, 3]},
        {"title": "Pour finir", "kind": "conclusion"},
    ]
    chat.script(call("propose_plan", sections=sections), *[write("Sources", "La serre abrite 1 500 plants [@S1].")] * 3)
    chat.script(write("Pour finir", "Merci."))
    run = student.ask(flags=["--yes"])
    assert [one["kind"] for one in json.loads(student.read(".rapport/plan.json"))] == ["mission", "conclusion"]
    assert "la source dit « 1 200 »" in run.out  # A bibliography would not be checked.
    assert "Aucun fait nouveau" in chat.seen("agent")
    assert re.findall(r"\[x\] (.*) \(", student.run("status").out) == ["1 Sources", "Pour finir"]


def test_the_student_sets_a_kind_in_the_plan(student, chat):
    chat.script(call("propose_plan", sections=[{"title": "Verdana"}]))
    assert "Les types sont" in student.ask("m Verdana | type : boîte", "m Verdana | type : entreprise").err
    assert "[ ] Verdana | type : entreprise | " in student.run("status").out


def test_a_school_overrides_the_table(student, chat):
    rules = 'titre = "Mon lieu de stage"\nmots = 600\nconsigne = "Donne l\'organigramme."\nnumérotée = false'
    student.save("stage.toml", f"[parties.entreprise]\n{rules}")
    chat.script(call("propose_plan", sections=[{"title": "Mon lieu de stage"}]), write("Mon lieu de stage", SENSORS))
    student.ask(flags=["--yes"])
    assert "« Mon lieu de stage » : Environ 600 mots, figures et tableaux en plus. Donne l'organigramme." in chat.seen()
    assert "[x] Mon lieu de stage" in student.run("status").out
    student.save("stage.toml", "[parties.societe]\nmots = 1")
    assert "[parties.societe] est inconnu" in student.run("status").err


def test_a_plan_of_format_1_keeps_its_meaning(student):
    titles = ["Présentation de la coopérative", "Difficultés de communication", "Arrosage"]
    student.save(".rapport/plan.json", json.dumps([{"title": title} for title in titles]))
    student.save(".rapport/version", "1\n")
    student.run("status")
    assert [one.kind for one in read_plan(student.workspace)] == [Kind.COMPANY, Kind.DIFFICULTIES, Kind.MISSION]


def test_a_schools_title_typed_in_the_plan_and_missions_with_no_number(student, chat):
    student.save("stage.toml", '[parties.entreprise]\ntitre = "Mon lieu"\n[parties.mission]\nnumerotee = false')
    chat.script(call("propose_plan", sections=[{"title": "Un"}]), write("Sondes", SENSORS))
    student.ask("m Mon lieu", "o")
    assert read_plan(student.workspace)[0].kind == Kind.COMPANY
    assert student.report.startswith("# Rapport de stage\n\n## Sondes")
