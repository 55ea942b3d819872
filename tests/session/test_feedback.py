"""For the student who writes it themselves."""

import json
import zipfile

import docx
import pytest

from AgentReact.report.plan.sections import read_plan
from AgentReact.report.store import ReportStore
from tests.publish.reading import pdf_pages
from tests.servers import call, write
from tests.student import PESTS, SENSORS, TIMERS

PARAGRAPHS = [
    "Verdana est installée à Grenoble depuis dix ans, et vend à Biocoop.",
    "Dès le début, j'ai installé huit sondes d'humidité et je les ai reliées à Grafana.",
    "Figure 1 : La serre",
    "Le stage s'est bien passé.",
]
REMARKS = [
    {"kind": "grille", "passage": "s'est bien passé", "remark": "Mesurez vos résultats face aux objectifs."},
    {"kind": "notes", "passage": "Le stage", "remark": "Racontez l'attaque.", "source": "lâché des coccinelles"},
    {"kind": "notes", "passage": "Le stage", "remark": "Racontez l'incendie.", "source": "la serre a brûlé"},
]


def own_file(student, paragraphs=PARAGRAPHS):
    file = docx.Document()
    file.add_heading("Introduction", 1)
    for text in paragraphs:
        file.add_paragraph(text).runs[0].italic = True
    file.save(path := student.root / "mon rapport.docx")
    return str(path)


def test_what_the_notes_merely_lack_is_no_finding_in_a_persons_text(student):
    found = student.run("check", own_file(student), "--json").json
    assert [finding["message"] for finding in found["findings"]] == ["« huit » : la source dit « six »."]
    assert not found["doubts"] and found["unknown_names"] == ["Grenoble", "Biocoop"]


def test_a_models_part_stays_held_to_its_citations(student, chat):
    chat.script(write("Un", SENSORS))
    student.ask("o")
    student.save(
        "rapport/rapport.md", f"{student.report}\nJ'ai aussi vendu des plants à Biocoop.\n\n## Deux\n\n{PARAGRAPHS[0]}"
    )
    assert [finding["subject"] for finding in student.run("check", "--json").json["findings"]] == ["Biocoop"]


def test_with_no_model_it_gives_what_code_is_sure_of(student):
    student.note(
        "semaine_4.md",
        "# Semaine 4\n\n" + "J'ai greffé, ligaturé, mastiqué, étiqueté et paillé les pommiers du verger.\n" * 2,
    )
    remarks = student.run("feedback", own_file(student), "--json").json["remarks"]
    assert [(remark["kind"], remark["week"]) for remark in remarks] == [
        ("contradiction", 1),
        ("notes", 4),
        ("forme", None),
    ]


def test_remarks_are_verified_and_come_back_as_comments_in_the_students_own_file(student, chat):
    chat.script(json.dumps({"remarks": REMARKS}), role="feedback")
    path = own_file(student)
    found = student.run("feedback", path, "--json").json
    assert [remark["kind"] for remark in found["remarks"]] == ["grille", "notes", "contradiction"]
    assert found["remarks"][1]["week"] == 3 and len(chat.requests) == 2
    before, after = docx.Document(path), docx.Document(found["file"])
    assert [one.text for one in after.paragraphs] == [one.text for one in before.paragraphs]
    assert all(run.italic for one in after.paragraphs[1:] for run in one.runs if run.text)
    assert "Semaine 3 : « lâché des coccinelles »" in list(after.comments)[1].text
    start = after.element.body.xpath('.//w:commentRangeStart[@w:id="0"]')[0]
    assert start.getnext().text == "s'est bien passé"
    with zipfile.ZipFile(path) as original, zipfile.ZipFile(found["file"]) as copy:
        assert copy.read("word/styles.xml") == original.read("word/styles.xml")


def test_a_second_reading_says_what_was_mended_and_repeats_nothing(student, chat):
    later = {"kind": "jury", "passage": "Verdana", "remark": "Qui sont ses concurrents ?"}
    chat.script(json.dumps({"remarks": REMARKS}), json.dumps({"mended": [2], "remarks": [later]}), role="feedback")
    first, same = (student.run("feedback", own_file(student), "--json").json for _ in range(2))
    assert first == same and len(chat.of("feedback")) == 1
    second = student.run(
        "feedback", own_file(student, [one.replace("huit", "six") for one in PARAGRAPHS]), "--json"
    ).json
    assert [remark["remark"] for remark in second["remarks"]] == [later["remark"]]
    assert [remark["kind"] for remark in second["mended"]] == ["notes", "contradiction"]
    assert [remark["kind"] for remark in second["still_open"]] == ["grille"]


@pytest.fixture
def author(student):
    student.save("stage.toml", '[rapport]\nredaction = "étudiant"\nplan_impose = ["Introduction", "Missions"]')
    return student


