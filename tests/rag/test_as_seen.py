"""What the student sees is what we read, in every format where it can differ."""

import datetime
import re
from collections import Counter

import docx
import openpyxl
import pptx
import pytest
import typst
import xlwt
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from RAG.language.quantities import find_quantities
from RAG.sources.readers.cells import as_shown
from RAG.sources.readers.formats import read_lines
from RAG.sources.readers.markdown import parse_text
from tests.rag.formats import WRITERS, opendocument, rtf, saved, zipped
from tests.student import Student

WORDS = "pompe réglée vanne œuvre l'étuve contrôle Nadia débit mesuré sur avec".split()
FIGURES = ["12 %", "+ 12 %", "-3 °C", "> 95", "< 0,05", "1 262", "3,5 L", "85 €", "10⁶", "50 µm", "R&D", "(2 fois)"]
LINES = st.lists(st.sampled_from(WORDS + FIGURES), min_size=2, max_size=8).map(
    lambda pieces: " ".join([*pieces, "fini."])
)
LAYOUTS = [
    "Semaine {n}",
    "S{n:02} : travaux",
    "Semaine {n}, du {monday} au {friday} mars 2025",
    "{monday:02}/03/2025",
    "2025-03-{monday:02}",
]


def tokens(text):
    return Counter(re.findall(r"[^\W_]+|[%€<>&+°]|-(?=\d)", text))


@pytest.mark.parametrize("suffix", WRITERS)
@settings(max_examples=12)
@given(layout=st.sampled_from(LAYOUTS), told=st.lists(st.lists(LINES, min_size=1, max_size=3), min_size=3, max_size=4))
def test_every_word_and_figure_comes_back_in_its_week(tmp_path_factory, suffix, layout, told):
    weeks = [(layout.format(n=n, monday=7 * n - 4, friday=7 * n), lines) for n, lines in enumerate(told, 1)]
    student = Student(tmp_path_factory.mktemp(suffix), {f"journal.{suffix}": WRITERS[suffix](weeks)})
    read = student.notes.journal.weeks
    assert list(read) == list(range(1, len(told) + 1))
    for week, (title, lines) in zip(read.values(), weeks, strict=True):
        assert tokens(week.text.replace(title, "")) == tokens(" ".join(lines))


def text_of(student, name, content):
    return "\n".join(line.rendered() for line in read_lines(student.note(name, content)) if line.text)


def _word():
    document = docx.Document()
    paragraph = document.add_paragraph()
    looks = [
        ("", "10"),
        ("superscript", "6"),
        ("", " et "),
        ("strike", "1400"),
        ("", "1262, le 1"),
        ("superscript", "er"),
    ]
    for look, text in [*looks, ("hidden", " secret")]:
        setattr(paragraph.add_run(text).font, look or "bold", bool(look))
    return saved(document)


def _slides():
    deck = pptx.Presentation()
    paragraph = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]
    up, struck = {"baseline": "30000"}, {"strike": "sngStrike"}
    for text, look in [("10", {}), ("6", up), (" et ", {}), ("1400", struck), ("1262, le 1", {}), ("er", up)]:
        (run := paragraph.add_run()).text = text
        run.font._element.attrib.update(look)
    hidden = deck.slides.add_slide(deck.slide_layouts[0])
    hidden.shapes.title.text = "secret"
    hidden.element.set("show", "0")
    return saved(deck)


def _xlsx():
    book, up = openpyxl.Workbook(), InlineFont(vertAlign="superscript")
    book.active["A1"] = CellRichText(
        "10", TextBlock(up, "6"), " et ", TextBlock(InlineFont(strike=True), "1400"), "1262, le 1", TextBlock(up, "er")
    )
    book.active["B1"] = book.active["A2"] = book.create_sheet("Perso")["A1"] = "secret"
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[2].hidden = True
    book["Perso"].sheet_state = "hidden"
    return saved(book)


def _xls():
    sheet, up = (book := xlwt.Workbook()).add_sheet("Feuille1"), xlwt.easyfont("escapement superscript")
    sheet.write_rich_text(
        0, 0, ["10", ("6", up), " et ", ("1400", xlwt.easyfont("struck_out on")), "1262, le 1", ("er", up)]
    )
    sheet.write(1, 0, "secret")
    sheet.row(1).hidden = True
    (hidden := book.add_sheet("Perso")).write(0, 0, "secret")
    hidden.visibility = 1
    return saved(book)


