"""Journals as applications and schools shape them, and the slips that people make in them."""

import pytest
import typst
from PIL import Image

from tests.rag.test_git import KARIM, LEA, no_settings_of_this_machine, repository  # noqa: F401
from tests.rag.test_scans import file_of, picture

WORK = ["Semis.", "Taille.", "Greffe.", "Récolte.", "Tri."]


def weeks_of(student, *texts):
    weeks = student.notes.journal.weeks
    return [next((number for number, week in weeks.items() if text in week.text), None) for text in texts]


def journal_of(student, titles, shape="## {}\n\n{}\n\n"):
    student.note("journal.md", "".join(map(shape.format, titles, WORK)))
    return weeks_of(student, *WORK[: len(titles)])


def doubts(student):
    return " ".join(doubt.message for doubt in student.notes.journal.doubts)


@pytest.mark.parametrize(
    ("titles", "meant"),
    [
        (["01/04/2025", "08/04/2025", "09/03/2025", "10/04/2025", "15/04/2025"], "09/04/2025"),
        (["01/04/2025", "08/04/2025", "09/05/2025", "10/04/2025", "15/04/2025"], "09/04/2025"),
        (["01/04/2025", "08/04/2025", "04/09/2025", "10/04/2025", "15/04/2025"], "09/04/2025"),
        (["01/04/2025", "08/04/2025", "09/04/2025", "10/04/2025", "15/03/2025"], "15/04/2025"),
    ],
)
def test_a_slip_is_mended_and_shown(newcomer, titles, meant):
    assert journal_of(newcomer, titles) == [1, 2, 2, 2, 3]
    assert meant in doubts(newcomer)


@pytest.mark.parametrize(("first", "weeks"), [("lundi 7 mars 2025", [1, 1, 2]), ("7 mars 2025", [1, 6, 7])])
def test_a_first_date_that_is_a_month_early_is_mended_by_its_weekday_or_else_shown(newcomer, first, weeks):
    assert journal_of(newcomer, [first, "8 avril 2025", "14 avril 2025", "15 avril 2025"])[:3] == weeks
    assert first in doubts(newcomer)


def test_a_dated_line_that_is_not_believed_is_shown_if_its_week_is_empty(newcomer):
    newcomer.note(
        "journal.md", "# 01/04/2025\nSemis.\n# 22/04/2025\nTaille.\n10/04/2025 à 9 h, greffe.\n# 29/04/2025\nTri."
    )
    assert "10/04/2025" in doubts(newcomer)


def test_a_title_left_from_the_week_before_yields_to_the_files_name(newcomer):
    newcomer.note("semaine 8.md", "# Semaine 8 (14 au 18 avril)\n## Mardi 15 avril\nSemis.")
    newcomer.note("semaine 9.md", "# Semaine 8 (21 au 25 avril)\n## Mardi 22 avril\nTaille.")
    assert weeks_of(newcomer, "Semis", "Taille") == [8, 9]


def test_a_day_told_on_one_line_does_not_hide_the_next(newcomer):
    newcomer.note("journal.txt", "01.04.2025\nSemis.\n08.04.2025\nTri.\n15.04.2025 : Taille.\n22.04.2025\nGreffe.")
    assert weeks_of(newcomer, "Taille", "Greffe") == [3, 4]


def test_a_tidy_journal_raises_no_doubt(newcomer):
    assert journal_of(newcomer, ["01/04/2025", "08/04/2025", "29/04/2025", "30/04/2025"]) == [1, 2, 5, 5]
    assert not doubts(newcomer)


@pytest.mark.parametrize("shape", ["# {1}\n\n**Date :** {0}\n\nRien.\n\n", "{1}\n{0}\n09:12\nRien de plus.\n\n"])
def test_a_title_above_its_date_goes_with_it(newcomer, shape):
    days, titles = ["15 avril 2025", "22 avril 2025", "29 avril 2025"], ["Les semis", "La taille", "La greffe"]
    newcomer.note("journal.md", "".join(map(shape.format, days, titles)))
    assert weeks_of(newcomer, *titles) == [1, 2, 3]


@pytest.mark.parametrize(
    ("titles", "weeks"),
    [
        (
            ["Semaine 1 (16/09/2024)", "Semaine 2 (23/09/2024)", "Semaine 1 (14/10/2024)", "Semaine 2 (21/10/2024)"],
            [1, 2, 5, 6],
        ),
        (["S50 (09/12/2024)", "S51 (16/12/2024)", "S02 (06/01/2025)", "S03 (13/01/2025)"], [50, 51, 54, 55]),
        (["Semaine 51", "Semaine 52", "Semaine 1", "Semaine 2"], [51, 52, 53, 54]),
        (
            ["lundi 16 septembre", "lundi 2 décembre", "lundi 10 mars", "lundi 2 juin", "lundi 25 août"],
            [1, 12, 26, 38, 50],
        ),
    ],
)
def test_work_study_has_gaps_restarts_and_a_new_year(newcomer, titles, weeks):
    assert journal_of(newcomer, titles) == weeks


@pytest.mark.parametrize("name", ["config_bucket_S3.md", "Projet tutoré S6.md"])
def test_a_lone_short_label_among_words_is_no_week(newcomer, name):
    newcomer.note(name, "J'ai réglé les droits.")
    assert journal_of(newcomer, ["15/04/2025", "22/04/2025"]) == [1, 2]
    assert weeks_of(newcomer, "les droits") == [None]