def test_no_sentence_of_a_model_enters_the_report_or_the_slides(author, chat):
    chat.defaults |= dict.fromkeys(
        ("sections", "slides"), f"## Missions\n\n{SENSORS}\n\n## Deux\n\n{TIMERS}\n\n## Trois\n\n{PESTS}"
    )
    chat.defaults["agent"] = write("Missions", SENSORS)
    chat.defaults["order"] = json.dumps(
        {"action": "edit", "edits": [{"part": "Missions", "old": "Mes", "new": "Six sondes"}]}
    )
    assert "C'est vous qui écrivez" in author.ask(flags=["--yes"]).out and author.report == ""
    author.save("rapport/rapport.md", own := "## Missions\n\nMes mots à moi.\n")
    for message in ("Améliore le style.", "Développe la partie 1.", "Ajoute la semaine 2.", "Prépare ma soutenance."):
        author.run("--yes", "--prompt", message)
    assert author.report == own and "sondes" not in author.read("rapport/soutenance.md")
    assert chat.of("jury") and not chat.of("agent") + chat.of("sections") + chat.of("slides")


def test_a_part_is_written_beside_its_notes_and_declared_as_the_students(author):
    author.ask(flags=["--yes"])
    code = "text = path.read_text('utf-8'); assert 'coccinelles' in text\n"
    code += "path.write_text(text.replace('\\n', '\\n\\nMes mots.', 1), 'utf-8')"
    author.run("--prompt", "/ecrire missions", EDITOR=author.editor(code))
    assert author.report == "## Missions\n\nMes mots.\n"
    author.run("export")
    assert "n'a rédigé aucune de ses parties" in " ".join(" ".join(pdf_pages(author)).replace("’", "'").split())


def test_a_rule_on_ai_is_shown_with_its_sentence(student):
    rule = "L'usage de ChatGPT pour rédiger est interdit."
    student.note("consignes.txt", f"Le rapport fera 20 pages. {rule}")
    assert rule in student.run("rules", answers=["o"]).out and student.notes.stage.student_writes


def test_a_part_is_unread_until_it_is_read_whatever_passage_is_approved(student, chat):
    chat.script(
        write("Un", f"{SENSORS}\n\n{PESTS}"),
        "Fini.",
        "Fini.",
        call("edit_part", title="Un", old="a touché", new="a abîmé"),
    )
    student.ask(flags=["--yes"])
    student.inquire("o")
    store = ReportStore(student.workspace)
    assert "abîmé" in student.report and store.origins()["Un"].approval == "unread"
    student.run("--prompt", "/lire Un")
    assert store.origins()["Un"].approval == "approved"


def test_the_students_own_note_on_the_writing_is_never_dropped(student):
    student.save("stage.toml", "[export]\ndeclaration = false")
    student.save("rapport/rapport.md", f"## Un\n\n{SENSORS}\n\n## Note sur la rédaction\n\nTout est de ma main.")
    student.run("export")
    assert "Tout est de ma main" in (text := " ".join(pdf_pages(student))) and "logiciel" not in text


def test_the_passwords_of_a_draft_do_not_reach_the_model(student, chat):
    file = docx.Document(own_file(student, ['Le réseau a psk="Tomate2012".']))
    rows = [("Compte", "Password (en clair)"), ("admin", "soleil")]
    for row, texts in zip(file.add_table(2, 2).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    file.save(path := student.root / "avec table.docx")
    student.run("feedback", str(path))
    assert "admin" in chat.seen() and "soleil" not in chat.seen() and "Tomate" not in chat.seen()


def test_a_remark_brings_no_sentence_to_copy(student, chat):
    own, written = PARAGRAPHS[0], "Ce stage m'a permis de fiabiliser durablement l'arrosage de toute la serre."
    remark = {"passage": "Le stage", "remark": f"Après « {own} », écrivez : « {written} »"}
    chat.script(json.dumps({"remarks": [remark]}), role="feedback")
    found = student.run("feedback", own_file(student), "--json").json["remarks"][0]["remark"]
    assert found == f"Après « {own} », écrivez : « … »"


@pytest.mark.parametrize(
    ("stage", "added"),
    [("", ["gantt"]), ("[export]\noutils = true", ["gantt", "outils"]), ('[rapport]\nredaction = "etudiant"', [])],
)
def test_what_code_guesses_is_not_added_unasked(student, stage, added):
    student.save("stage.toml", stage)
    assert [name for name, is_added in student.notes.stage.added_tables.items() if is_added] == added


def test_writing_alone_can_be_chosen_in_a_terminal(student):
    run = student.run(answers=["/redaction", "o", "fais le plan", "o", "exit"])
    assert student.notes.stage.student_writes and "[@S" not in student.report
    assert read_plan(student.workspace) and "/ecrire" in run.out.partition("Plan proposé")[2]
