"""Pictures at a size that suits them, pages that are full, and the one count of them."""

import io
import random
import re

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from AgentReact.publish.pictures import picture_on_the_page, prepared
from AgentReact.report.layout import Layout
from tests.publish.back.word import Word, picture
from tests.publish.reading import exported, flowing, pdf_pages, word
from tests.student import SENSORS

LAYOUT = Layout()
SVG = """<?xml version="1.0"?><!-- un plan --><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">
<rect width="300" height="100" fill="#c00"/>{}</svg>"""


def saved(image, form="png"):
    image.save(file := io.BytesIO(), form)
    return file.getvalue()


def photo(width, height):
    return saved(Image.frombytes("RGB", (width, height), random.Random(1).randbytes(3 * width * height)), "jpeg")


def smooth_photo():
    """As a messaging application leaves it: so compressed that most pixels equal their neighbour."""
    blurred = Image.open(io.BytesIO(photo(30, 40))).resize((1200, 1600), Image.Resampling.NEAREST)
    return saved(blurred, "jpeg")


def screenshot(width, height, text_size=14):
    image = Image.new("RGB", (width, height), "white")
    for top in range(0, height, 2 * text_size):
        ImageDraw.Draw(image).text((10, top), "humidite de la sonde nord " * 20, "black", font_size=text_size)
    return saved(image)


def prose(words, seed=0):
    vocabulary = SENSORS.split()[:-1]
    return " ".join(random.Random(seed).choices(vocabulary, k=words)).capitalize() + "."


def share_of(file, typed=""):
    return picture_on_the_page(prepared(file), typed, LAYOUT).width / LAYOUT.width


def filled_shares(student):
    """How far down the text's area each page of the PDF has ink."""
    shares = []
    for page in pypdfium2.PdfDocument(student.root / "rapport/rapport.pdf"):
        ink = page.render().to_pil().convert("L").point(lambda level: level < 240)
        top, _, bottom, _ = map(round, LAYOUT.margins)
        shares.append(ink.crop((0, top, ink.width, ink.height - bottom)).getbbox()[3] / LAYOUT.height)
    return shares


def test_a_photo_is_small_and_a_screenshot_as_large_as_its_text_needs():
    assert share_of(photo(1600, 1200)) < 0.5 and share_of(smooth_photo()) < 0.4
    assert share_of(screenshot(1200, 700)) == 1
    assert share_of(screenshot(1200, 700, text_size=40)) < 0.7
    assert share_of(screenshot(300, 100)) < 0.5


@pytest.mark.parametrize(
    ("typed", "share"),
    [("{width=50%}", 0.5), ("{ width = 25 % }", 0.25), ('{#serre width="8cm"}', 0.5), ("{height=4,0cm}", 0.375)],
)
def test_a_size_that_is_typed_is_used_and_is_neither_printed_nor_checked(student, typed, share):
    student.save("rapport/images/serre.png", picture("green"))
    run = exported(student, f"## Un\n\n{SENSORS} Voir [#serre].\n\n![La serre [@S1]](images/serre.png){typed}\n")
    assert word(student).inline_shapes[0].width.pt / LAYOUT.width == pytest.approx(share, abs=0.01)
    assert not any("width" in text or "height" in text for text in flowing(student)) and "Écarts" not in run.out


def test_what_cannot_be_read_upright_gets_a_turned_page_in_both_files(student):
    student.save("rapport/images/ecran.png", screenshot(2000, 1000, text_size=13))
    exported(student, f"## Un\n\n{prose(60)}\n\n![Le tableau de bord](images/ecran.png)\n\n{prose(60)}\n")
    document = pypdfium2.PdfDocument(student.root / "rapport/rapport.pdf")
    (turned,) = (index for index, page in enumerate(document) if page.get_width() > page.get_height())
    assert "Figure 1 – Le tableau de bord" in pdf_pages(student)[turned]
    assert [section.page_width > section.page_height for section in word(student).sections] == [False, True, False]
    assert "Non repris" not in Word(student).imported().text


@pytest.mark.parametrize("seed", range(3))
def test_figures_float_so_that_no_page_is_a_quarter_blank(student, seed):
    chance, blocks = random.Random(seed), []
    student.save("rapport/images/haut.png", picture("green", size=(400, 400)))
    for number in range(1, 8):
        blocks += [prose(chance.randrange(60, 140), number + index) for index in range(chance.randrange(3, 6))]
        blocks.append(f"![Vue {number}](images/haut.png){{width={chance.randrange(55, 90)}%}}")
    text = "## Un\n\n" + "\n\n".join([*blocks, *(prose(120, index) for index in range(4))]) + "\n"
    off = "couverture remerciements sommaire introduction conclusion resume abstract glossaire liste_des_figures"
    off += " declaration"
    run = exported(student, text, "[export]\n" + "".join(f"{name} = false\n" for name in off.split()))
    assert min(filled_shares(student)[:-1]) > 0.75 and "blanche" not in run.out
    for printed in flowing(student):
        assert re.findall(r"Figure (\d) – Vue \1", printed) == list("1234567")
    assert Word(student).imported().status == 0 and student.report == text


