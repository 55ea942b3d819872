import re

import pytest

from AgentReact.report.citations import cite
from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from AgentReact.writers.extractive.planning import mission_title
from AgentReact.writers.revising import shortened
from RAG.language.text import words
from tests.student import ROOT, Student

WRITE = ["--yes", "--prompt", "Rédige mon rapport."]


def test_the_demo(tmp_path):
    student, again = Student(tmp_path / "un"), Student(tmp_path / "deux")
    run = student.spawn("demo", PYTHONHASHSEED="1")
    assert run.status == 0 and "que le brouillon" in run.out
    assert len(list(student.workspace.summaries.glob("semaine_*.md"))) == 25
    assert len(student.report.split()) > 3000
    written = "questions.md rapport.docx rapport.md rapport.pdf soutenance.md soutenance.pdf soutenance.pptx"
    assert sorted(path.name for path in (student.root / "rapport").iterdir()) == written.split()
    checked = student.run("check", "--json").json
    assert (checked["findings"], checked["weeks_missing"]) == ([], [])
    sentences = [claim.text for claim in claims(Outline(student.report)) if claim.keys]
    assert len(set(sentences)) == len(sentences)
    # A sentence that is quoted whole skips most rules: with another figure, it shows that the check is awake.
    altered = [
        f"{changed} {cite(claim.keys)}"
        for claim in claims(Outline(student.report))
        if claim.keys
        and (changed := re.sub(r"(?<= )\d{2,3}(?= [a-z%])", lambda n: str(int(n[0]) + 617), claim.text, count=1))
        != claim.text
    ]
    caught = student.run("check", str(student.save("faux.md", "\n\n".join(altered))), "--json").json["findings"]
    assert len(altered) > 20 and len({finding["line"] for finding in caught}) >= 0.9 * len(altered)
    assert student.run("check", str(student.root / "rapport/rapport.docx"), "--json").json["findings"] == []
    report = student.report
    student.run("demo")
    again.spawn("demo", PYTHONHASHSEED="2")
    assert student.report == again.report == report
    for name in written.split():
        assert (student.root / "rapport" / name).read_bytes() == (again.root / "rapport" / name).read_bytes(), name


def test_other_notes_give_their_own_subjects_in_their_own_words(newcomer):
    notes = (ROOT / "benchmarks/data/shop/documents_projet/journal.md").read_text(encoding="utf-8")
    newcomer.note("journal.md", notes)
    newcomer.run(*WRITE)
    titles = " ".join(re.findall(r"(?m)^## .*", newcomer.report)).lower()
    assert "calendrier" in titles and "stock" in titles and "semaine" not in titles
    noted = " ".join(words(newcomer.notes.mask(notes)))
    cited = [claim for claim in claims(Outline(newcomer.report)) if claim.keys]
    assert len(cited) > 60
    assert [claim.text for claim in cited if " ".join(words(claim.text)) not in noted] == []


def test_thin_notes_give_a_short_report_and_questions(student):
    student.note("semaine_5.md", "Rempotage des courgettes dans le tunnel sud.")
    run = student.run(*WRITE)
    assert len(student.report.split()) < 400
    assert "[À compléter : où en est votre projet professionnel" in student.report
    assert "[@S4]" not in student.report and "sans notes, donc absentes du rapport : 4" in run.out
    assert "71 %" in student.report and "on part sur Rainbird" not in student.report


def test_a_refused_part_is_left_for_later(student):
    run = student.ask("o", "n", *["o"] * 20)
    assert "Il reste à écrire : « Remerciements »" in run.out
    student.run("--yes", "--prompt", "continue")
    assert student.report.startswith("# Rapport de stage\n\n## Remerciements")


def test_undated_notes_alone(newcomer):
    newcomer.note("vrac.txt", "J'ai réparé la pompe du bassin avec un joint neuf.")
    assert newcomer.run(*WRITE).status == 0
    assert "joint neuf [@vrac.txt]." in newcomer.report


def test_it_says_that_it_cannot_translate(student):
    assert "ne peux pas traduire" in student.run(*WRITE, REPORT_LANGUAGE="en").out
    assert "## Acknowledgements" in student.report


def test_it_answers_a_question_from_the_notes(student):
    assert "coccinelles" in student.run("--prompt", "Qu'ai-je fait contre les pucerons ?").out
    assert student.report == ""