STYLES = {"up": "text-position='super 58%'", "out": "text-line-through-style='solid'", "no": "display='none'"}
ODF_STYLES = "".join(f"<s:style s:name='{name}'><s:text-properties {look}/></s:style>" for name, look in STYLES.items())
ODF_TEXT = re.sub(
    r"\[(\w+):(.*?)]",
    r"<t:span t:style-name='\1'>\2</t:span>",
    "<t:p>10[up:6] et [out:1400]1262, le 1[up:er][no: secret]</t:p>",
)
LOOKS = {
    "md": lambda: "10<sup>6</sup> et ~~1400~~1262, le 1<sup>er</sup> <!-- secret -->",
    "html": lambda: (
        "<style>.c1{text-decoration:line-through}</style>10<sup>6</sup> et <span class=c1>1400</span>1262, "
        "le 1<sup>er</sup><p style='display:none'>secret</p>"
    ),
    "org": lambda: "10^{6} et +1400+ 1262, le 1^{er}\n# secret",
    "rst": lambda: ".. role:: strike\n\n10\\ :sup:`6` et :strike:`1400`\\ 1262, le 1\\ :sup:`er`\n\n.. secret",
    "tex": lambda: "$10^6$ et \\sout{1400}1262, le 1\\textsuperscript{er}% secret",
    "rtf": lambda: rtf(r"10{\super 6} et \strike 1400\strike0 1262, le 1\super er\nosupersub{\v  secret}"),
    "pdf": lambda: typst.compile(
        b"10#super(typographic: false)[6] et #strike[1400]1262, le 1#super(typographic: false)[er]"
    ),
    "odt": lambda: opendocument(ODF_TEXT, ODF_STYLES),
    "docx": _word,
    "pptx": _slides,
    "xlsx": _xlsx,
    "xls": _xls,
}


@pytest.mark.parametrize("suffix", LOOKS)
def test_exponents_and_struck_and_hidden_text(newcomer, suffix):
    assert text_of(newcomer, f"semaine_1.{suffix}", LOOKS[suffix]()) == "10⁶ et 1262, le 1er"
    assert "barré n'est pas lu (1 passage)" in newcomer.run("weeks").err


@pytest.mark.parametrize(
    ("one", "other", "is_equal"),
    [("10⁶", "un million", True), ("2,5 × 10^-3", "0,0025", True), ("10⁶", "106", False), ("10⁶", "10⁷", False)],
)
def test_a_power_is_a_quantity(one, other, is_equal):
    ((first,), (second,)) = find_quantities(one), find_quantities(other)
    assert first.equals(second) == is_equal


def word_with(xml, **parts):
    body = f"<w:document {nsdecls('w', 'm')}><w:body>{xml}</w:body></w:document>"
    return zipped(
        {
            "word/document.xml": body,
            **{f"word/{name}.xml": f"<w:x {nsdecls('w')}>{text}</w:x>" for name, text in parts.items()},
        }
    )


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


FRACTION = "<math><mfrac><mi>a</mi><mrow><mi>b</mi><mo>+</mo><mn>1</mn></mrow></mfrac></math>"
OFFICE_FRACTION = (
    "<m:oMath><m:f><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>b+1</m:t></m:r></m:den></m:f></m:oMath>"
)
NUMBERING = (
    "<w:abstractNum w:abstractNumId='1'><w:lvl w:ilvl='0'><w:start w:val='3'/><w:numFmt w:val='decimal'/>"
    "<w:lvlText w:val='Semaine %1 :'/></w:lvl></w:abstractNum><w:num w:numId='7'><w:abstractNumId w:val='1'/></w:num>"
)
NUMBERED = "<w:p><w:pPr><w:numPr><w:numId w:val='7'/></w:numPr></w:pPr>{}</w:p>"
ODF_NUMBERING = "<t:outline-style><t:l t:level='1' s:num-format='1' t:start-value='3' s:num-prefix='Semaine ' s:num-suffix=' :'/></t:outline-style>"
NESTED = "- un\n  - deux\n- trois"
ODF_ITEM = "<t:list-item><t:p>{}</t:p>{}</t:list-item>"


