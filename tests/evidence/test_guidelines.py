import json
import tomllib

import pytest

from AgentReact.evidence.guidelines.finding import find_rules
from tests.student import SENSORS

GUIDELINES = """Bonjour à tous,

Le rapport compte de 20 à 30 pages, hors annexes. Le résumé tient en 1 page.
Le texte est en Arial 11, interligne 1,5, avec des marges de 2 cm.

Le plan est le suivant :

1. Sommaire
2. Introduction
3. Présentation de l'entreprise
4. Missions
5. Conclusion

La soutenance dure 30 minutes : 12 minutes d'exposé, puis les questions du jury.
"""
OUTLINE = ["Introduction", "Présentation de l'entreprise", "Missions", "Conclusion"]
STATED = [
    ("Le mémoire ne dépassera pas quarante (40) pages.", {"pages": 36}),
    ("Longueur : 15 pages minimum, 21 maximum.", {"pages": 18}),
    ("Une trentaine de pages est attendue, sans compter les annexes.", {"pages": 30}),
    ("Les annexes font 10 pages au plus.", {}),
    ("Combien de pages ? Pas plus de 50.", {"pages": 45}),
    ("Titres en Arial 14 ; corps du texte en Garamond 12.", {"police": "Garamond", "taille": 12}),
    ("Notes de bas de page : 9 pt, interligne simple.", {}),
    ("Composez à interligne et demi.", {"interligne": 1.5}),
    ("Marges : 25 mm.", {"marges": 2.5}),
    ("Une marge de 3 cm à gauche, et de 2 cm ailleurs.", {"marges": [2, 2, 2, 3]}),
    ("Marges : haut 2 cm ; bas 1 cm ; gauche 2,5 cm ; droite 1,5 cm", {"marges": [2, 1.5, 1, 2.5]}),
    ("Marges de 2 cm, sauf à gauche (3 cm).", {"marges": [2, 2, 2, 3]}),
    ("Marges de 2 cm, sauf 3 cm à gauche.", {"marges": [2, 2, 2, 3]}),
    ("Marges de 3 cm à gauche mais de 2 cm ailleurs.", {"marges": [2, 2, 2, 3]}),
    ("Marge gauche de 3 cm.", {}),
    ("À l'oral, vous présentez pendant un quart d'heure, puis 20 minutes de questions.", {"minutes": 15}),
]


@pytest.mark.parametrize(("sentence", "expected"), STATED)
def test_a_rule_in_its_usual_spellings(student, sentence, expected):
    student.note("consignes.txt", sentence)
    assert {rule.key: rule.value for rule in find_rules(student.notes, {})} == expected


def test_each_is_shown_with_its_sentence_and_applied_only_if_chosen(student):
    student.note("mail de l'école.txt", GUIDELINES)
    run = student.run("rules")
    assert "« Le rapport compte de 20 à 30 pages, hors annexes. »" in run.out and "plan_impose" in run.out
    assert not student.workspace.stage.exists()
    student.run("rules", answers=["tout sauf 2", "1, 3-6"])
    assert tomllib.loads(student.read("stage.toml")) == {
        "rapport": {"pages": 25},
        "export": {"taille": 11, "interligne": 1.5, "marges": 2},
        "soutenance": {"minutes": 12},
    }


def test_check_lists_those_not_yet_met(student, chat):
    student.note("consignes.md", GUIDELINES)
    stated = {
        "plan_impose": OUTLINE,
        "pages": [20, 30],
        "police": "Arial",
        "taille": 11,
        "interligne": 1.5,
        "marges": 2,
    }
    rules = [{"regle": rule, "valeur": value, "phrase": "Le texte est"} for rule, value in stated.items()]
    chat.script(json.dumps(rules), role="rules")
    student.run("rules")
    student.save("rapport/rapport.md", f"## Introduction\n\nUn début.\n\n## Arrosage\n\n{SENSORS}")

    def unmet():
        return {one["rule"]: one["message"] for one in student.run("check", "--json").json["rules_unmet"]}

    assert set(unmet()) == {"pages", "police", "taille", "interligne", "marges", "plan_impose"}
    student.run("rules", "--yes")
    assert set(unmet()) == {"pages", "plan_impose"}
    assert "il manque « Présentation de l'entreprise », « Conclusion »" in unmet()["plan_impose"]


def test_a_model_reads_them_once_and_cannot_make_a_rule_up(student, chat):
    student.note("consignes.md", "Tenez-vous-en à deux douzaines de feuillets, composés en Bodoni.")
    stated = [
        {"regle": "pages", "valeur": [0, 24], "phrase": "Tenez-vous-en à deux douzaines de feuillets"},
        {"regle": "police", "valeur": "Bodoni", "phrase": "composés en Bodoni"},
        {"regle": "interligne", "valeur": 2, "phrase": "L'interligne est double."},
        {"regle": "taille", "valeur": 90, "phrase": "composés en Bodoni"},
        {"regle": "modele", "valeur": "x.docx", "phrase": "composés en Bodoni"},
    ]
    chat.script(json.dumps(stated), role="rules")
    student.run("rules", "--yes")
    student.run("rules", "--yes")
    assert tomllib.loads(student.read("stage.toml")) == {"rapport": {"pages": 22}, "export": {"police": "Bodoni"}}
    assert len(chat.requests) == 1


def test_a_model_reads_the_outline_and_cannot_make_a_title_up(student, chat):
    student.note("consignes.md", GUIDELINES)
    invented = {"regle": "plan_impose", "valeur": ["Introduction", "État de l'art"], "phrase": "Le plan est le suivant"}
    chat.script(json.dumps([invented, invented | {"valeur": OUTLINE}]), role="rules")
    run = student.run("rules", "--yes")
    assert tomllib.loads(student.read("stage.toml"))["rapport"]["plan_impose"] == OUTLINE
    assert "Le plan est le suivant" in run.out


def test_the_length_of_a_part_is_not_the_reports(student):
    student.note("consignes.md", "# Volume\n\n30 à 40 pages\n\n# Seconde partie : corps du rapport (6 à 8 pages)")
    student.run("rules", "--yes")
    assert student.notes.stage.rapport.pages == 35
