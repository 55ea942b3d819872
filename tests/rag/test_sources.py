import datetime
import unicodedata

import docx
import openpyxl
import pytest
import typst
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from RAG.language.text import fold_in_place
from RAG.sources.readers import lines
from tests.rag.formats import saved, zipped

TEXT = "Semaine 1\nRéunion sur le gros œuvre, 300 € d’échafaudage.\n\nSemaine 2\nContrôle du béton.\n"


def weeks(student):
    return {week["number"]: week["text"] for week in student.run("weeks", "--json").json["weeks"]}


def reasons(student):
    return {item["file"]: item["reason"] for item in student.run("weeks", "--json").json["skipped"]}


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return document


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman", "nfd"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_reads_the_same(newcomer, encoding, line_end):
    text = TEXT.replace("\n", line_end)
    newcomer.note("a/b/NOTES.TXT", unicodedata.normalize("NFD", text) if encoding == "nfd" else text.encode(encoding))
    assert "\n\n".join(weeks(newcomer).values()) + "\n" == TEXT


@pytest.mark.parametrize("data", [TEXT.encode("utf-16-le"), TEXT.encode() + TEXT.encode("cp1252"), b"\0\1" * 99])
def test_a_file_that_cannot_be_decoded_is_named(student, data):
    student.note("notes.txt", data)
    assert "UTF-8" in reasons(student)["notes.txt"]


def test_a_report_that_cannot_be_decoded_is_named(student):
    student.save("rapport/rapport.md", bytes(range(256)) * 9)
    run = student.run("status")
    assert run.status == 1 and "rapport.md" in run.err and "UTF-8" in run.err


def test_docx_keeps_tables_and_text_boxes_in_order(newcomer):
    document = word("Semaine 1", "avant")
    row = document.add_table(1, 2).rows[0]
    row.cells[0].text, row.cells[1].text = "gauche", "droite"
    box = "<w:txbxContent><w:p><w:r><w:t>encadré</w:t></w:r></w:p></w:txbxContent>"
    both = f'<w:r {nsdecls("w")} xmlns:mc="urn:mc"><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>'
    document.add_paragraph("ancre")._p.append(parse_xml(both))
    document.add_paragraph("après")._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:t>rayé</w:t></w:r></w:del>"))
    newcomer.note("journal.docx", saved(document))
    assert weeks(newcomer)[1].split() == ["Semaine", "1", "avant", "gauche", "|", "droite", "ancre", "encadré", "après"]


def test_odt_and_html(newcomer):
    body = (
        "<t:h t:outline-level='1'>Semaine 1</t:h><t:list><t:list-item><t:p>un<t:s/>semis</t:p></t:list-item></t:list>"
    )
    newcomer.note(
        "a.odt", zipped({"content.xml": f"<o:d xmlns:o='urn:o' xmlns:t='urn:t'><o:body>{body}</o:body></o:d>"})
    )
    newcomer.note(
        "b.html", "<script>x()</script><p><b>Semaine 2</b><br>une <i>r&eacute;colte</i></p><ul><li>un tri</ul>"
    )
    found = weeks(newcomer)
    assert found[1] == "# Semaine 1\n- un semis"
    assert found[2].split() == ["Semaine", "2", "une", "récolte", "-", "un", "tri"]


def test_spreadsheets(newcomer):
    book = openpyxl.Workbook()
    for row in [["Mon suivi"], ["Date", "Tâche"], [datetime.date(2025, 1, 7), "tri"], [None, "saisie"]]:
        book.active.append(row)
    newcomer.note("a.xlsx", saved(book))
    newcomer.note("b.csv", 'Suivi, suite\nSem.;Tâche;Heures\n2;"paie; relances";1,5\n3;archives;2,5\n')
    found = weeks(newcomer)
    assert found == {1: "2025-01-07 | tri\nsaisie", 2: "2 | paie; relances | 1,5", 3: "3 | archives | 2,5"}


def test_pdf_passages_keep_their_page(newcomer):
    newcomer.note("journal.pdf", typst.compile(b"Semaine 1\n\nUn semis. #pagebreak() Semaine 2\n\nUne vendange."))
    assert [(one.week, one.page, one.text) for one in newcomer.notes.paragraphs] == [
        (1, 1, "Un semis."),
        (2, 2, "Une vendange."),
    ]


def test_a_docx_and_its_pdf_count_once(newcomer):
    newcomer.note("journal.docx", saved(word(*TEXT.split("\n"))))
    newcomer.note("export.pdf", typst.compile(TEXT.replace("\n", "\n\n").encode()))
    assert weeks(newcomer)[2].count("béton") == 1
    assert "journal.docx" in reasons(newcomer)["export.pdf"]


def test_the_same_words_in_two_weeks_are_two_weeks(newcomer):
    for name in ("S1.txt", "S2.txt"):
        newcomer.note(name, "Mise en rayon toute la semaine, comme prévu.")
    assert list(weeks(newcomer)) == [1, 2]


def test_unreadable_files_are_named_and_tried_again(student):
    for name in ("~$journal.docx", "._semaine_1.md", ".DS_Store", "Thumbs.db", ".git/config"):
        student.note(name, b"\0\1")
    files = {
        "scan.pdf": typst.compile(b"#rect()"),
        "cassé.docx": b"PK",
        "secret.xlsx": b"\xd0\xcf\x11\xe0",
        "vieux.doc": b"x",
    }
    for name, content in files.items():
        student.note(name, content)
    found = reasons(student)
    assert found.keys() == files.keys()
    assert all(
        word in found[name]
        for name, word in zip(files, ["scan pas encore lu", "abîmé", "mot de passe", "DOCX"], strict=True)
    )
    student.note("cassé.docx", saved(word("Semaine 4", "Réparé.")))
    assert list(weeks(student)) == [1, 2, 3, 4]


def test_limits(student, monkeypatch):
    monkeypatch.setattr(lines, "MAX_UNPACKED_BYTES", 2**20)
    student.note("bombe.docx", zipped({"word/document.xml": "0" * 2**21}))
    with student.note("énorme.txt", "").open("wb") as file:
        file.truncate(lines.MAX_FILE_BYTES + 1)
    assert ["trop gros" in reason for reason in reasons(student).values()] == [True, True]
    monkeypatch.setattr("RAG.sources.listing.MAX_FILES", 3)
    assert "plus de 3 fichiers" in student.run("weeks").err


@pytest.mark.parametrize(
    "text", ["CA 3,1 M€ en 2025, iso 9001, site ICPE\npas de nom de client !!", "R² = 0,9993 à 25 °C"]
)
def test_utf_8_with_few_accents_is_not_taken_for_windows(student, text):
    student.note("semaine_4.txt", text)
    assert student.notes.journal.weeks[4].text == text


def test_folding_in_place_keeps_every_position():
    assert fold_in_place("Œuf ex æquo, Æ à 3 €") == "euf ex equo, e a 3 €"