@pytest.mark.parametrize(
    ("suffix", "content", "seen"),
    [
        ("docx", word_with(f"<w:p>{run('50 ')}<w:r><w:sym w:font='Symbol' w:char='F06D'/></w:r>{run('m')}</w:p>"), "50 µm"),
        ("docx", word_with("<w:p><w:r><w:rPr><w:rFonts w:ascii='Symbol'/></w:rPr><w:t>a³</w:t></w:r></w:p>"), "α≥"),
        ("rtf", rtf(r"50 {\f1 m}m"), "50 µm"),
        ("html", "50 <font face=Symbol>m</font>m", "50 µm"),
        ("docx", word_with(f"<w:p>{OFFICE_FRACTION}</w:p>"), "a/(b+1)"),
        ("html", FRACTION, "a/(b+1)"),
        ("odt", opendocument("<t:p><x:frame><x:object x:href='./O'/></x:frame></t:p>", **{"O/content.xml": FRACTION}), "a/(b+1)"),
        ("tex", r"$\frac{a}{b+1}$", "a/(b+1)"),
        ("md", "Essai[^d].\n\nSuite.\n\n[^d]: 42 litres", "Essai (note : 42 litres).\nSuite."),
        ("org", "Essai[fn:1].\n\n[fn:1] 42 litres", "Essai (note : 42 litres)."),
        ("rst", "Essai\\ [1]_.\n\n.. [1] 42 litres", "Essai (note : 42 litres)."),
        ("tex", r"Essai\footnote{42 litres}.", "Essai (note : 42 litres)."),
        ("rtf", rtf(r"Essai{\super\chftn{\footnote\pard\plain 42 litres\par}}."), "Essai (note : 42 litres)."),
        ("odt", opendocument("<t:p>Essai<t:note><t:note-body><t:p>42 litres</t:p></t:note-body></t:note>.</t:p>"), "Essai (note : 42 litres)."),
        ("docx", word_with(f"<w:p>{run('Essai')}<w:r><w:rPr><w:vertAlign w:val='superscript'/></w:rPr><w:footnoteReference w:id='2'/></w:r></w:p>", footnotes=f"<w:footnote w:id='2'><w:p>{run('42 litres')}</w:p></w:footnote>"), "Essai (note : 42 litres)"),
        ("docx", word_with(NUMBERED.format(run("tri")) + NUMBERED.format(run("semis")), numbering=NUMBERING), "Semaine 3 : tri\nSemaine 4 : semis"),
        ("odt", opendocument("<t:h>tri</t:h><t:h>semis</t:h>", ODF_NUMBERING), "# Semaine 3 : tri\n# Semaine 4 : semis"),
        ("tex", r"\newcommand{\sem}[2]{\section*{Semaine #1 : #2}}\sem{3}{tri}", "## Semaine 3 : tri"),
        ("html", "<ol start=3><li>tri<li>semis</ol>", "3. tri\n4. semis"),
        ("md", "* un\n\t* deux\n* trois", NESTED),
        ("html", "<ul><li>un<ul><li>deux</li></ul></li><li>trois</li></ul>", NESTED),
        ("rst", "- un\n\n  - deux\n\n- trois", NESTED),
        ("tex", r"\begin{itemize}\item un\begin{itemize}\item deux\end{itemize}\item trois\end{itemize}", NESTED),
        ("odt", opendocument(f"<t:list>{ODF_ITEM.format('un', '<t:list>' + ODF_ITEM.format('deux', '') + '</t:list>')}{ODF_ITEM.format('trois', '')}</t:list>"), NESTED),
        ("md", "+ 12 % de ventes\n> 95 % conformes\n> cité\nsi e<a max et T>5, 2**3 + 4**2", "+ 12 % de ventes\n> 95 % conformes\ncité\nsi e<a max et T>5, 2**3 + 4**2"),
        ("md", r"\- 3 °C, 5 &gt; 4, dans C:\-x, **`~~a~~`**", r"- 3 °C, 5 > 4, dans C:\-x, `~~a~~`"),
        ("pdf", WRITERS["pdf"]([("R´eglage des pi`eces,", ["fac¸ade, ˆıle"])]), "Réglage des pièces,\nfaçade, île"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)  # fmt: skip
def test_fonts_equations_footnotes_numbers_lists_and_signs(newcomer, suffix, content, seen):
    assert text_of(newcomer, f"notes.{suffix}", content) == seen


def test_a_word_list_keeps_its_nesting(newcomer):
    document = docx.Document()
    for text, style in [("un", "List Bullet"), ("deux", "List Bullet 2"), ("trois", "List Bullet")]:
        document.add_paragraph(text, style)
    assert text_of(newcomer, "notes.docx", saved(document)) == NESTED


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.35, "0%", "35%"),
        (0.125, "0.0 %", "12,5 %"),
        (1234.5, '#,##0.00\\ "€"', "1 234,50 €"),
        (-1234.5, "#,##0\\ [$€-40C];[Red]\\-#,##0\\ [$€-40C]", "-1 235 €"),
        (-3, "0;[Red]0", "-3"),
        (2 / 3, "0.00", "0,67"),
        (0.1 + 0.2, "General", "0,3"),
        (1200, 'General" kg"', "1200 kg"),
        (612345678, '0#" "##" "##" "##" "##', "06 12 34 56 78"),
        (42, "00000", "00042"),
        (1e30, "0", "1" + "0" * 30),
        (1e6, "0.00E+00", "1000000"),
        (datetime.timedelta(hours=35.5), "[h]:mm", "35:30"),
        (datetime.time(8, 5), "hh:mm", "8:05"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, code, shown):
    assert as_shown(value, code) == shown


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("md", "# Semaine 1\n```bash\nls\n# Semaine 2\nTri.\n```sh\nls\n```\n# Semaine 3\nFin."),
        ("md", "# Semaine 1\n```\nls\n# Semaine 2\nTri.\n```\nls\n```\n# Semaine 3\nFin."),
        ("md", "# Semaine 1\nPose. <!-- à finir\n# Semaine 2\nTri --> bac.\n# Semaine 3\nFin."),
        ("md", "# Semaine 1\nPose. <!-- à finir\n# Semaine 2\nTri. <!-- vu -->\n# Semaine 3\nFin."),
        ("txt", "Semaine 1\n~~~~~~~~~\nPose.\nSemaine 2\n~~~~~~~~~\nTri.\nSemaine 3\n~~~~~~~~~\nFin."),
        ("csv", 'Semaine;Tâche\n1;"Pose\n2;Tri\n3;"Fin'),
        ("html", "<h2>Semaine 1</h2>" + "<div><font>Pose. " * 3000 + "<h2>Semaine 2</h2>Tri<h2>Semaine 3</h2>Fin"),
        ("html", "<h2>Semaine 1</h2><s>Pose <!-- à finir<h2>Semaine 2</h2>Tri<script><h2>Semaine 3</h2>Fin"),
        ("tex", r"\section{Semaine 1}Pose \begin{itemize}\item a\section{Semaine 2}Tri\section{Semaine 3}Fin"),
        ("tex", "\\section{Semaine 1}Pose à 5 $\n\n\\section{Semaine 2}Tri \\textbf{a\n\n\\section{Semaine 3}Fin"),
        ("org", "* Semaine 1\n#+begin_src sh\nPose\n* Semaine 2\nTri\n#+begin_src sh\nls\n#+end_src\n* Semaine 3\nFin"),
        ("rst", "Semaine 1\n=========\n\n``Pose\n\nSemaine 2\n=========\n\n.. inconnue::\n\n   Tri\n\nSemaine 3\n====\n\nFin"),
    ],
    ids=lambda value: value[:4],
)  # fmt: skip
def test_what_is_left_open_swallows_nothing(newcomer, suffix, content):
    newcomer.note(f"journal.{suffix}", content)
    weeks = newcomer.notes.journal.weeks
    assert list(weeks) == [1, 2, 3] and "Tri" in weeks[2].text and "Fin" in weeks[3].text