def test_a_figure_that_ends_its_chapter_goes_up_its_page(student):
    student.save("rapport/images/haut.png", picture("green", size=(400, 400)))
    paragraphs = "\n\n".join(prose(45, seed) for seed in range(6))
    text = f"## Un\n\n{paragraphs}\n\n![Le plan](images/haut.png){{width=85%}}\n\n## Deux\n\n{prose(200)}\n"
    off = "couverture remerciements sommaire introduction conclusion resume abstract glossaire liste_des_figures"
    off += " declaration sauts_de_page"
    run = exported(student, text, "[export]\n" + "".join(f"{name} = false\n" for name in off.split()))
    assert "Figure 1" in pdf_pages(student)[0] and "blanche" not in run.out
    assert Word(student).imported().status == 0 and student.report == text


def test_a_figure_that_its_sentence_announces_stays_with_it_and_the_blank_is_told(student):
    student.save("rapport/images/haut.png", picture("green", size=(400, 500)))
    run = exported(
        student, f"## Un\n\n{prose(150)}\n\nVoici :\n\n![Le plan](images/haut.png){{width=100%}}\n\n{prose(300)}"
    )
    assert re.search(r"Voici :\s+Figure 1", "\n".join(pdf_pages(student))) and "« Le plan » n'y tient pas" in run.out


def test_two_small_pictures_stand_side_by_side_and_come_back_as_two(student):
    student.save("rapport/images/a.jpg", photo(800, 600))
    student.save("rapport/images/b.png", picture("red"))
    text = "## Un\n\nDeux vues.\n\n![Avant](images/a.jpg)\n\n![Après](images/b.png)\n\nLa suite.\n"
    exported(student, text)
    assert any("Figure 1 – Avant Figure 2 – Après" in page.replace("\n", " ") for page in pdf_pages(student))
    assert [cell.text for cell in word(student).tables[0].rows[1].cells] == ["Figure 1 – Avant", "Figure 2 – Après"]
    Word(student).type_over("Après", "Ensuite").type_over("La suite", "La fin").imported()
    assert student.report == text.replace("Après", "Ensuite").replace("La suite", "La fin")


def test_an_svg_is_drawn_and_brings_in_no_other_file(student):
    secret = student.save("secret.png", picture("blue"))
    student.note("plan.svg", SVG.format(""))
    student.note("fuite.svg", SVG.format(f'<image href="{secret.as_posix()}" width="300" height="100"/>'))
    run = exported(student, "## Un\n\n![Le plan](plan.svg)\n\nPuis.\n\n![Un autre](fuite.svg)\n")
    (shape,) = (document := word(student)).inline_shapes
    drawn = Image.open(io.BytesIO(document.part.related_parts[shape._inline.xpath(".//a:blip/@r:embed")[0]].blob))
    assert drawn.getpixel((100, 100))[:3] == (204, 0, 0) and "fuite.svg : image illisible" in run.out
    assert "documents_projet/plan.svg" in [one.path for one in student.notes.journal.pictures]


def test_code_has_colours_and_a_caption_that_the_text_can_refer_to(student):
    code = "```python\ndef debit(volume):\n    return volume / 60  # par minute\n```"
    text = f"## Un\n\nLe code [#calcul] le fait.\n\nCode : Le calcul du débit\n\n{code}\n\n```\nreturn 1\n```\n"
    exported(student, text)
    assert all("Le code 1 le fait. Code 1 – Le calcul du débit def debit(volume):" in one for one in flowing(student))
    coloured, log = (
        {run.font.color.rgb for run in one.runs} for one in word(student).paragraphs if one.style.name == "Code"
    )
    assert len(coloured) == 5 and log == {None}
    Word(student).type_over("du débit", "de la dose", "Code 1 –").type_over("par minute", "par heure").imported()
    assert student.report == text.replace("du débit", "de la dose").replace("par minute", "par heure")


def test_the_header_and_the_cover(student):
    facts = 'titre = "Arroser mieux"\netudiant = "Léa Martin"\nentreprise = "Laboratoire des sols"\n'
    exported(student, "## Un\n\nTexte.", f"[stage]\n{facts}debut = 2024-11-04\nfin = 2025-01-31\n")
    cover, *others = pdf_pages(student)
    assert "Année universitaire 2024-2025" in cover and "ntreprise" not in cover and "Martin –" not in cover
    assert all("Léa Martin – Arroser mieux" in page for page in others)
    section = word(student).sections[0]
    assert (
        section.header.paragraphs[0].text == "Léa Martin – Arroser mieux" and section.different_first_page_header_footer
    )


def test_a_reference_to_a_part_survives_an_update_of_the_contents(student):
    exported(student, "## Un\n\nVoir la partie [#Deux].\n\n## Deux\n\nTexte.")
    body = word(student).element.body
    (target,) = re.findall(r"(?<!PAGE)REF (\S+)", " ".join(body.xpath(".//w:instrText/text()")))
    assert (
        target.startswith("_Ref")
        and body.xpath(f"string(.//w:p[w:bookmarkStart/@w:name='{target}']/w:r/w:t)") == "Deux"
    )
