"""The fixtures were written by the release of their format, and are never made again."""

import json
import zipfile

from RAG.workspace.paths import FORMAT_VERSION
from tests.publish.back.test_nothing_lost import annotate
from tests.student import PESTS, ROOT, SENSORS, TIMERS, Student


def unpacked(name, folder):
    with zipfile.ZipFile(ROOT / f"tests/fixtures/{name}.zip") as archive:
        archive.extractall(folder / "ancien")
    return Student(folder / "ancien")


def test_a_workspace_of_format_1_opens_whole(tmp_path, chat):
    """It was left at an approval, with a plan, one part written, a web source and a fact from the student."""
    student = unpacked("workspace_format_1", tmp_path)
    run = student.run(answers=["o", "/status", "/check", "/export", "/undo", "/undo"], **chat.settings)
    assert all(
        text in run.out
        for text in ("Ajouter « Ravageurs »", "[x] 2 Ravageurs", "[ ] Conclusion", "Aucun écart", "rapport.pdf")
    )
    assert (chat.of("preparation"), student.report) == ([], "")
    assert "Le hangar date de 1954." in chat.seen()
    assert student.run("search", "pucerons", "--json").json[0]["hits"][0]["week"] == 3


def test_format_1_resumes_in_the_middle_of_a_turn(tmp_path, chat):
    """The turn is a listing, a revision that waits, a call that came broken, and a new part."""
    student = unpacked("format_1_revision_waiting", tmp_path)
    before = student.report
    for _ in range(2):  # Looking at it changes nothing.
        run = student.run(**chat.settings)
        assert (run.status, student.report, chat.requests) == (3, before, [])
        assert "Réviser « 1 Structure de la base de données »" in run.out
    assert student.run(answers=["o", "o"], **chat.settings).status == 0
    assert f"{SENSORS} {TIMERS}" in student.report and PESTS in student.report
    assert ["illisibles" in result for result in chat.results(0)[-4:]] == [False, False, True, False]
    told = json.dumps(chat.of("agent")[0], ensure_ascii=False)
    assert all(kept in told for kept in ("ton sobre", "trop sec", "[ ] Relire (hors plan)", "[ ] Conclusion"))
    assert chat.of("preparation") == [] and "Résumé d'origine." in student.read("rapports_resumes/semaine_02.md")
    student.run(answers=["/undo"] * 4)
    assert (student.report, student.read(".rapport/version")) == ("", f"{FORMAT_VERSION}\n")


def test_format_1_resumes_at_an_approval_in_preparation(tmp_path, chat, web):
    student = unpacked("format_1_preparation_waiting", tmp_path)
    assert "Chercher sur Internet" in student.run(answers=["o"], **chat.settings, **web.settings).out
    assert (web.queries, len(chat.requests)) == (["Verdana"], 1)
    assert len(list(student.workspace.summaries.glob("semaine_*"))) == 3


def test_a_workspace_of_format_2_opens_whole(tmp_path, chat):
    """It has an export, a tutor's comment, an answer and an edited summary, and was left at an approval."""
    student = unpacked("workspace_format_2", tmp_path)
    opening = student.spawn("status")
    told = opening.out
    assert opening.err == ""
    assert "[ ] Commentaire 1 de Nadia Roux" in told and "a des retouches" not in told
    assert student.read(".rapport/version") == f"{FORMAT_VERSION}\n"
    run = student.run(answers=["o", "/export", "/export réponse"], **chat.settings)
    assert "Ajouter « Ravageurs »" in run.out and SENSORS in student.report and PESTS in student.report
    assert chat.of("preparation") == [] and "Rédige mon rapport" in chat.seen("agent")
    assert {path.name for path in student.root.glob("rapport/*")} == {
        "rapport.md",
        "rapport.docx",
        "rapport.pdf",
        "reponse.docx",
    }
    for week in (1, 2):
        student.note(f"semaine_{week}.md", student.read(f"documents_projet/semaine_{week}.md") + "\nIl a plu.\n")
    student.run(answers=["/undo", "/undo", "/undo"], **chat.settings)
    student.inquire(**chat.settings)
    assert [path.name for path in student.workspace.summaries.glob("*retouche*")] == ["semaine_02.retouche-1.md"]
    assert student.report == "" and "Le hangar date de 1954." in student.read("complements.md")


def test_a_pdf_annotated_under_format_2_is_not_taken_for_ours(tmp_path):
    student = unpacked("workspace_format_2", tmp_path)
    annotated = annotate(student.root / "rapport/rapport.pdf")
    student.run("export")
    assert (student.root / "rapport/rapport.modifie-1.pdf").read_bytes() == annotated


def test_only_the_entailment_models_rulings_are_dropped(tmp_path):
    student = unpacked("workspace_format_2", tmp_path)
    readers = ("entailment", "model", "student")
    rulings = {by: {"ruling": {"by": by, "standing": "supported", "faults": []}, "sources": ""} for by in readers}
    student.save(".rapport/verdicts.json", json.dumps(rulings))
    assert student.run("check").status == 0
    assert list(json.loads(student.read(".rapport/verdicts.json"))) == ["model", "student"]