def test_work_is_told_from_private_life_by_meaning(newcomer):
    work = [
        "J'ai chargé des commandes fictives pour vérifier le calcul des remises",
        "J'ai réduit la plage de réglage du thermostat de la chambre de pousse",
        "J'ai préparé 60 croissants et 12 gâteaux pour la vitrine du magasin",
        "Les essais de fatigue du ressort montrent une rupture à 90 000 cycles",
    ]
    asides = ["Samedi, concert avec ma sœur puis grasse matinée.", "La patronne me propose un CDI pour septembre."]
    asides += [
        "Ctrl+K pour chercher, Ctrl+D pour dupliquer.",
        "https://exemple.org/tuto/2024",
        "usr_42 tbl_cmd_v2 idx_7",
    ]
    days = zip([*work, *work[:1]], asides, strict=True)
    newcomer.note(
        "journal.md", "\n\n".join(f"# Semaine {n}\n\n{one}.\n\n{two}" for n, (one, two) in enumerate(days, 1))
    )
    newcomer.run(*WRITE)
    assert [one for one in work if one not in newcomer.report] == []
    assert re.findall("concert|CDI|Ctrl|https|usr_42", newcomer.report) == []


def test_a_heading_is_never_made_of_typos(newcomer):
    week = "Suite du raport sur le sch et la courbe {0}.\n\nLe raport du sch avance, page {0}.\n\n" * 12
    newcomer.note("journal.md", "\n".join(f"# Semaine {n}\n\n{week.format(n)}" for n in range(1, 9)))
    newcomer.run(*WRITE)
    assert "## Travaux réalisés" in newcomer.report and not re.search(r"(?m)^#.*\b(raport|sch)", newcomer.report)


def test_a_week_is_added_on_request(student):
    student.run(*WRITE)
    student.note("semaine_4.md", "J'ai rempoté 40 courgettes dans le tunnel sud.")
    student.run("--yes", "--prompt", "Ajoute la semaine 4")
    assert "40 courgettes dans le tunnel sud [@S4]." in student.report


def test_a_days_label_is_no_sentence_and_an_aside_no_definition(newcomer):
    lines = ["- Mardi et jeudi (sur site)", "- Vendredi (à distance) : essai du pilote sous WinLab, le mois dernier."]
    lines += ["- Réglage du capteur de pression avec ProTune, un logiciel de calibrage, puis avec WinLab."]
    newcomer.note("semaine_1.md", "\n".join(lines))
    newcomer.run(*WRITE)
    assert "Essai du pilote" in newcomer.report and not re.search("Mardi|Vendredi", newcomer.report)
    assert "**ProTune** : un logiciel de calibrage" in newcomer.report and "** : le mois" not in newcomer.report


@pytest.mark.parametrize(
    ("item", "title"),
    [
        ("Promouvoir les circuits courts et, surtout, le marché du samedi.", "Promouvoir les circuits courts"),
        ("Achats : renégocier les contrats", "Achats : renégocier les contrats"),
        (
            "Initiation aux nouveaux logiciels de gestion et acquisition d'une certaine autonomie à leur sujet",
            "Initiation aux nouveaux logiciels de gestion",
        ),
    ],
)
def test_a_missions_title_is_cut_between_phrases(item, title):
    assert mission_title(item) == title


def test_missions_under_a_bare_word_are_found(student):
    student.note("sujet.txt", "Missions\n1. Installer des sondes d'humidité.\n2. Lutter contre les pucerons.")
    student.run(*WRITE)
    assert "## Lutter contre les pucerons" in student.report


def test_an_infinitive_is_a_task_unless_the_whole_journal_is_written_so(student, newcomer):
    tasks = ["Vérifier les joints de la pompe du bassin.", "Nettoyer les filtres du tunnel sud a pris deux jours."]
    for one in (student, newcomer):
        one.note("semaine_4.md", "\n\n".join(tasks))
        one.run(*WRITE)
    assert [task[:-1] in student.report for task in tasks] == [False, True]
    assert tasks[0][:-1] in newcomer.report


@pytest.mark.parametrize(("order", "reason"), [("Raccourcis", "rien à retirer"), ("Développe", "rien de plus")])
def test_an_order_that_changes_nothing_is_not_called_unknown(student, order, reason):
    student.run(*WRITE)
    run = student.run("--yes", "--prompt", f"{order} le glossaire")
    assert reason in run.out and "Je ne sais pas" not in run.out


