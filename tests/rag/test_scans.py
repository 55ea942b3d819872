import base64
import io

import docx
import pytest
import typst
from PIL import Image, ImageFilter

from RAG.sources import ocr
from tests.rag.formats import saved

PAGE = """Semaine 4

J'ai rempoté 340 courgettes dans le tunnel sud, puis réglé le goutte-à-goutte.

La température de la serre a atteint 31 degrés pendant l'après-midi."""


def picture(text, size="14cm, height: 6cm"):
    return Image.open(
        io.BytesIO(typst.compile(f"#set page(width: {size}, margin: 1cm)\n{text}".encode(), format="png", ppi=170))
    ).convert("RGB")


def file_of(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def test_a_scan_is_read_once_and_a_bad_page_is_named(student, monkeypatch):
    skewed, blurred = picture(PAGE).rotate(1.5, fillcolor="white"), picture(PAGE).filter(ImageFilter.GaussianBlur(9))
    student.note("carnet.pdf", file_of(skewed, "pdf", save_all=True, append_images=[blurred]))
    assert "rapport index" in student.run("weeks").err
    said = student.run("index").err
    assert "Lecture des scans" in said and "carnet.pdf : page 2 illisible" in said
    monkeypatch.setattr(ocr, "Recogniser", None)
    assert "340 courgettes" in student.run("weeks", "--json").json["weeks"][3]["text"]
    assert student.run("search", "courgettes", "--json").json[0]["hits"][0]["page"] == 1


@pytest.mark.parametrize("turn", [90, 180])
def test_a_photo_of_a_page_is_notes_whichever_way_it_lies(student, turn):
    student.note("IMG_0042.jpg", file_of(picture(PAGE).rotate(turn, expand=True), "jpeg"))
    student.run("index")
    text = student.notes.journal.weeks[4].text
    assert text.index("340 courgettes") < text.index("31 degrés")


def test_doubtful_words_are_marked():
    assert ocr._marked("pompe 340 lue", 0.9, [("pompe", 0.99, None), ("340", 0.6, None)]) == "pompe 340[?] lue"
    assert ocr._marked("p0m e", 0.3, []) == "[illisible]"


def test_pictures_are_kept_with_their_week_and_never_sent(student, chat):
    screens = [file_of(picture(f"Humidité {count}", "7cm, height: 4cm"), "png") for count in (61, 62, 63, 64)]
    document = docx.Document()
    document.add_paragraph("La courbe de mardi :")
    document.add_picture(io.BytesIO(screens[0]))
    student.note("semaine_4.docx", saved(document))
    inline = base64.b64encode(screens[1]).decode()
    student.note(
        "semaine_5.md",
        f"Mon écran.\n\n![Le tableau](img/un%20b.png)\n\n![][i]\n\n[i]: <data:image/png;base64,{inline}>",
    )
    student.note("img/un b.png", screens[2])
    student.note("photo 2025-03-11.png", screens[3])
    student.run()
    pictures = student.run("weeks", "--json").json["pictures"]
    assert sorted((one["text"], one["week"], one["around"], one["caption"]) for one in pictures) == [
        ("Humidité 61", 4, "La courbe de mardi :", ""),
        ("Humidité 62", 5, "Mon écran.", ""),
        ("Humidité 63", 5, "Mon écran.", "Le tableau"),
        ("Humidité 64", 2, "", ""),
    ]
    assert "Mon écran" in chat.seen() and inline[:60] not in chat.seen() and "image_url" not in chat.seen()
    student.save("rapport/rapport.md", "## Écrans\n\n" + "\n\n".join(f"![Vue](<{one['path']}>)" for one in pictures))
    student.run("export")
    assert len(docx.Document(student.root / "rapport/rapport.docx").inline_shapes) >= len(pictures)


def test_without_the_engine_the_scan_waits_and_run_py_installs_it(student, monkeypatch):
    asked = []
    monkeypatch.setattr("RAG.workspace.extras.is_installed", lambda *_: False)
    monkeypatch.setattr("RAG.workspace.extras.install", lambda *names: asked.append(names) or "pas de réseau")
    student.note("carnet.pdf", file_of(picture(PAGE), "pdf"))
    assert "dans un terminal" in student.run("index", RAPPORT_INSTALL="").err and asked == []
    run = student.run("index", RAPPORT_INSTALL="1")
    assert run.status == 0 and "pas de réseau" in run.err and len(asked) == 1
