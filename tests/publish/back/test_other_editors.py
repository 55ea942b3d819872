"""What Word, Google Docs and PDF readers do to our files, imitated from their specifications and their exports."""

import ctypes
import zipfile

import docx
import pypdfium2
import pytest
from docx.oxml.ns import qn
from docx.shared import Cm, RGBColor
from pypdfium2 import raw

from AgentReact.publish.docx import xml
from tests.publish.back.word import REPORT, Word, picture, with_an_export
from tests.publish.reading import flowing

KEPT_BY_GOOGLE = ("Normal", "Title", "Subtitle", "Heading")


@pytest.fixture
def word(tmp_path):
    return Word(with_an_export(tmp_path))


def through_google_docs(word):
    """Write each style's looks on its paragraphs and drop it, and turn every field and bookmark into plain text."""
    body = word.file.element.body
    for paragraph in (docx.text.paragraph.Paragraph(node, word.file) for node in body.iter(qn("w:p"))):
        style = paragraph.style
        if not style.name.startswith(KEPT_BY_GOOGLE):
            for run in (docx.text.run.Run(node, paragraph) for node in paragraph._p.iter(qn("w:r"))):
                for look in ("name", "size", "italic", "bold"):
                    setattr(run.font, look, getattr(run.font, look) or getattr(style.font, look))
            paragraph.alignment = paragraph.alignment or style.paragraph_format.alignment
            paragraph.paragraph_format.left_indent = style.paragraph_format.left_indent
            paragraph.style = "Normal"
    for node in body.xpath(".//w:r[w:fldChar or w:instrText] | .//w:bookmarkStart | .//w:bookmarkEnd"):
        node.getparent().remove(node)
    return word


def test_through_google_docs_with_no_edit_nothing_changes_and_nothing_is_said(word):
    run = through_google_docs(word).imported()
    assert word.student.report == REPORT and "Non repris" not in run.text


def test_through_google_docs_edits_come_back_and_keep_their_kind(word):
    edits = {"installé six": "posé sept", "touché les": "abîmé les", "duree": "temps", "en mars": "en avril"}
    expected = REPORT
    for old, new in edits.items():
        word.type_over(old, new)
        expected = expected.replace(old, new)
    through_google_docs(word).imported()
    assert word.student.report == expected


def test_with_no_threads_a_comment_on_the_same_range_is_a_reply(word):
    run = word.run_of("Netafim")
    word.file.add_comment(run, "Son prix ?", "Nadia")
    word.file.add_comment(run, "Voir le devis.", "Paul")
    word.comment("Verdana", "Sa taille ?")
    comments = word.student.run("import", word.save(), "--yes", "--json").json["comments"]
    assert len(comments) == 2 and "Son prix ?" in comments[1]["text"] and "Voir le devis." in comments[1]["text"]


def test_what_is_not_carried_is_summed_up(word):
    for words in ("Verdana", "installé", "comparé", "comprend", "donne les", "réel des"):
        word.run_of(words).font.color.rgb = RGBColor(255, 0, 0)
    text = word.imported().text
    assert text.count("Non repris") == 1 and "(et 3 autres)" in " ".join(text.split())


def test_a_size_changed_in_word_comes_back(word):
    for width in (4, 12):
        word.file.inline_shapes[1].width = Cm(width)
        word.imported()
        assert word.student.report == REPORT.replace("serre.png)", f"serre.png){{width={width / 16:.0%}}}")
        word.student.run("export")
        word = Word(word.student)
        assert word.file.inline_shapes[1].width.cm == pytest.approx(width, abs=0.1)


def test_a_reference_made_in_word_stays_one(word):
    caption = word.find("La serre en mars")._p
    caption.append(xml.element("bookmarkStart", id=7, name="_Ref1234"))
    sentence = word.add_after("Le rendement réel", "Tout se voit sur la ")
    xml.add_field(sentence, r"REF _Ref1234 \h", "Figure 2")
    word.imported()
    assert "Tout se voit sur la [#La serre en mars]" in word.student.report
    word.student.save(
        "rapport/rapport.md", word.student.report.replace("## Mesurer", "![Avant](images/serre.png)\n\n## Mesurer")
    )
    word.student.run("export")
    assert all("Tout se voit sur la figure 3" in text for text in flowing(word.student))


def test_strict_open_xml_is_named_and_not_called_damaged(word):
    path = word.student.root / "strict.docx"
    with zipfile.ZipFile(word.save()) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            usual = b"http://schemas.openxmlformats.org/officeDocument/2006/"
            target.writestr(name, source.read(name).replace(usual, b"http://purl.oclc.org/ooxml/officeDocument/"))
    run = word.student.run("import", str(path), "--yes")
    assert run.status == 1 and "Strict Open XML" in run.err and word.student.report == REPORT


def test_under_a_lone_title_bold_lines_are_the_parts(student):
    file = docx.Document()
    file.add_heading("Mon stage chez Verdana", 1)
    for title in ("Les sondes", "Les pucerons"):
        file.add_paragraph().add_run(title).bold = True
        file.add_paragraph(
            "Un paragraphe assez long pour être de la prose, et non le titre d'une autre partie du texte."
        )
    file.save(student.root / "ancien.docx")
    student.run("import", str(student.root / "ancien.docx"), "--yes")
    assert "\n## Les sondes\n" in student.report and "\n## Les pucerons\n" in student.report


def annotated(student, words, **entries):
    """Highlight the last place in the PDF that has these words."""
    document = pypdfium2.PdfDocument(student.root / "rapport/rapport.pdf")
    page = [page for page in document if words in page.get_textpage().get_text_range()][-1]
    text = page.get_textpage()
    start, count = text.search(words).get_next()
    (left, bottom, _, _), (_, _, right, top) = (text.get_charbox(at, loose=True) for at in (start, start + count - 1))
    mark = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT)
    raw.FPDFAnnot_SetRect(mark, raw.FS_RECTF(left, top, right, bottom))
    raw.FPDFAnnot_AppendAttachmentPoints(mark, raw.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom))
    for key, value in entries.items():
        buffer = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le"))
        raw.FPDFAnnot_SetStringValue(mark, key.encode(), ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)))
    document.save(student.root / "annote.pdf")
    return student.run("import", str(student.root / "annote.pdf"), "--json").json["comments"]


def test_a_pdfs_comment_on_one_word_with_no_author(word):
    (comment,) = annotated(word.student, "Rainbird", T="Unknown", Contents="Pourquoi ?")
    assert comment == {"part": "2", "quote": "Rainbird", "text": "Pourquoi ?", "author": ""}


def test_a_pdf_in_which_nothing_can_be_read_says_so(word):
    word.student.save("scan.pdf", picture("red", "pdf"))
    assert "aucune annotation" in " ".join(word.student.run("import", str(word.student.root / "scan.pdf")).text.split())
