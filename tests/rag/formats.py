"""Writing one journal in each format, with the libraries or the markup that its own programs use."""

import csv
import html
import io
import json
import zipfile
from email.message import EmailMessage

import docx
import openpyxl
import pptx
import typst
import xlwt

ODF = 'xmlns:o="urn:o" xmlns:t="urn:t" xmlns:s="urn:s" xmlns:x="urn:x"'


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def opendocument(body, styles="", **others):
    return zipped({"content.xml": f"<o:d {ODF}><o:styles>{styles}</o:styles><o:body>{body}</o:body></o:d>", **others})


def rtf(body):
    spelled = "".join(one if one.isascii() else f"\\u{ord(one)}?" for one in body)
    return rf"{{\rtf1\ansi\ansicpg1252{{\fonttbl{{\f0 Arial;}}{{\f1\fcharset2 Symbol;}}}}\f0 {spelled}}}"


def _text(heading, escape=str, item="- {}\n", around="{}"):
    def write(weeks):
        told = (
            heading(escape(title))
            + "".join((item if at % 2 else "{}\n\n").format(escape(one)) + "\n" for at, one in enumerate(lines))
            for title, lines in weeks
        )
        return around.replace("{}", "\n".join(told))

    return write


def _latex(text):
    return "".join({"%": r"\%", "&": r"\&", "<": "$<$", ">": "$>$"}.get(one, one) for one in text)


def _word(weeks):
    document = docx.Document()
    for title, lines in weeks:
        document.add_heading(title, 1)
        for at, line in enumerate(lines):
            document.add_paragraph(line, "List Bullet" if at % 2 else None)
    return saved(document)


def _slides(weeks):
    deck = pptx.Presentation()
    for title, lines in weeks:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(lines)
    return saved(deck)


def _rows(weeks):
    return [["Semaine", "Travail"], *([title, line] for title, lines in weeks for line in lines)]


def _xlsx(weeks):
    book = openpyxl.Workbook()
    for row in _rows(weeks):
        book.active.append(row)
    return saved(book)


def _xls(weeks):
    sheet = (book := xlwt.Workbook()).add_sheet("Feuille1")
    for at, row in enumerate(_rows(weeks)):
        for column, cell in enumerate(row):
            sheet.write(at, column, cell)
    return saved(book)


def _csv(weeks):
    csv.writer(text := io.StringIO(), delimiter=";").writerows(_rows(weeks))
    return text.getvalue()


def _ods(weeks):
    cells = (
        "".join(f"<t:table-cell><t:p>{html.escape(cell)}</t:p></t:table-cell>" for cell in row) for row in _rows(weeks)
    )
    rows = "".join(f"<t:table-row>{row}</t:table-row>" for row in cells)
    return opendocument(f"<o:spreadsheet><t:table t:name='Feuille1'>{rows}</t:table></o:spreadsheet>")


def _odt(weeks):
    paragraphs = (
        f"<t:h>{title}</t:h>" + "".join(f"<t:p>{html.escape(one)}</t:p>" for one in lines) for title, lines in weeks
    )
    return opendocument("".join(paragraphs))


def _pdf(weeks):
    lines = [line for title, lines in weeks for line in (title, *lines)]
    source = b"#set page(width: 60cm)\n#for line in json(bytes(sys.inputs.lines)) { par(line) }"
    return typst.compile(source, sys_inputs={"lines": json.dumps(lines)}, ignore_system_fonts=True)


def _notebook(weeks):
    cells = [
        {"cell_type": "markdown", "source": [f"## {title}\n", *(f"{one}\n" for one in lines)]} for title, lines in weeks
    ]
    return json.dumps({"cells": cells})


def _mail(weeks):
    message = EmailMessage()
    message["subject"] = "Mon journal"
    message.set_content(WRITERS["txt"](weeks))
    return bytes(message)


WRITERS = {
    "md": _text("## {}\n\n".format),
    "txt": _text("{}\n".format),
    "org": _text("* {}\n".format),
    "rst": _text(lambda title: f"{title}\n{'~' * len(title)}\n\n", lambda text: text.replace("+", r"\+")),
    "tex": _text(
        r"\section*{{{}}}".format,
        _latex,
        r"\begin{{itemize}}\item {}\end{{itemize}}",
        r"\begin{document}{}\end{document}",
    ),
    "html": _text("<h2>{}</h2><p>".format, lambda text: html.escape(text), "<ul><li>{}</ul><p>"),
    "rtf": lambda weeks: rtf("".join(rf"{line}\par " for title, lines in weeks for line in (title, *lines))),
    "docx": _word,
    "odt": _odt,
    "pdf": _pdf,
    "pptx": _slides,
    "xlsx": _xlsx,
    "xls": _xls,
    "ods": _ods,
    "csv": _csv,
    "ipynb": _notebook,
    "eml": _mail,
}