def test_what_is_in_no_week_is_listed(newcomer):
    newcomer.note("journal.md", "Avant-propos.\n\n## 15/04/2025\nSemis.\n## 22/04/2025\nTaille.\n# Annexes\nUn plan.")
    outside = newcomer.run("weeks", "--json").json["outside"]
    assert [one["text"] for one in outside] == ["Avant-propos.", "# Annexes\nUn plan."]


def test_a_vault_is_read_without_its_furniture(newcomer):
    front = "---\ntags:\n  - daily\nmodified: 2025-06-02\ntuteur: Nadia\n---\n<< [[2025-04-13]] | [[2025-04-15]] >>\n"
    newcomer.note("Daily/2025-04-14.md", f"{front}Semis avec [[Nadia Roux|Nadia]] dans la [[serre]].")
    block = "- DONE Taille\n  collapsed:: true\n  :LOGBOOK:\n  CLOCK: [2025-04-22 Tue 09:00:00]\n  :END:"
    newcomer.note("journals/2025_04_22.md", block)
    newcomer.note("logseq/bak/journals/2025_04_22/2025-05-19T08_12_44.md", "- TODO Taille")
    texts = [week.text.split() for week in newcomer.notes.journal.weeks.values()]
    assert [" ".join(text) for text in texts] == ["tuteur: Nadia Semis avec Nadia dans la serre.", "- DONE Taille"]
    assert not doubts(newcomer)


def test_a_notion_page_is_dated_by_its_property(newcomer):
    for title, day in {"Les semis": "April 15", "La taille": "April 22", "La greffe": "May 6"}.items():
        properties = f"Created: June 2, 2025 9:12 AM\nDate: {day}, 2025\nLast edited time: June 9, 2025 9:12 AM"
        newcomer.note(f"Journal/{title} {'20250101' * 4}.md", f"# {title}\n\n{properties}\n\nJ'ai fini {title}.")
    assert weeks_of(newcomer, "Les semis", "La taille", "fini La greffe") == [1, 2, 4]


def test_a_onenote_page_is_read(newcomer):
    page = "<html><body><p>Semaine 2</p><p>Taille des p=C3=AAchers.</p></body></html>"
    headers = 'Content-Type: text/html; charset="utf-8"\nContent-Transfer-Encoding: quoted-printable'
    newcomer.note("carnet.mht", f"MIME-Version: 1.0\n{headers}\n\n{page}")
    assert weeks_of(newcomer, "pêchers") == [2]


def test_forms_that_look_alike_are_all_read(newcomer):
    form = "Semaine {}\n\n" + "Accueil des enfants, repas, sieste et rangement de la salle. " * 6 + "Atelier : {}."
    for number, work in enumerate(["peinture", "marché", "peinture"], 1):
        newcomer.note(f"fiche ({'abc'[number - 1]}).pdf", typst.compile(form.format(number, work).encode()))
    assert list(newcomer.notes.journal.weeks) == [1, 2, 3]


def test_every_page_of_a_tiff_is_read_and_facing_pages_one_after_the_other(newcomer):
    text = "Semaine {}\n\nJ'ai rempoté {} dans le tunnel sud, puis réglé le goutte-à-goutte de toute la serre."
    left, right, last = (
        picture(text.format(*one), "9cm, height: 7cm") for one in enumerate(["des choux", "des fèves", "des radis"], 1)
    )
    spread = Image.new("RGB", (2 * left.width, left.height))
    spread.paste(left)
    spread.paste(right, (left.width, 0))
    newcomer.note("carnet.tif", file_of(spread, "tiff", save_all=True, append_images=[last]))
    newcomer.run("index")
    assert weeks_of(newcomer, "choux", "fèves", "radis") == [1, 2, 3]


def test_a_mailmap_a_worktree_and_a_submodule(student):
    student.save("stage.toml", '[stage]\netudiant = "Léa Martin"')
    root = student.workspace.notes / "collecteur"
    repository(
        root, [(LEA, "2025-03-04", "Lit les sondes"), ("zorro <z@maison.example>", "2025-03-11", "Alerte de gel")]
    )
    (root / ".mailmap").write_text(f"{LEA} <z@maison.example>\n", encoding="utf-8")
    repository(
        root / "lib/pilote", [(KARIM, "2025-03-17", "Migre vers Kafka"), (LEA, "2025-03-18", "Corrige le pilote série")]
    )
    (root / ".gitmodules").write_text('[submodule "pilote"]\npath = lib/pilote\nurl = ../pilote\n')
    (root / ".git/worktrees/essai").mkdir(parents=True)
    (root / ".git/worktrees/essai/commondir").write_text("../..\n")
    (root / ".git/worktrees/essai/HEAD").write_text("ref: refs/heads/travail\n")
    student.note("essai/.git", f"gitdir: {root / '.git/worktrees/essai'}\n")
    assert weeks_of(student, "Lit les sondes", "Alerte de gel", "pilote série", "Kafka") == [1, 2, 3, None]
    assert student.notes.journal.weeks[1].text.count("Lit les sondes") == 1 and not student.notes.journal.skipped


def test_no_habit_makes_weeks_of_what_came_before_the_stated_start(newcomer):
    newcomer.save("stage.toml", "[stage]\ndebut = 2025-04-21")
    days = [
        "mardi 8 avril 2025",
        "mardi 15 avril 2025",
        "lundi 21 avril 2025",
        "mardi 22 avril 2025",
        "lundi 28 avril 2025",
    ]
    assert journal_of(newcomer, days) == [None, None, 1, 1, 2]
