"""Whatever is exported, imported or undone, what a person typed stays in the report or in a file that is named."""

import io
import random
import shutil

import docx
import pypdfium2
import pytest
from pypdfium2 import raw

from AgentReact.report.slides import QUESTIONS_FILE
from tests.publish.back.word import REPORT, Word, with_an_export
from tests.servers import together, write
from tests.student import NOTES, PESTS, SENSORS, TIMERS, Student

FIRST, SECOND = "Première retouche faite dans Word.", "Seconde retouche faite dans Word."


@pytest.fixture
def exported(tmp_path):
    return with_an_export(tmp_path / "stage")


def annotate(path):
    document = pypdfium2.PdfDocument(path.read_bytes())
    raw.FPDFPage_CloseAnnot(raw.FPDFPage_CreateAnnot(document[0], raw.FPDF_ANNOT_INK))
    document.save(file := io.BytesIO())
    path.write_bytes(file.getvalue())
    return file.getvalue()


def edit(student, sentence, name="rapport/rapport.docx", after="Je suis accueillie"):
    word = Word(student)
    word.add_after(after, sentence)
    return word.save(name)


@pytest.mark.parametrize(("command", "name"), [(["export"], "rapport"), (["defence", "--yes"], "soutenance")])
def test_an_annotated_pdf_is_set_aside_and_named_until_it_goes(exported, command, name):
    exported.run(*command)
    assert ".pdf a des" not in exported.run("status").out
    annotated = annotate(exported.root / f"rapport/{name}.pdf")
    assert f"rapport/{name}.pdf a des" in exported.run("status").out
    aside = exported.root / f"rapport/{name}.modifie-1.pdf"
    assert aside.name in exported.run(*command).out and aside.read_bytes() == annotated
    assert all(aside.name in exported.run(again).out for again in ("status", "export"))
    aside.unlink()
    assert "modifie" not in exported.run("status").out


def test_with_word_open_neither_file_is_written(exported):
    before = (exported.root / "rapport/rapport.pdf").read_bytes()
    exported.save("rapport/rapport.md", f"{REPORT}\nUne phrase de plus.\n")
    exported.save("rapport/~$pport.docx", b"")
    assert "ouvert dans Word" in exported.run("export").err
    assert (exported.root / "rapport/rapport.pdf").read_bytes() == before


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_set_aside_and_the_next_one_both_come_in(exported, order):
    edit(exported, FIRST)
    exported.run("export")
    edit(exported, SECOND)
    for name in ["rapport/rapport.modifie-1.docx", "rapport/rapport.docx"][::order]:
        exported.run("import", str(exported.root / name), "--yes")
    assert FIRST in exported.report and SECOND in exported.report
    assert ".docx a des" not in exported.run("status").out


def test_two_downloads_both_come_in(exported):
    for sentence, name in ((FIRST, "rapport (1).docx"), (SECOND, "rapport (2).docx")):
        exported.run("import", edit(exported, sentence, name), "--yes")
    assert FIRST in exported.report and SECOND in exported.report


def test_one_chapter_changes_that_chapter_alone(exported):
    word = Word(exported).type_over("deux programmateurs", "trois programmateurs").delete("Le tableau 1")
    first, last = word.find("Choisir un programmateur")._p, word.find("Une attaque de pucerons")._p
    for node in [*first.itersiblings(preceding=True), *list(last.itersiblings())[:-1]]:
        node.getparent().remove(node)
    assert "n'a qu'une partie" in word.imported().err
    deleted = "Le tableau [#rendement] donne les chiffres, et la partie [#Les sondes] leur origine.\n\n"
    expected = REPORT.replace("deux programmateurs", "trois programmateurs").replace(deleted, "")
    assert exported.report == expected.replace("\nOn abandonne", " On abandonne")


def test_a_chapter_begun_in_word_is_added_under_yes(exported):
    file = docx.Document()
    file.add_heading("Les limaces")
    file.add_paragraph("Elles sortent la nuit, quand il a plu sur les salades.")
    file.save(path := exported.root / "chapitre.docx")
    exported.run("import", str(path), "--yes")
    added = "## Les limaces\n\nElles sortent la nuit, quand il a plu sur les salades.\n\n"
    assert exported.report == REPORT.replace("## Conclusion", f"{added}## Conclusion")


@pytest.mark.parametrize("fate", ["deleted", "damaged"])
def test_without_its_export_a_file_deletes_nothing(exported, fate):
    for kept in (exported.workspace.data / "exports").glob("*.docx"):
        kept.unlink() if fate == "deleted" else kept.write_bytes(kept.read_bytes()[:500])
    later = REPORT.replace("## Conclusion\n", "## Conclusion\n\nUn paragraphe écrit depuis.\n")
    later = later.replace("tomates [@S1].", "tomates [@S1]. Une phrase ajoutée ensuite.")
    exported.save("rapport/rapport.md", later)
    run = Word(exported).type_over("installé six", "posé sept").imported()
    assert run.status == 0 and "n'a pas été gardé" in run.err
    assert exported.report == later.replace("installé six", "posé sept")
    (copy,) = exported.root.glob("rapport/rapport.avant-import-*.md")
    assert copy.read_text(encoding="utf-8") == later and copy.name in exported.run("status").out


