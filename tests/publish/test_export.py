import io
import json
import zipfile

import docx
import pypdfium2
import pytest
from docx.shared import Cm
from PIL import Image

from RAG.workspace.stage import EXPORT_SWITCHES
from tests.publish.reading import both, pdf_pages, plain, word
from tests.servers import write
from tests.student import PESTS, SENSORS, TIMERS

STAGE = (
    '[stage]\ntitre = "Arroser mieux"\netudiant = "Léa Martin"\ndebut = 2025-03-01\nfin = 2025-03-21\nlogos = '
    '["serre.png"]\n'
)
REPORT = f"""# Rapport de stage

## Introduction

Verdana emploie 42 personnes [@web:1]. Pourquoi ? Parce que : « voilà ».

## Arrosage [@S1]

{SENSORS} {TIMERS} {"Un long développement. " * 300}

### Mesures

Les sondes Davis vont à Grafana, et Rainbird arrose [@S1; @S2].

Tableau : Les débits

| Zone | Débit |
| --- | --- |
| nord | 3,5 litres [@S1] |

![La serre](serre.png)

1. premier
   - détail

```
print("eau")
```

## Ravageurs

{PESTS} La serre abrite 1 500 plants de tomates [@S1].

## Annexes

### Relevés

[À compléter : les relevés]
"""
SHOWN_BY = {
    "couverture": "Année universitaire",
    "remerciements": "Remerciements",
    "sommaire": "Sommaire",
    "titres_numerotes": "1.1",
    "numeros_de_page": "\n2\n",
    "introduction": "Pourquoi",
    "conclusion": "Conclusion",
    "resume": "Mots-clés",
    "abstract": "Abstract",
    "glossaire": "Glossaire",
    "gantt": "au fil des semaines",
    "outils": "Les outils du stage",
    "figures": "– La serre",
    "liste_des_figures": "Liste des figures",
    "annexes": "Annexe A – Relevés",
    "bibliographie": "Consulté le 2 juin 2025",
    "declaration": "Note sur la rédaction",
    "en_tete": "Léa Martin – Arroser mieux",
}


@pytest.fixture(autouse=True)
def report(student):
    student.save("stage.toml", STAGE)
    student.save("rapport/rapport.md", REPORT)
    student.note("materiel.md", "# Semaine 1\n\nJ'ai installé Davis.")
    page = {"number": 1, "title": "Verdana", "url": "https://verdana.example", "text": "Verdana emploie 42 personnes."}
    student.save(".rapport/web.json", json.dumps([page | {"read_on": "2025-06-02", "call": ""}]))
    Image.new("RGB", (300, 200), "green").save(student.root / "serre.png")


def test_both_files_hold_everything_and_no_raw_citation(student):
    run = student.run("export")
    assert run.status == 0
    assert all(
        text in run.out for text in ("« 1 500 »", "[À compléter : les relevés]", "tutorat pédagogique", "Conclusion")
    )
    for text in both(student):
        assert "[@" not in text
        for expected in (
            "du 1er mars 2025 au 21 mars 2025",
            "42 personnes [1].",
            "à Grafana.",
            "Tableau 1 – Les débits",
            'print("eau")',
            "Figure 2 – Les travaux",
        ):
            assert expected in text


def test_each_part_can_be_turned_off(student):
    assert list(SHOWN_BY) == EXPORT_SWITCHES
    student.save("stage.toml", STAGE + "[export]\noutils = true")
    student.run("export")
    assert [name for name, text in SHOWN_BY.items() if text not in both(student)[0]] == []
    student.save("stage.toml", STAGE + "[export]\n" + "".join(f"{name} = false\n" for name in SHOWN_BY))
    student.run("export")
    assert [name for name, text in SHOWN_BY.items() if text in "".join(both(student))] == []


def test_the_docx_is_editable_and_its_contents_are_filled_in(student):
    student.run("export")
    document, pages = word(student), pdf_pages(student)
    assert {"Heading 1", "Heading 2", "Caption", "List Number", "List Bullet", "Code"} <= {
        one.style.name for one in document.paragraphs
    }
    assert "TOC \\o" in document.element.xml and "SEQ Figure" in document.element.xml
    assert set(document.styles.element.xpath("//w:lang/@w:val")) == {"fr-FR"}
    assert len(document.inline_shapes) == 2
    assert "Pourquoi\u00a0? Parce que\u00a0: «\u00a0voilà\u00a0»" in document.element.xml
    entries = [plain(one.text).rsplit(" ", 1) for one in document.paragraphs if one.style.name.startswith("toc ")]
    assert len(entries) > 10
    for title, page in entries:
        assert title in pages[int(page) - 1].split("\n")
        assert f"{title} {page}" in pages[2]


