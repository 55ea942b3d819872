import pytest

from tests.rag.formats import WRITERS
from tests.student import SENSORS, Student

DATED = "## 2024-11-04\nPremière mouture.\n\n## 2025-01-15\nLe système doit envoyer les mesures à Kafka.\n"
PLANNED = "## Semaine 4\nDéploiement de Kafka.\n\n## Semaine 5\nRecette.\n"
REPORT = "# Remerciements\n\nMerci.\n\n# Introduction\n\nJ'ai déployé Kafka.\n\n## Semaines 4 à 5\n\nSuite.\n\n# Conclusion\n\nFin.\n\n# Glossaire\n\nMot."
JOURNAL = "## Semaine 4\nJ'ai trié les semis.\n\n## Semaine 5\nJ'ai arrosé.\n"


def reading(student):
    return student.run("weeks", "--json").json


@pytest.mark.parametrize(
    ("name", "text", "role"),
    [
        ("Cahier des charges v2.md", DATED, "reference"),
        ("2025-03-01_specifications.pdf", WRITERS["pdf"]([("2024-11-04", ["Il doit tenir."]), ("2025-01-15", ["Revu."])]), "reference"),
        ("doc.md", DATED + "Il doit tenir. Il devra durer. Il sera livré. Elle doit suivre.", "reference"),
        ("Verdana.pdf", WRITERS["pdf"]([("Verdana", ["Fondée en 1987, elle emploie 42 personnes."])]), "reference"),
        ("outil/README.md", "# collecte\n\n## Tâches\n\n- Lancer les tests\n- Publier", "reference"),
        ("planning.md", PLANNED, "planning"),
        ("etapes.md", f"# Planning prévisionnel\n\n{PLANNED}", "planning"),
        ("Sujet.txt", "Du 3 mars 2025 au 21 mars 2025\n\nMissions : arroser.", "sujet"),
        ("Guide de rédaction du rapport.md", "## Semaine 4\nRendre le plan.", "consignes"),
        ("CHANGELOG.md", DATED, "code"),
        ("collecte.py", "print(1)", "code"),
        ("relu par Nadia.md", REPORT, "rapport"),
        ("Rapport_v3.md", "## Serre\n\nJ'ai déployé Kafka.", "rapport"),
        ("vrac.txt", "Pompe du bassin réparée.", "journal"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)  # fmt: skip
def test_only_a_journal_makes_weeks(student, name, text, role):
    student.note(name, text)
    read = reading(student)
    assert (read["roles"][name], [week["number"] for week in read["weeks"]]) == (role, [1, 2, 3])
    assert name in student.run("weeks").out


@pytest.mark.parametrize(
    "name", ["README.md", "rapport.md", "planning.md", "Journal et planning.md", "projet/docs/journal.md"]
)
def test_a_journal_is_one_whatever_its_name(student, name):
    student.note("projet/package.json", "{}")
    student.note(name, JOURNAL)
    assert [week["number"] for week in reading(student)["weeks"]] == [1, 2, 3, 4, 5]


def test_stage_toml_corrects_a_role(student):
    student.note("planning.md", PLANNED)
    student.note("projet/pom.xml", "")
    student.note("projet/src/idees.md", "Une idée de tri.")
    student.save(
        "stage.toml",
        '[notes.roles]\n"Planning.md" = "journal"\n"semaine_1.md" = "référence"\n"projet/src/idees.md" = "journal"\n"x.md" = "code"',
    )
    run = student.run("weeks", "--json")
    assert [week["number"] for week in run.json["weeks"]] == [2, 3, 4, 5] and "projet/src/idees.md" in run.json[
        "undated"
    ]
    assert "« x.md »" in run.err
    student.save("stage.toml", '[notes.roles]\n"planning.md" = "agenda"')
    assert "Il y a : journal" in student.run("weeks").err


def test_code_is_neither_read_nor_sent(student, chat):
    files = {
        "venv/pyvenv.cfg": "",
        "venv/lib/x/HISTORY.md": DATED,
        "appli/setup.py": "Kafka",
        "appli/README.md": "Kafka",
    }
    for name, text in (files | {"appli/src/donnees.txt": f"Semaine 9\n{DATED}", "essai.sql": "Kafka"}).items():
        student.note(name, text)
    student.run("index")
    assert [name for name, role in reading(student)["roles"].items() if role == "code"] == [
        "appli/",
        "appli/README.md",
        "essai.sql",
        "venv/",
    ]
    assert "Kafka" not in str(student.notes.passages) and reading(student)["skipped"] == []


@pytest.mark.parametrize("name", ["planning.md", "cahier des charges.md", "rapport relu.md"])
@pytest.mark.parametrize("citation", [" [@S4]", " [@S1]", " [@{}]"])
def test_only_a_journal_proves_that_work_was_done(student, name, citation):
    student.note(name, REPORT if "rapport" in name else PLANNED)
    student.save("rapport/rapport.md", f"## Serre\n\n{SENSORS}\n\nJ'ai déployé Kafka{citation.format(name)}.")
    assert {one["line"] for one in student.run("check", "--json").json["findings"]} == {5}


def test_a_file_of_a_numbered_series_is_a_journal_like_the_others_and_keeps_its_title(student):
    duties = "Le robot devra rouler. Il doit freiner. Il sera léger. Les roues seront larges. Il devra tourner."
    for number, (day, text) in enumerate([("24", duties), ("25", "J'ai soudé."), ("26", "J'ai percé.")], 1):
        student.note(f"atelier {number}.md", f"# Atelier\n\n#### *{day}-03-2025*\n\n{text}")
    journal = student.notes.journal
    assert duties in journal.weeks[4].text and journal.unplaced == []


def test_a_reference_may_be_cited_for_what_it_says(student):
    student.note("brochure.md", "Verdana a été fondée en 1987 à Angers.")
    student.save(
        "rapport/rapport.md",
        "## Serre\n\nVerdana a été fondée en 1987, à Angers [@brochure.md]. J'ai appris qu'elle est née en 1987 [@brochure.md].",
    )
    assert student.run("check", "--json").json["findings"] == []


def days(*dates):
    return "\n\n".join(f"## {day}\nTâche numéro {number} du jardin, menée à bien." for number, day in enumerate(dates))


@pytest.mark.parametrize(
    ("dates", "stage", "weeks", "said"),
    [
        (["03/03/2025", "06/03/2024", "07/03/2024", "11/03/2025", "18/03/2025"], "", [1, 2, 3], "j'y lis le 06/03/2025"),
        (["2025-01-06", "2025-05-05", "2025-05-12", "2025-05-19"], "", [1, 2, 3], "ne va pas avec"),
        (["2025-05-05", "2025-05-12", "2025-11-03", "2025-05-19"], "", [1, 2, 3], "ne va pas avec"),
        (["2025-04-22", "2025-05-05", "2025-05-12"], "debut = 2025-05-05", [1, 2], "ne va pas avec"),
        (["2025-05-05", "2025-05-12", "2025-05-19"], "fin = 2025-05-16", [1, 2, 3], "après la fin"),
        (["2025-05-05", "2025-05-12", "2025-05-19"], "debut = 2026-05-05", [1, 2, 3], "presque toutes hors"),
        (["2025-01-06", "2025-04-07", "2025-04-14", "2025-04-21"], "debut = 2025-01-06\nfin = 2025-05-02", [1, 14, 15, 16], ""),
    ],
)  # fmt: skip
def test_a_stray_date_shifts_nothing_and_is_said(newcomer, dates, stage, weeks, said):
    newcomer.note("journal.md", days(*dates))
    newcomer.save("stage.toml", f"[stage]\n{stage}")
    run = newcomer.run("weeks", "--json")
    assert [week["number"] for week in run.json["weeks"]] == weeks and said in run.err and bool(run.err) == bool(said)
    assert all(f"numéro {number} " in newcomer.notes.journal.text_of("journal.md") for number in range(len(dates)))


@pytest.mark.parametrize(
    ("text", "starts", "ends"),
    [
        ("# 2024\n## Semaine 1 : lundi 29 avril au vendredi 3\nA.\n## Semaine 2\nB.\n## Semaine 3 : lundi 13 mai 2024 au vendredi suivant\nC.", ["04-29", "05-06", "05-13"], ["05-03", "05-10", "05-17"]),
        ("Carnet\nLéa\nMai 2024\n\n07/05\nA.\n\n14/05\nB.", ["05-07", "05-14"], ["05-07", "05-14"]),
        ("2024-05-06\nA.\n\n(1/3)\n2^3/8 = 1\n\n2024-05-13\nB.", ["05-06", "05-13"], ["05-06", "05-13"]),
        ("# Jalons\n\n11 juin 2024 : rendu\n\n# 2024-05 mai\n## 2024-05-06\nA.\n## 2024-05-13\nB.", ["05-06", "05-13"], ["05-06", "05-13"]),
        ("# Séance 1 - 06/05/2024\nA.\n# Séance 2 - 14/05/2024\nB.", ["05-06", "05-14"], ["05-06", "05-14"]),
        ("## 2024 - 05 - 06\nA.\n## 14 / 05 / 2024\nB.", ["05-06", "05-14"], ["05-06", "05-14"]),
        ("--> 6 mai 2024, Léa :\n- A.\n--> 14 mai, Karim :\n- B.", ["05-06", "05-14"], ["05-06", "05-14"]),
        ("# Stage 2024\n## Semaine 13/5\nA.\n## Semaine 20/5\nB.", ["05-13", "05-20"], ["05-13", "05-20"]),
    ],
    ids=["ranges", "title page", "pasted output", "deadlines", "counted", "spaced", "signed", "by its first day"],
)  # fmt: skip
def test_more_layouts(newcomer, text, starts, ends):
    newcomer.note("journal.md", text)
    assert [(week["start"], week["end"]) for week in reading(newcomer)["weeks"]] == [
        (f"2024-{a}", f"2024-{b}") for a, b in zip(starts, ends, strict=True)
    ]


def test_a_higher_heading_ends_the_last_week_unless_every_week_has_one(newcomer):
    newcomer.note("a.md", "## Semaine 1\nTri.\n## Semaine 2\nSemis.\n# Lectures\nAtlas.")
    newcomer.note("b.md", "## Semaine 3\n# Tâches\nTaille.\n## Semaine 4\n# Tâches\nRécolte.")
    weeks = newcomer.notes.journal.weeks
    assert "Atlas" not in weeks[2].text and "Récolte" in weeks[4].text


@pytest.fixture
def shifted(tmp_path):
    student = Student(tmp_path, {"journal.md": days("2025-03-10", "2025-03-17")})
    student.save("rapport/rapport.md", "## Jardin\n\nTâche numéro 0 [@S1].\n\nTâche numéro 1 [@S2].\n")
    student.run("status")
    student.note("avant.md", "## 2025-03-03\nJ'ai visité le jardin et ses dépendances.")
    return student


def test_a_shift_is_said_once_and_mended_later_in_the_old_lines_only(shifted):
    assert "(1 → 2, 2 → 3)" in shifted.run("status").err and "numéro" not in shifted.run("status").err
    shifted.save("rapport/rapport.md", shifted.report + "\nJ'ai visité le jardin [@S1].\n")
    run = shifted.run(answers=["/renumeroter", "/renumeroter"])
    assert (
        shifted.report
        == "## Jardin\n\nTâche numéro 0 [@S2].\n\nTâche numéro 1 [@S3].\n\nJ'ai visité le jardin [@S1].\n"
    )
    assert "Aucune citation" in run.err
    shifted.run(answers=["/undo"])
    assert "0 [@S1]" in shifted.report


def test_yes_mends_a_shift_at_once(shifted):
    shifted.run("--yes")
    assert "0 [@S2]" in shifted.report
