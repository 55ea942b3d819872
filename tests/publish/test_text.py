"""What the student typed is what is printed, on the page that the school asks for."""

import re

import pypdfium2
import pytest

from tests.publish.back.word import Word
from tests.publish.reading import exported, flowing, pdf_pages, word
from tests.student import SENSORS

AS_TYPED = ["3*4*5", "__init__", "SUM(*)", "t[k](y)", "src/**/*.py", "de 5 $ à 9 $", "$HOME/$USER", "a < b > c"]
HEADINGS = ["5.8 GHz et au-delà", "S. aureus au laboratoire", "3.3 V ou 5 V"]


def test_technical_text_and_headings_stay_as_typed(student):
    parts = "".join(f"## {title}\n\nTexte.\n\n" for title in HEADINGS)
    exported(student, parts + "\n\n".join(f"Voici {one} ici." for one in AS_TYPED))
    for text in flowing(student):
        assert [one for one in AS_TYPED if f"Voici {one} ici." not in text] == []
        assert [title for title in HEADINGS if title not in text] == []


def test_no_cell_row_or_item_is_lost(student):
    tall = " ".join(f"mot{at}" for at in range(1200))
    deep = "".join(f"{'  ' * at}- rang{at}\n" for at in range(14))
    exported(student, f"## Un\n\n| a | b |\n|---|---|\n| `x|y` | {tall} | en trop |\n\n{deep}\nLa fin.")
    for text in flowing(student):
        assert set(tall.split()) <= set(text.split())
        assert all(one in text for one in ("x|y", "trop", "rang13", "La fin."))


def test_a_private_comment_is_not_printed(student):
    exported(student, "## Un\n\nAvant <!-- il\nm'agace --> après, et `<!-- du code -->`.\n\n<!--\n## Caché\n-->\n")
    for text in flowing(student):
        assert "agace" not in text and "Caché" not in text and "<!-- du code -->" in text
    assert "Ce commentaire sera imprimé" in exported(student, "## Un\n\nAvant <!-- sans fin").out


@pytest.mark.parametrize(("words", "setting", "starts"), [(20, "", 1), (900, "", 3), (20, "sauts_de_page = true", 3)])
def test_all_chapters_start_pages_or_none_does(student, words, setting, starts):
    titles = ("Introduction", "Arrosage", "Conclusion")
    exported(student, "".join(f"## {one}\n\n{'tomate ' * words}\n\n" for one in titles), f"[export]\n{setting}")
    assert sum(page.split("\n")[1].endswith(titles) for page in pdf_pages(student)) == starts


@pytest.mark.parametrize("days", [('"3/3/25"', '"21 Mars 2025"'), ('"3 mars"', "2025-03-21")])
def test_the_covers_dates_have_one_form(student, days):
    exported(student, "## Un\n\nTexte.", "[stage]\ndebut = {}\nfin = {}".format(*days))
    assert all("du 3 mars 2025 au 21 mars 2025" in text for text in flowing(student))


def test_the_schools_page_applies_to_both_files(student):
    settings = '[export]\npolice = "Arial"\ntaille = 11\ninterligne = "1,5"\nmarges = [2, 2, 2, 4]'
    exported(student, "## Un\n\n" + "tomate " * 300, settings)
    document = word(student)
    style = document.styles["Body Text"]
    assert (style.font.name, style.font.size.pt, style.paragraph_format.line_spacing) == ("Arial", 11, 1.5)
    assert round(document.sections[0].left_margin.cm, 1) == 4
    number = next(at for at, text in enumerate(pdf_pages(student)) if "tomate tomate" in text)
    page = pypdfium2.PdfDocument(student.root / "rapport/rapport.pdf")[number].get_textpage()
    starts = [at + 1 for at, letters in enumerate(page.get_text_range()) if letters == "\n"]
    upper, lower = [page.get_charbox(at) for at in starts if page.get_text_range(at, 6) == "tomate"][:2]
    assert upper[0] / 28.35 == pytest.approx(4, abs=0.05)
    assert upper[1] - lower[1] == pytest.approx(11 * 1.15 * 1.5, abs=0.1)


WITH_TOOLS = "[export]\noutils = true"


def test_the_tools_table_merges_spellings_and_tells_use_from_a_look(student):
    student.note("semaine_4.md", "# Semaine 4\n\nJ'ai installé PostgreSQL. J'ai regardé InfluxDB, qu'on a écarté.")
    student.note("semaine_5.md", "# Semaine 5\n\nJ'ai écrit des requêtes sous Postgres. On n'utilisera pas InfluxDB.")
    exported(student, f"## Un\n\n{SENSORS} Il y a aussi PostgreSQL, InfluxDB, Netafim et Rainbird.", WITH_TOOLS)
    table = next(one for one in word(student).tables if one.cell(0, 0).text == "Outil")
    rows = {row.cells[0].text: (row.cells[1].text, row.cells[2].text) for row in table.rows}
    assert rows["PostgreSQL"] == ("utilisé", "4-5") and "Postgres" not in rows
    assert rows["InfluxDB"][0] == "seulement étudié"


@pytest.mark.parametrize(
    ("last", "use"), [("Aucune panne depuis PostgreSQL.", "utilisé"), ("On abandonne PostgreSQL.", "écarté")]
)
def test_a_tool_is_dropped_only_if_the_notes_give_it_up(student, last, use):
    student.note("semaine_4.md", "# Semaine 4\n\nJ'ai installé PostgreSQL.")
    student.note("semaine_5.md", f"# Semaine 5\n\n{last}")
    exported(student, f"## Un\n\n{SENSORS} Il y a aussi PostgreSQL, InfluxDB, Netafim et Rainbird.", WITH_TOOLS)
    table = next(one for one in word(student).tables if one.cell(0, 0).text == "Outil")
    assert [row.cells[1].text for row in table.rows if row.cells[0].text == "PostgreSQL"] == [use]


def test_a_colleague_with_a_rare_name_is_no_tool(newcomer):
    told = "J'ai taillé la haie avec Ozanne. J'ai biné avec Sélène. J'ai arrosé avec Sélène, et pesé avec Sélène."
    told += " J'ai saisi les pesées sous Isagri, puis dans Excel. J'ai tracé les courbes avec Grafana."
    newcomer.note("semaine_1.md", told)
    exported(newcomer, f"## Jardin\n\n{told}\n")
    for text in flowing(newcomer):
        assert text.count("Isagri") > 1 and (text.count("Ozanne"), text.count("Sélène")) == (1, 3)


def test_definitions_typed_one_to_a_line_stay_so_and_come_back(student):
    text = (
        "## Glossaire\n\nCBI : centre de biologie.\n**IS** : séquence d'insertion.\n\nUn texte coupé\nen deux lignes.\n"
    )
    exported(student, text)
    assert re.search(r"biologie\.\s*\nIS", "".join(pdf_pages(student)))
    assert "Un texte coupé en deux lignes." in [paragraph.text for paragraph in word(student).paragraphs]
    assert Word(student).imported().status == 0 and student.report == text