def test_the_pdf_has_bookmarks_and_its_fonts(student):
    student.run("export")
    path = student.root / "rapport/rapport.pdf"
    assert "1.1 Mesures" in [plain(mark.get_title()) for mark in pypdfium2.PdfDocument(path).get_toc()]
    assert b"/FontFile" in path.read_bytes()


def test_the_gantt_chart_follows_the_weeks(student):
    student.run("export")
    chart = next(table for table in word(student).tables if "Travail" in table.cell(0, 0).text)
    assert [["w:shd" in cell._tc.xml for cell in row.cells[1:]] for row in chart.rows[1:]] == [
        [True, False, False],
        [True, False, True],
    ]


def test_the_review_copy_has_sources_and_findings_as_footnotes(student):
    student.run("export", "--review")
    with zipfile.ZipFile(student.root / "rapport/relecture.docx") as archive:
        footnotes = archive.read("word/footnotes.xml").decode()
    for text in (footnotes, "".join(pdf_pages(student, "relecture"))):
        assert "Notes, semaine 3" in text and "Écart : « 1 500 »" in text


def test_the_statement_is_true(student, chat):
    chat.script(write("Un", SENSORS), write("Deux", TIMERS), "Fini.", write("Trois", PESTS))
    student.ask("o", "m Mon texte.")
    student.run("--yes", "--prompt", "Encore.")
    student.run("export")
    text = both(student)[1]
    for expected in (
        "modèle de langue (scripted)",
        "lues et acceptées : Un.",
        "modifiées : Deux.",
        "sans relecture : Trois.",
        "logiciel : Introduction ; Arrosage",
    ):
        assert expected in text


def test_the_reports_own_title_is_also_its_header(student):
    student.save("stage.toml", "")
    student.save("rapport/rapport.md", f"# Migrer la serre\n\n## Un\n\n{SENSORS}")
    student.run("export")
    assert word(student).core_properties.title == "Migrer la serre"


def test_english(student):
    student.run("export", REPORT_LANGUAGE="en")
    assert all("Contents" in text and "Table 1" in text and "Sommaire" not in text for text in both(student))
    assert set(word(student).styles.element.xpath("//w:lang/@w:val")) == {"en-GB"}


def test_text_stays_text(student):
    odd = r'#panic("x") $ a $ @b <c> &amp; {d} \e \\f C:\g'
    student.save("stage.toml", f"[stage]\nentreprise = '{odd}'\netudiant = \"A\\u0000\\u001bB 😀\"")
    student.save("rapport/rapport.md", f"## {odd}\n\n{odd} a\x00\x07\x0cb 😀\n\n| {odd} |\n|---|\n| x |\n")
    assert student.run("export").status == 0
    for text in both(student):
        assert text.replace("\n", " ").count(odd) >= 4


def test_pictures_come_from_the_workspace_only(student, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "dehors.png")
    student.save("faux.png", "pas une image")
    names = [
        "../../dehors.png",
        (tmp_path / "dehors.png").as_posix(),
        "absente.png",
        "faux.png",
        "https://verdana.example/a.png",
    ]
    student.save("rapport/rapport.md", "## Un\n\n" + "\n\n".join(f"![x]({name})" for name in names))
    told = student.run("export").out
    assert told.count("image introuvable") == len(names) - 1 and "faux.png : image illisible" in told
    assert len(word(student).inline_shapes) == 1  # the logo
    assert all(text.count("image introuvable") == len(names) for text in both(student))


def test_a_schools_template(student):
    template = docx.Document()
    template.styles["Heading 1"].font.name = "Garamond"
    template.sections[0].left_margin = Cm(4)
    template.sections[0].header.paragraphs[0].text = "École du Val"
    template.add_paragraph("Texte d'exemple")
    template.save(student.root / "modele.docx")
    student.save("stage.toml", STAGE + '[export]\nmodele = "modele.docx"')
    student.run("export")
    document = word(student)
    assert (document.styles["Heading 1"].font.name, document.sections[0].header.paragraphs[0].text) == (
        "Garamond",
        "École du Val",
    )
    assert round(document.sections[0].left_margin.cm) == 4
    assert "d'exemple" not in both(student)[1]


def test_an_edited_docx_is_set_aside(student):
    student.run("export")
    student.run("export")
    document = word(student)
    document.add_paragraph("Ma retouche")
    edited = io.BytesIO()
    document.save(edited)
    student.save("rapport/rapport.docx", edited.getvalue())
    assert "rapport.modifie-1.docx" in student.run("export").out
    assert [path.read_bytes() for path in (student.root / "rapport").glob("*modifie*")] == [edited.getvalue()]


def test_a_file_open_in_word(student):
    student.save("rapport/~$pport.docx", "verrou")
    run = student.run("export")
    assert run.status == 1 and "ouvert dans Word" in run.err


def test_with_no_notes(newcomer):
    newcomer.save("rapport/rapport.md", "Une seule phrase.")
    assert newcomer.run("export").status == 0
    assert all("Une seule phrase." in text for text in both(newcomer))