@pytest.mark.parametrize(
    "name",
    [
        "rapport/rapport (Copie en conflit de Léa 2025-09-14).md",
        "rapport/rapport-PC-DE-LEA.md",
        "rapport/rapport 2.md",
        "rapport/soutenance.sync-conflict-20250914.md",
        "complements (1).md",
    ],
)
def test_a_conflict_copy_is_named_while_it_has_more(exported, name):
    exported.save(name, "Trois heures de travail.\n")
    assert all(name in exported.run(command).out for command in ("status", "export"))
    for original in ("rapport/rapport.md", "rapport/soutenance.md", "complements.md"):
        exported.save(original, f"{REPORT}\nTrois heures de travail.\n")
    assert name not in exported.run("status").out


def test_a_conflict_copy_of_a_note_is_named(student):
    student.note("semaine_2-PC-DE-LEA.md", NOTES["semaine_2.md"].replace("62 %", "64 %"))
    assert "semaine_2-PC-DE-LEA.md semble une autre version de semaine_2.md" in student.run("status").err


def test_undo_names_what_it_undid_and_offers_the_rest(student, chat):
    chat.script(write("Accueil", SENSORS), "Fait.")
    student.ask(flags=["--yes"])
    chat.script(together(write("Sondes", SENSORS), write("Choix", TIMERS), write("Ravageurs", PESTS)))
    student.run("--yes", "--prompt", "Ajoute trois parties.")
    told = student.run(answers=["/undo"]).out
    assert "l'ajout de « Ravageurs »" in told and "même demande : 2" in told and "Choix" in student.report
    told = student.run(answers=["/undo tout"]).out
    assert "« Choix »" in told and "« Sondes »" in told
    assert [line for line in student.report.split("\n") if line.startswith("## ")] == ["## Accueil"]


def test_renumbering_covers_the_defence_and_can_be_done_again(tmp_path):
    student = Student(
        tmp_path, {f"{day}.md": text.partition("\n")[2] for day, text in zip(DAYS, NOTES.values(), strict=False)}
    )
    files = ["rapport/rapport.md", "rapport/soutenance.md", f"rapport/{QUESTIONS_FILE}"]
    for name in files:
        student.save(name, f"# Titre\n\n## Sondes\n\n{SENSORS}\n")
    student.run("status")
    student.note("2025-02-25.md", "J'ai visité la serre avant de commencer, et signé la convention.")
    for typed, week in (("/renumeroter", "S2"), ("/undo", "S1"), ("/renumeroter", "S2")):
        student.run(answers=[typed])
        assert [f"[@{week}]" in student.read(name) for name in files] == [True] * 3


DAYS = ["2025-03-04", "2025-03-11", "2025-03-18"]
ANCHORS = ["Je suis accueillie", "J'ai comparé deux", "Le rendement réel"]
SHORT_REPORT = f"""# Rapport de stage

## Introduction

Je suis accueillie chez Verdana par Nadia Roux, ma tutrice [@S1].

## Choisir

{TIMERS}

## Conclusion

Le rendement réel des tomates est de 71 % [@S3].
"""


class History:
    """A student who only ever adds sentences, in every place where one can be typed."""

    def __init__(self, student, seed):
        self.student, self.random, self.typed = student, random.Random(seed), []

    def _sentence(self):
        self.typed.append(f"Remarque numéro {len(self.typed)} tapée à la main.")
        return self.typed[-1]

    def type_in_markdown(self):
        paragraphs = self.student.report.rstrip().split("\n\n")
        paragraphs.insert(self.random.randrange(2, len(paragraphs) + 1), self._sentence())
        self.student.save("rapport/rapport.md", "\n\n".join(paragraphs) + "\n")

    def type_in_word(self):
        edit(self.student, self._sentence(), after=self.random.choice(ANCHORS))

    def receive_a_copy(self):
        edit(self.student, self._sentence(), f"rapport/rapport ({len(self.typed)}).docx", self.random.choice(ANCHORS))

    def export(self):
        assert self.student.run("export").status == 0

    def import_a_file(self):
        path = self.random.choice(sorted(self.student.root.glob("rapport/*.docx")))
        assert self.student.run("import", str(path), "--yes").status == 0

    def undo(self):
        self.student.run(answers=["/undo"])

    def lose_the_kept_exports(self):
        shutil.rmtree(self.student.workspace.data / "exports", ignore_errors=True)

    def reachable_text(self):
        told, texts = self.student.run("status").out, [self.student.report]
        for path in (path for path in self.student.root.glob("rapport/*") if f"rapport/{path.name} " in told):
            if path.suffix == ".docx":
                texts += [paragraph.text for paragraph in docx.Document(path).paragraphs]
            else:
                texts.append(path.read_text(encoding="utf-8"))
        return "\n".join(texts)


@pytest.mark.parametrize("seed", range(6))
def test_every_typed_sentence_stays_within_reach(tmp_path, seed):
    history = History(with_an_export(tmp_path / "stage", SHORT_REPORT), seed)
    steps = [history.type_in_markdown, history.type_in_word, history.receive_a_copy, history.export, history.undo]
    steps += [history.import_a_file, history.lose_the_kept_exports]
    for step in history.random.choices(steps, weights=[2, 3, 1, 3, 2, 5, 1], k=18):
        step()
        reachable = history.reachable_text()
        assert [sentence for sentence in history.typed if sentence not in reachable] == [], step.__name__
