"""The import as a whole: files that LibreOffice 7.4 saved from the export of `word.REPORT`, merges, and bad files."""

import io
import shutil
import zipfile

import docx
import pytest

from AgentReact.publish.docx.xml import element
from AgentReact.report.plan.sections import Section, read_plan, write_plan
from tests.publish.back.word import REPORT, Word, picture, with_an_export
from tests.student import NOTES, ROOT, Student

SAVED = ROOT / "tests/fixtures/libreoffice"
COMMENTS = [
    {"part": "1.1", "quote": "Les courbes confirment", "text": "Quelles courbes ?", "author": "Nadia Roux"},
    {
        "part": "2",
        "quote": "trop cher pour la serre",
        "text": "Combien coûtait-il ?\nRéponse de Paul Vidal : Le devis est dans vos notes.",
        "author": "Nadia Roux",
    },
]


@pytest.fixture
def student(tmp_path):
    """It also has the very export that LibreOffice was given, whose computed parts may differ from today's."""
    student = with_an_export(tmp_path / "stage")
    shutil.copytree(SAVED / "exports", student.workspace.data / "exports", dirs_exist_ok=True)
    return student


def changed(*replacements, text=REPORT):
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return text


def test_saved_by_libreoffice_and_not_edited(student):
    run = student.run("import", str(SAVED / "unedited.docx"), "--json")
    assert run.json == {"changes": 0, "comments": []} and student.report == REPORT and "Non repris" not in run.err


def test_edited_in_libreoffice_then_undone(student):
    before = (SAVED / "edited.docx").read_bytes()
    run = student.run("import", str(SAVED / "edited.docx"), answers=["o"])
    assert student.report == changed(
        ("installé six", "posé sept"),
        ("estimé", "prévu"),
        ("Le matériel", "Les équipements"),
        ("notice).\n", "notice).\n- une pompe.\n"),
        ("tutrice.", "tutrice[^2]."),
        ("de tomates [@S1].\n", "de tomates [@S1].\n\n[^2]: Depuis 2019.\n\nElle dirige trois personnes.\n"),
        ("> Une attaque de pucerons a touché les poivrons [@S3].\n\n", ""),
    )
    assert "couleur" in run.err and (SAVED / "edited.docx").read_bytes() == before
    student.run(answers=["/undo"])
    assert student.report == REPORT


@pytest.mark.parametrize(("answers", "status"), [(["n"], 0), ([""], 3), ([], 3)])
def test_nothing_comes_in_without_approval(student, answers, status):
    assert student.run("import", str(SAVED / "edited.docx"), answers=answers).status == status
    assert student.report == REPORT


@pytest.mark.parametrize(
    ("answers", "replacements"),
    [
        (["n", "n"], []),
        (["n", "o"], [("estimé", "prévu"), ("tunnel nord abrite", "**tunnel nord abrite**")]),
        (["u", "n", "o", "n", "n"], [("installé six", "posé sept")]),
        (["u", "o", "n", "n", "n"], [("de tomates [@S1].\n", "de tomates [@S1].\n\nElle dirige trois personnes.\n")]),
    ],
)
def test_tracked_changes_by_author_or_one_by_one(student, answers, replacements):
    run = student.run("import", str(SAVED / "reviewed.docx"), "--json", answers=answers)
    assert student.report == changed(*replacements)
    assert run.json == {"changes": len(replacements), "comments": COMMENTS}
    assert "Nadia Roux : 3" in run.err and "Paul Vidal : 2" in run.err and "[-installé six-]{+posé sept+}" in run.err


def test_the_same_file_twice(student):
    student.run("import", str(SAVED / "reviewed.docx"), answers=["o", "n"])
    report, copy = student.report, shutil.copy(SAVED / "reviewed.docx", student.root)
    assert student.run("import", copy, "--yes", "--json").json["changes"] == 0
    assert student.report == report and student.run("status").out.count("[ ] Commentaire") == 2
    student.run(answers=["/undo"])
    assert student.report == REPORT and "Commentaire" not in student.run("status").out