def test_what_is_past_a_limit_or_not_computed_is_said(student):
    wide, formulas = openpyxl.Workbook(), openpyxl.Workbook()
    wide.active.cell(1, 201, "loin")
    formulas.active.append(["Total", "=1+1"])
    student.note("large.xlsx", saved(wide))
    student.note("calcul.xlsx", saved(formulas))
    student.note("long.tex", "a" * 2**22)
    assert re.search(
        r"(?s)large.xlsx.*200 colonnes.*long.tex.*2 Mo.*calcul.xlsx : des formules", student.run("weeks").err
    )


def test_restructured_text_includes_no_other_file(student):
    student.save("secret.txt", "INTERDIT")
    assert "INTERDIT" not in text_of(student, "notes.rst", f"Tri.\n\n.. include:: {student.root / 'secret.txt'}")


def test_a_picture_cut_short_leaves_its_note_readable(student):
    student.note("semaine_4.md", "Taille des gourmands.\n\n![](data:image/png;base64,iVBOR...)")
    assert "Taille des gourmands." in student.notes.journal.weeks[4].text


def test_html_in_markdown_is_read_as_it_is_shown():
    page = "<style>\np { color: red; }\n</style>\n"
    page += "<table>\n<tr><th>Pots</th><td>40</td></tr>\n</table>\n<ul><li>Semis</li></ul>"
    assert [line.text for line in parse_text(page) if line.text] == ["Pots | 40", "Semis"]
