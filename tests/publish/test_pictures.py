"""A picture is handed in as the student saw it, and with nothing that they could not see."""

import io
import zipfile

import pytest
from docx.oxml import parse_xml
from PIL import Image, ImageDraw, ImageFilter

from RAG.sources import images
from tests.publish.back.word import Word, picture, with_an_export
from tests.publish.reading import exported, flowing

REPORT = "# Rapport\n\n## Sondes\n\nVoici le tableau de bord.\n\n![Le tableau de bord](images/{})\n"
SECRET_BOX = (300, 195, 420, 215)


def saved(image, form, **options):
    image.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def screenshot():
    image = Image.new("RGB", (1280, 720), "white")
    for row in range(30):
        ImageDraw.Draw(image).text((20, 20 * row), f"ligne {row} du journal, relevé de la sonde nord " * 4, "#333")
    return image


def blurred(image):
    image.paste(image.crop(SECRET_BOX).filter(ImageFilter.GaussianBlur(3)), SECRET_BOX)
    return image


def handed_in(student):
    """The one picture of the DOCX."""
    with zipfile.ZipFile(student.root / "rapport/rapport.docx") as archive:
        (name,) = (name for name in archive.namelist() if name.startswith("word/media/"))
        return archive.read(name)


@pytest.fixture
def word(tmp_path):
    student = with_an_export(tmp_path / "stage", REPORT.format("serre.png"))
    student.save("rapport/images/serre.png", saved(screenshot(), "png"))
    student.run("export")
    return Word(student)


def replace_the_picture(word, data):
    (link,) = (link for link in word.file.part.rels.values() if link.reltype.endswith("/image"))
    link.target_part._blob = data
    word.imported()
    word.student.run("export")


def test_a_crop_made_in_word_is_kept(word):
    (blip,) = word.file.element.body.xpath(".//a:blip")
    blip.addnext(parse_xml(f'<a:srcRect xmlns:a="{blip.nsmap["a"]}" l="25000" b="50000"/>'))
    word.imported()
    word.student.run("export")
    assert Image.open(io.BytesIO(handed_in(word.student))).size == (960, 360)
    assert "![Le tableau de bord](images/word-" in word.student.report


@pytest.mark.parametrize("size", [(1280, 720), (960, 540)])
def test_a_copy_with_a_few_words_blurred_replaces_the_original(word, size):
    replace_the_picture(word, saved(blurred(screenshot()).resize(size), "png"))
    assert "serre.png" not in word.student.report and "Le tableau de bord" in word.student.report


@pytest.mark.parametrize(("size", "quality"), [((1280, 720), 75), ((800, 450), 85)])
def test_a_compressed_copy_does_not(word, size, quality):
    replace_the_picture(word, saved(screenshot().resize(size, Image.Resampling.LANCZOS), "jpeg", quality=quality))
    assert word.student.report == REPORT.format("serre.png")


def test_hidden_alt_text_is_no_caption(word):
    added = word.add_after("Voici le tableau", "").add_run().add_picture(io.BytesIO(picture("red")))
    added._inline.docPr.set("descr", "C:\\Users\\lea\\Desktop\\capture.png")
    word.imported()
    word.student.run("export")
    assert all("Desktop" not in text and "word-" not in text for text in flowing(word.student))


def test_a_photo_loses_its_comment(student):
    student.save("rapport/images/a.jpg", saved(screenshot(), "jpeg", comment="pris chez Kerouan"))
    exported(student, REPORT.format("a.jpg"))
    assert b"Kerouan" not in handed_in(student) + (student.root / "rapport/rapport.pdf").read_bytes()


@pytest.mark.parametrize(("mode", "white"), [("I;16", 65_535), ("I;16", 4_095), ("I", 65_535), ("F", 1.0)])
def test_deep_greys_keep_their_shades(student, mode, white):
    image = Image.new(mode, (30, 10))
    for at, shade in enumerate([0, white / 2 if mode == "F" else white // 2, white]):
        image.paste(Image.new(mode, (10, 10), shade), (10 * at, 0))
    student.save("rapport/images/a.tif", saved(image, "tiff"))
    exported(student, REPORT.format("a.tif"))
    shown = Image.open(io.BytesIO(handed_in(student))).convert("L")
    assert [shown.getpixel((x, 5)) for x in (5, 15, 25)] == pytest.approx([0, 127, 255], abs=1)


@pytest.mark.filterwarnings("error::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(12_000, 9_000), (16_320, 12_240)])
def test_a_phones_largest_photos(student, size):
    student.save("rapport/images/a.jpg", saved(Image.new("L", size, 90), "jpeg"))
    assert "a.jpg" not in exported(student, REPORT.format("a.jpg")).text
    assert Image.open(io.BytesIO(handed_in(student))).width == 2_000


def test_a_picture_is_prepared_again_when_it_changes_and_its_old_copy_goes(student):
    for shade in (40, 40, 200):
        student.save("rapport/images/a.png", saved(Image.new("L", (300, 200), shade), "png"))
        exported(student, REPORT.format("a.png"))
        assert Image.open(io.BytesIO(handed_in(student))).convert("L").getpixel((0, 0)) == shade
    (copy,) = (student.workspace.data / "images_pretes").glob("*[!n]")
    assert copy.read_bytes() == handed_in(student)


def test_a_picture_past_the_limit_is_not_called_missing(student, monkeypatch):
    monkeypatch.setattr(images, "MOST_PIXELS", 1_000)
    student.save("rapport/images/a.png", picture("#123456"))  # No other test has opened it.
    assert "images/a.png : image trop grande" in exported(student, REPORT.format("a.png")).out