def test_annotations_of_a_pdf(student):
    comments = student.run("import", str(SAVED / "annotated.pdf"), "--json").json["comments"]
    assert [(one["part"], one["author"], one["text"]) for one in comments] == [
        ("1.1", "Nadia Roux", "Quelles courbes ?"),
        ("2", "Nadia Roux", "Combien coûtait-il ?"),
        ("2", "Paul Vidal", "Le devis est dans vos notes."),
    ]
    assert "Les courbes confirment" in comments[0]["quote"]


def test_a_tracked_move_is_one_decision(student):
    word = Word(student)
    moved, arrived = word.find("Il comprend")._p, word.add_after("Le rendement réel", "Il comprend\u00a0:")._p
    for paragraph, name in ((moved, "moveFrom"), (arrived, "moveTo")):
        paragraph.append(element(name, *paragraph.r_lst, id=1, author="Nadia"))
        paragraph.pPr.append(element("rPr", element(name, id=2, author="Nadia")))
    assert "Nadia : 1" in word.imported("n").out and student.report == REPORT
    word.imported("o", name="autre.docx")
    assert student.report == changed(("Il comprend :\n\n", ""), ("71 % [@S3].\n", "71 % [@S3].\n\nIl comprend :\n"))


def test_two_tutors_and_the_student_edit_one_version(student):
    one = Word(student).track("installé six", "posé sept", "Nadia").comment("Verdana", "Sa taille ?")
    other = Word(student).track("Les courbes", "Les relevés", "Paul").comment("Netafim", "Son prix ?", "Paul")
    student.save("rapport/rapport.md", changed(("Il comprend", "Il réunit")))
    student.run("export")
    one.imported(name="nadia.docx")
    other.imported(name="paul.docx")
    edits = [("Il comprend", "Il réunit"), ("installé six", "posé sept"), ("Les courbes", "Les relevés")]
    assert student.report == changed(*edits) and student.run("status").out.count("[ ] Commentaire") == 2


@pytest.mark.parametrize(("answers", "kept"), [(["1"], "huit sondes d'h"), (["2", "o"], "sept sondes d'h")])
def test_a_conflict_shows_both_versions(student, answers, kept):
    student.save("rapport/rapport.md", changed(("six sondes d'h", "huit sondes d'h")))
    word = Word(student).type_over("installé six", "installé sept")
    assert "sans --yes" in word.imported().err and "huit sondes" in student.report
    run = word.imported(*answers)
    assert "huit sondes" in run.out and "sept sondes" in run.out
    assert student.report == changed(("six sondes d'h", kept))


def test_the_plan_follows_a_renamed_part(student):
    write_plan(student.workspace, plan := [Section(title="Choisir un programmateur", weeks=(2,))])
    Word(student).type_over("Choisir un", "Acheter un").imported()
    assert [(one.title, one.weeks) for one in read_plan(student.workspace)] == [("Acheter un programmateur", (2,))]
    student.run(answers=["/undo"])
    assert read_plan(student.workspace) == plan


def test_an_edited_export_is_noticed(student):
    assert "rapport import" not in student.run("status").text
    Word(student).type_over("installé six", "posé sept").save("rapport/rapport.docx")
    assert "rapport import" in student.run("status").text and "rapport import" in student.run().text
    assert "rapport import rapport/rapport.modifie-1.docx" in student.run("export").text
    student.run(answers=["/importer 'rapport.modifie-1.docx'", "o"])
    assert student.report == changed(("installé six", "posé sept"))


def test_an_export_that_was_not_kept(student):
    shutil.rmtree(student.workspace.data / "exports")
    assert "n'a pas été gardé" in Word(student).type_over("installé six", "posé sept").imported().err
    assert student.report == changed(("installé six", "posé sept"))