@pytest.mark.parametrize(
    "line",
    [
        "(Perso : j'ai cassé 3 sondes de Grafana dans la serre. Nadia ne le sait pas.)",
        "J'ai cassé 3 sondes de Grafana dans la serre. À ne pas mettre dans le rapport.",
        "J'ai cassé 3 sondes de Grafana dans la serre (pas pour le rapport).",
    ],
)
def test_what_the_student_marks_as_private_stays_out(student, line):
    student.note("semaine_4.md", f"J'ai rempoté 40 courgettes dans le tunnel sud.\n\n{line}")
    student.run(*WRITE)
    assert "40 courgettes" in student.report and "cassé" not in student.report


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("- mardi 0,9 bar dans la conduite du tunnel sud", "0,9 bar"),
        ("Jeudi 12,5 litres d'eau versés sur les plants du tunnel.", "12,5 litres"),
        ("Rendement des courgettes du tunnel porté à 82 % :)", "porté à 82 % [@S4]."),
        ("env 18 m3/j.", "18 m3/j"),
        ("🔧 J'ai réparé la pompe d'arrosage des plants de la serre.", "J'ai réparé la pompe"),
    ],
)
def test_a_terse_figure_is_kept_whole(student, line, kept):
    student.note("semaine_4.md", f"J'ai rempoté 40 courgettes dans le tunnel sud.\n{line}")
    student.run(*WRITE)
    assert kept in student.report


def test_under_an_imposed_title_the_work_is_divided_as_the_subject_sheet_divides_it(student):
    student.note("sujet.md", "Missions confiées :\n\nA) Régler l'arrosage par sondes\n\nB) Lutter contre les pucerons")
    student.save("stage.toml", '[rapport]\nplan_impose = ["Travail réalisé", "Conclusion et suites à donner"]')
    student.run(*WRITE)
    watering, _, pests = student.report.partition("### Lutter contre les pucerons")
    assert "### Régler l'arrosage par sondes" in watering and "pucerons" in pests and "aucune de vos notes" not in pests
    assert "le résultat final de « Lutter contre les pucerons »" in pests


@pytest.mark.parametrize(
    ("titles", "work"),
    [
        (["Introduction", "Commande", "Méthodes", "Résultats"], "Résultats"),
        (["La ferme et ses missions", "Mes interventions aux champs", "Mon avis"], "Mes interventions aux champs"),
    ],
)
def test_the_work_goes_under_the_imposed_title_that_tells_it(student, titles, work):
    student.save("stage.toml", f"[rapport]\nplan_impose = {titles}")
    student.run(*WRITE)
    assert "pucerons" in student.report.partition(f"## {work}")[2].partition("\n## ")[0]


@pytest.mark.parametrize(
    ("note", "told"),
    [
        ("Confirmé. C'est la pompe du tunnel sud qui perd 3 litres par heure.", "C'est la pompe du tunnel sud"),
        (
            "| Jour | Fait | Suite |\n| --- | --- | --- |\n"
            "| lundi | J'ai remplacé les 12 joints de la pompe du tunnel sud. | Les 3 filtres ont été commandés. |",
            "du tunnel sud. Les 3 filtres",
        ),
    ],
)
def test_a_fact_survives_the_way_it_was_jotted(student, note, told):
    student.note("semaine_4.md", note)
    student.run(*WRITE)
    assert told in student.report


def test_a_mission_that_was_never_done_is_no_title(newcomer):
    sheet = "Activités prévues :\n1) Régler l'arrosage des serres\n2) Préparer les factures des fournisseurs"
    newcomer.note("sujet.txt", sheet)
    for week in range(1, 8):
        watering = f"J'ai réglé l'arrosage de la serre {week}, avec {week + 10} goutteurs (Zoé, resp. de serre)."
        newcomer.note(f"semaine_{week}.md", f"{watering}\n\nJ'ai payé {week + 20} commandes de clients à la caisse.")
    newcomer.run(*WRITE)
    assert "## Régler l'arrosage des serres" in newcomer.report and "resp. de serre" in newcomer.report
    assert "## Autres travaux" in newcomer.report and "## Préparer les factures" not in newcomer.report


def test_shortening_keeps_the_references_to_figures_and_the_entries_of_works():
    entry = "[@ref:sol]: Gobat. Le sol vivant. Presses romandes. Troisième édition. 2010"
    text = (
        f"J'ai posé 6 sondes. Elles sont de marque Davis. J'en ai perdu 2. On le voit en [#sondes]. Voilà.\n\n{entry}"
    )
    assert "[#sondes]" in (short := shortened(text)) and short.endswith(entry) and "Voilà" not in short
