import docx
import pytest

from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from RAG.language.quantities import find_quantities
from tests.servers import write
from tests.student import SENSORS, TIMERS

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
        ("J'ai relié les sondes d'humidité à Grafana (Kibana Labs) [@S1].", "name", "Kibana"),
        ("Kibana affiche les mesures des sondes [@S1].", "name", "Kibana"),
        ("Tableau a servi à suivre les sondes d'humidité [@S1].", "name", "Tableau"),
        ("J'ai lu les sondes d'humidité avec pyserial [@S1].", "name", "pyserial"),
        ("Julien m'a accueillie dans la serre [@S1].", "name", "Julien"),
        (WRONG, "number", "1 500"),
        ("La serre compte mille trois cents plants [@S1].", "number", "mille trois cents"),
        ("Chaque plant consomme 3,5 cl à l'arrosage [@S1].", "number", "3,5 cl"),
        ("J'ai lâché les coccinelles le 12 avril [@S3].", "number", "12 avril"),
        ("Des coccinelles lâchées dans le tunnel ont éliminé les pucerons [@S1].", "week", "semaine 3"),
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
        ("cent dix huit", "118"),
        ("one hundred and five", "105"),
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


@pytest.mark.parametrize(
    ("typed", "missing"),
    [("S1-S3", []), ("1 à 3", []), ("semaine 2", [1, 3]), ("3D", [1, 2, 3]), ("S1-1200", [1, 2, 3])],
)
def test_weeks_are_set_aside_by_a_range_and_never_by_a_subject(student, typed, missing):
    student.run(answers=[f"/ecarter {typed}"])
    assert check(student, "Bonjour.").json["weeks_missing"] == missing


def test_a_ligature_does_not_shift_a_quoted_date(student):
    (finding,) = check(student, "Œuvre des sondes d'humidité livrée le 17 novembre 2019 [@S1].").json["findings"]
    assert "17 novembre 2019" in finding["message"]


def test_the_writer_is_told_of_gaps_once(student, chat):
    chat.script(write("Sondes", SENSORS))
    run = student.ask("o")
    assert [one["messages"][-1]["content"].count("non utilisées : 2-3") for one in chat.of("agent")] == [0, 0, 1]
    assert "Semaines non utilisées : 2-3" in run.out
    assert "Semaines non utilisées : 2-3" in student.run("status").out


@pytest.mark.parametrize(
    "sentence",
    [
        "J'ai relié les sondes au Tableau de Bord, comme le montre la Figure 12 (voir la section 4.2, page 31) [@S1].",
        "J'ai relié les sondes avec `Influx --port 8086`, dans C:\\Serre\\Mesures2 et /opt/Capteurs/v7 [@S1].",
        "J'ai relié les sondes selon https://Exemple.org/Guide/77 et le fichier Reglages_42.yaml [@S1].",
        "J'ai relié les sondes, avec la loi $H = 17 x + Tref$ [@S1].",
        "![Vue de Serreplus 2000](images/Serre-45.png)",
        "J'ai mis le pilote à jour en version 2.14 [@S4].",
        "J'ai mis à jour Hygro'Plus, puis la base Postgres [@S4].",
        "J'ai ouvert les vannes 12,40 [@S4].",
        "L'audit a donné 85 sur 100, après un quart d'heure de visite [@S4].",
        "Les deux vannes fuient de 52 litres en tout, 12 litres pour l'une et 40 litres pour l'autre [@S4].",
        "Nous avons d'abord retenu Rainbird [@S2]. Il tombait en panne, et nous l'avons abandonné [@S3].",
        "Le rendement était de 62 % [@S2]. Il a ensuite été corrigé à 71 % [@S3].",
        "Fiabiliser les sondes a servi à fiabiliser la serre [@S1].",
        "Le protocole Modbus, publié en 1979, relie des automates.",
        "J'ai envoyé les mesures par FTP (File Transfer Protocol) [@S4].",
    ],
)
def test_what_is_no_fault(student, sentence):
    notes = "Pilote mis à jour en 2.14.3-beta, avec hygroplus et la base PostgreSQL. Ouvert les vannes 12 et 40."
    notes += " Mesures envoyées par FTP."
    student.note("semaine_4.md", f"{notes}\n\nAudit : 85/100, visite de 15 min. Fuites des vannes : 12 l et 40 l.")
    assert check(student, sentence).json["findings"] == []


def test_what_contradicts_the_notes_is_told_from_what_they_lack(student):
    found = check(student, f"{WRONG}\n\nJ'ai tracé des courbes de température sous Matlab [@S2].").json["findings"]
    assert [one["standing"] for one in found] == ["contradicted", "absent"]


def test_a_name_is_shown_once_with_its_lines(student):
    student.save(
        "rapport/rapport.md", "## Serre\n\nJ'ai installé Kibana [@S1].\n\nJ'ai comparé deux vues de Kibana [@S2]."
    )
    out = student.run("check").out
    assert out.count("n'apparaît nulle part") == 1 and "lignes 3, 5, phrases 1, 2" in out


def test_a_part_in_the_wrong_language(student):
    english = "The sensors were installed in the greenhouse, and the readings were sent to the team for review."
    french = "Les sondes de la serre et les courbes du tunnel sont relevées par la tutrice et les ouvriers de la serre."
    text = f"## Serre\n\n{french}\n\n## Sondes\n\n{english}\n\n## Abstract\n\n{english}"
    assert [one["line"] for one in check(student, text).json["findings"] if one["kind"] == "language"] == [5]


def test_it_says_what_was_not_judged(student):
    student.save("rapport/rapport.md", f"## Serre\n\n{SENSORS} {DOUBTFUL}\n\n## Bibliographie\n\nUn livre.")
    out = student.run("check").out
    assert "1 reprises mot pour mot" in out and "Une note mal comprise" in out and "« Bibliographie »" in out


def test_a_pdf_is_read_by_paragraphs(student):
    long = (
        "Dans la serre de Verdana, où j'ai été accueillie par ma tutrice, et après une longue visite de tous les lieux"
    )
    student.save(
        "rapport/rapport.md", f"# R\n\n## Serre\n\n{SENSORS} {long}, j'ai compté 1 500 plants de tomates [@S1]."
    )
    student.run("export")
    (finding,) = student.run("check", str(student.root / "rapport/rapport.pdf"), "--json").json["findings"]
    assert finding["sentence"].startswith("Dans la serre") and "1 500" in finding["message"]


def test_an_unchanged_part_is_not_checked_again_and_new_notes_are_seen(student, monkeypatch):
    assert check(student, WRONG).status == 1
    with monkeypatch.context() as patched:
        patched.setattr("AgentReact.check.checker.exact_faults", None)
        assert check(student, WRONG).status == 1
    student.note("semaine_1.md", "La serre abrite 1 500 plants de tomates.")
    assert check(student, WRONG).status == 0


@pytest.mark.parametrize(
    ("sentence", "kinds"),
    [
        ("Les invendus sont passés de 9 % à 15 % de la production", ["reversed"]),
        ("Les invendus ont baissé de 6 points, de 15 % à 9 % de la production", []),
    ],
)
def test_a_change_between_two_figures(student, sentence, kinds):
    student.note("semaine_4.md", "# Semaine 4\n\nLes invendus passent de 15 % à 9 % de la production.")
    student.save("rapport/rapport.md", f"## Invendus\n\n{sentence} [@S4].")
    assert [one["kind"] for one in student.run("check", "--json").json["findings"]] == kinds
