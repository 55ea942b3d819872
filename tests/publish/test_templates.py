import io
import zipfile

import docx
import pytest
from docx.enum.section import WD_SECTION
from docx.shared import Pt
from PIL import Image

from AgentReact.publish.docx import xml
from tests.publish.reading import exported, flowing, word
from tests.student import SENSORS

STAGE = """[stage]
titre = "Arroser mieux"
etudiant = "Léa Martin"
entreprise = "Verdana"
tuteur_entreprise = "Nadia Roux"
debut = 2025-03-03
fin = 2025-03-21
[export]
modele = "{}"
"""
REPORT = f"## Introduction\n\nUn début[^1].\n\n[^1]: Une note.\n\n## Arrosage\n\n{SENSORS}\n"


def picture(colour):
    Image.new("RGB", (60, 40), colour).save(saved := io.BytesIO(), "png")
    return saved


def school_template():
    template = docx.Document()
    template.add_picture(picture("blue"))
    for line in ("École du Val", "Rapport de stage", "[Titre du stage]", "Nom et prénom : ……", "Du …… au ……"):
        template.add_paragraph(line)
    table = template.add_table(2, 2)
    table.cell(0, 0).text, table.cell(1, 0).text = "Entreprise d'accueil", "Maître de stage"
    template.add_page_break()
    for title in ("Introduction", "Le terrain", "Le travail mené", "Conclusion"):
        template.add_heading(title, 1)
        template.add_paragraph("Écrivez ici, en gardant ce style.")
    template.add_picture(picture("red"))
    return template


def parts_of(student):
    with zipfile.ZipFile(student.root / "rapport/rapport.docx") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_template(student, template, name="modele.docx", change=lambda data: data):
    template.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(student.root / name, "w") as target:
        for part in source.namelist():
            target.writestr(part, change(source.read(part)))
    return exported(student, REPORT, STAGE.format(name))


@pytest.mark.parametrize("kind", ["document", "template"])
def test_its_cover_is_kept_and_filled_and_the_rest_is_dropped(student, kind):
    name = "modele.docx" if kind == "document" else "modele.dotx"
    with_template(
        student, school_template(), name, lambda data: data.replace(b"document.main", f"{kind}.main".encode())
    )
    for text in flowing(student):
        assert "Rapport de stage Arroser mieux Nom et prénom : Léa Martin du 3 mars 2025 au 21 mars 2025" in text
        assert "Entreprise d'accueil Verdana Maître de stage Nadia Roux" in text
        assert "Écrivez ici" not in text
    assert len([name for name in parts_of(student) if "media/" in name]) == 1


def test_its_headings_are_offered_as_the_outline(student):
    with_template(student, school_template())
    assert "Plan : Introduction ; Le terrain ; Le travail mené ; Conclusion" in student.run("rules", answers=["o"]).out
    assert "Le travail mené" in student.read("stage.toml")


def test_its_last_sections_columns_and_its_bold_text_do_not_spread(student):
    template = school_template()
    template.styles["Body Text"].font.bold = True
    template.add_section(WD_SECTION.NEW_PAGE)._sectPr.append(xml.element("cols", num=2))
    with_template(student, template)
    assert 'w:num="2"' not in word(student).element.xml and not word(student).styles["Body Text"].font.bold


def test_numbered_headings_do_not_number_the_contents(student):
    template = school_template()
    xml.set_numbering(template.styles["Heading 1"].element.get_or_add_pPr(), 1)
    with_template(student, template)
    unnumbered = [one for one in word(student).paragraphs if one.text in ("Sommaire", "Introduction")]
    assert [one._p.xpath("w:pPr/w:numPr/w:numId/@w:val") for one in unnumbered] == [["0"], ["0"]]


def test_ids_stay_unique_and_a_missing_section_is_no_fault(student):
    template = school_template()
    template.styles.add_style("Autre chose", 1).style_id = "TableText"
    notes = xml.FootnotesPart(template, {"footnote text": "Normal", "footnote reference": "Normal"})
    notes.add(template.paragraphs[-1]).add_run("La note du modèle")
    template.element.body.remove(template.element.body.sectPr)
    with_template(student, template)
    ids = word(student).styles.element.xpath("w:style/@w:styleId")
    footnotes = parts_of(student)["word/footnotes.xml"].decode()
    assert len(ids) == len(set(ids)) and footnotes.count('w:id="1"') == 1 and "du modèle" not in footnotes


def test_its_font_goes_to_the_text(student):
    template = school_template()
    template.styles["Normal"].font.name, template.styles["Normal"].font.size = "Arial", Pt(10)
    with_template(student, template)
    assert (word(student).styles["Body Text"].font.name, word(student).styles["Body Text"].font.size.pt) == (
        "Arial",
        10,
    )


def test_a_file_that_is_no_template_is_named(student):
    student.save("modele.docx", "du texte")
    student.save("rapport/rapport.md", REPORT)
    student.save("stage.toml", STAGE.format("modele.docx"))
    run = student.run("export")
    assert run.status == 1 and "modele.docx est illisible" in run.err
