import json
import tomllib

import pytest

from AgentReact.evidence.guidelines.finding import find_rules
from AgentReact.evidence.guidelines.outlines import outlines_in
from RAG.sources.readers.lines import Line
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


OWN = ["Le port", "Mes quarts à bord", "Regard sur la pêche"]
FRAMED = ["Introduction", *OWN, "Conclusion"]
OUTLINES = [
    ("Plan :\nIntroduction\n1. {} (3 p. max)\n2. {}\n2.1 De nuit\n3. {}\nConclusion, bibliographie", FRAMED),
    ("Plan :\n1. {}\n2. {}\n3. {}\n\nAvant de rendre :\n1. Relisez.\n2. Signez.\n3. Reliez.", OWN),
    ("Première partie : {}\nSituez-le.\n\nDeuxième partie : {}\nRacontez.\n\nTroisième partie : {}", OWN),
    ("Titre I. – {} ;\nTitre II. – {} ;\nChapitre 1. – Le jour ;\nChapitre 2. – La nuit ;\nTitre III. – {}.", OWN),
    ("La trame :\nA. {} ..... 4 p.\nB. {} ..... 6 p.\nC. {} ..... 2 p.", OWN),
    ("Recopie ces titres.\n→ {}\nOù est-il ?\n→ {}\nQuand ?\n→ {}", OWN),
    ("## Structure\n- {}\n- {}\n- {}\n## Barème\n- Fond\n- Forme", OWN),
    ("Partie\tPages\n{}\t2\n{}\t6\n{}\t2\nTotal\t10", OWN),
    ("Introduction / {} / {} / {} / Conclusion", FRAMED),
    ("Introduction ... 1\n{} ... 2\n{} ... 4\n{} ... 9\nConclusion ... 12", FRAMED),
    ("Après l'« Introduction » viennent « {} », « {} », « {} » et la « Conclusion ». Lisez le « Livret ».", FRAMED),
    (
        "Les titres :\n1) Où ?\n2) Qu'est-ce qui a tenu ?\n3) Et après ?",
        ["Où ?", "Qu'est-ce qui a tenu ?", "Et après ?"],
    ),
    ("Carnet de stage\nEn 8 pages, ce qu'on a vu et ce que j'ai dit, sous ces titres :\n-> {}\n-> {}\n-> {}", OWN),
    ("Les parties :\na) {} ;\nb) {} ;\nc) {}.", OWN),
    ("Plan : 1. Introduction ; 2. {} ; 3. {} ; 4. {} ; 5. Conclusion.", FRAMED),
    ("Dans cet ordre :\nÉtape 1 : Relecture\nÉtape 2 : Signature\nÉtape 3 : Dépôt", None),
    ("Le plan vous revient. Les défauts de l'an passé :\n- le récit\n- la plaquette\n- les citations", None),
    ("Le plan est libre. Nous notons :\n- {}\n- {}\n- {}", None),
    ("Pour votre plan :\n1. Partez du besoin\n2. Soyez bref\n3. Évitez le récit", None),
]


@pytest.mark.parametrize(("typed", "titles"), OUTLINES)
def test_an_outline_however_it_is_set_out(student, typed, titles):
    student.note("consignes.md" if "##" in typed else "consignes.txt", typed.format(*OWN))
    assert {rule.key: rule.value for rule in find_rules(student.notes, {})}.get("plan_impose") == titles


def test_each_is_shown_with_its_sentence_and_applied_only_if_chosen(student):
    student.note("mail de l'école.txt", GUIDELINES)
    assert "« Le rapport compte de 20 à 30 pages, hors annexes. »" in student.run("rules").out
    assert not student.workspace.stage.exists()
    student.run("rules", answers=["tout sauf 2", "1, 3-7"])
    assert tomllib.loads(student.read("stage.toml")) == {
        "rapport": {
            "pages": 25,
            "plan_impose": ["Introduction", "Présentation de l'entreprise", "Missions", "Conclusion"],
        },
        "export": {"taille": 11, "interligne": 1.5, "marges": 2},
        "soutenance": {"minutes": 12},
    }


def test_check_lists_those_not_yet_met(student):
    student.note("consignes.md", GUIDELINES)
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


@pytest.mark.parametrize(
    "lead",
    ["Les titres doivent être :", "Elle est signée par les trois parties :", "Votre plan doit respecter ces règles :"],
)
def test_another_list_is_no_outline(lead):
    items = [Line(text, item=True) for text in ("En gras", "Numérotés", "Alignés à gauche")]
    assert not list(outlines_in([Line(lead), *items]))