@pytest.mark.parametrize("has_styles", [True, False])
def test_a_report_begun_in_word(tmp_path, has_styles):
    student, file = Student(tmp_path, NOTES), docx.Document()
    long = "Verdana cultive des tomates et des poivrons sous serre depuis dix ans, près de Nantes."
    file.add_paragraph("Rapport de stage de Léa Martin")
    for title, text in (("Sommaire", "Introduction 3"), ("Introduction", long), ("1. Les sondes", "Elles sont six.")):
        heading = file.add_heading(title) if has_styles else file.add_paragraph()
        if not has_styles:
            heading.add_run(title).bold = True
        file.add_paragraph(text)
    file.add_paragraph("une au nord", "List Bullet")
    file.add_picture(io.BytesIO(picture("red")))
    file.save(path := str(tmp_path / "debut.docx"))
    assert student.run("import", path).status == 0
    report = student.report
    assert f"## Introduction\n\n{long}\n\n## 1. Les sondes\n\nElles sont six.\n\n- une au nord\n\n![](images/" in report
    assert "<!-- Rapport de stage de Léa Martin" in report and "## Sommaire" not in report
    assert student.run("export").status == 0


def test_a_foreign_file_replaces_nothing_without_approval(student):
    file = docx.Document()
    file.add_paragraph("Une lettre qui parle de tout autre chose.")
    file.save(path := str(student.root / "lettre.docx"))
    assert "remplacer tout" in student.run("import", path, answers=["n"]).out and student.report == REPORT


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive, archive.open("a", "w") as member:
        for _ in range(301):
            member.write(bytes(2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.docx", lambda: (SAVED / "edited.docx").read_bytes()[:9000], "abîmé"),
        ("a.docx", lambda: b"", "abîmé"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "mot de passe"),
        ("a.docx", bomb, "trop gros"),
        ("a.pdf", lambda: b"%PDF-1.7 coupe", "abîmé"),
        ("a.odt", lambda: b"PK", "format .docx"),
        ("a.docx", None, "n'existe pas"),
    ],
)
def test_a_bad_file_changes_nothing(student, name, content, told):
    if content:
        student.save(name, content())
    run = student.run("import", str(student.root / name), "--yes")
    assert run.status == 1 and told in run.err and student.report == REPORT


def test_two_sides_add_a_note_under_one_label(student):
    word = Word(student).with_a_note("ma tutrice", "Depuis 2019.")
    student.save("rapport/rapport.md", changed(("Il comprend :", "Il comprend[^2] :\n\n[^2]: En mars.")))
    word.imported()
    assert "tutrice[^3]." in student.report and "[^3]: Depuis 2019." in student.report
    assert "[^2]: En mars." in student.report


def test_a_sentence_moved_on_one_side_and_edited_on_the_other(student):
    word = Word(student).type_over(" Les courbes confirment le rendement.", "")
    word.add_after("Le rendement réel", "Les courbes confirment le rendement.")
    student.save("rapport/rapport.md", changed(("confirment le rendement", "confirment bien le rendement")))
    assert "Conflit" not in word.imported().out and student.report.count("Les courbes") == 1
    assert "71 % [@S3].\n\nLes courbes confirment bien le rendement [@S3]." in student.report


def test_what_we_added_to_a_part_follows_it(student):
    student.save("rapport/rapport.md", changed(("de tomates [@S1].\n", "de tomates [@S1].\n\nElle est chauffée.\n")))
    word = Word(student).move("Je suis accueillie", after="Une attaque").move("Introduction", after="Une attaque")
    word.imported()
    assert "[@S3].\n\n## Introduction\n\nJe suis" in student.report
    assert "Elle est chauffée.\n\n## Conclusion" in student.report


def test_what_we_added_to_a_part_that_they_deleted(student):
    student.save("rapport/rapport.md", changed(("de tomates [@S1].\n", "de tomates [@S1].\n\nElle est chauffée.\n")))
    run = Word(student).delete("Je suis accueillie").delete("Introduction").imported()
    assert "Conflit" in run.out and "## Introduction\n\nElle est chauffée.\n\n## Mesurer" in student.report


def test_a_file_goes_on_from_its_last_import(student):
    word = Word(student)
    added = word.add_after("Le rendement réel", "Voici un paragraphe neuf sur la serre.")
    word.imported()
    added.text = "Voici un paragraphe tout nouveau sur la serre."
    word.imported(name="retour (1).docx")
    assert student.report.count("Voici un paragraphe") == 1 and "tout nouveau" in student.report
    word.delete("Voici un paragraphe").imported(name="retour (1).docx")
    assert student.report == REPORT
