"""Reading the exported files back."""

import re

import docx
import pypdfium2


def plain(text):
    return re.sub(r"[^\S\n]+", " ", text.replace("\r", "").replace("’", "'"))


def pdf_pages(student, name="rapport"):
    return [
        plain(page.get_textpage().get_text_bounded())
        for page in pypdfium2.PdfDocument(student.root / f"rapport/{name}.pdf")
    ]


def word(student, name="rapport"):
    return docx.Document(student.root / f"rapport/{name}.docx")


def both(student):
    paragraphs = word(student).element.body.xpath(".//w:p")
    return "\n".join(pdf_pages(student)) + "\n", plain("\n".join(paragraph.text for paragraph in paragraphs))


def exported(student, text, settings=""):
    student.save("rapport/rapport.md", text)
    if settings:
        student.save("stage.toml", settings)
    run = student.run("export")
    assert run.status == 0, run.text
    return run


def flowing(student):
    return [" ".join(text.split()) for text in both(student)]
