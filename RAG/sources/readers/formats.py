"""Any supported file, as lines."""

import importlib
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from RAG.sources.readers.lines import BROKEN, MAX_CHARACTERS, MAX_FILE_BYTES, REFUSED, Line, Unreadable, too_big
from RAG.sources.readers.typeface import WAS_STRUCK, in_font
from RAG.workspace.errors import Undecodable

# Each suffix's reader, as `module.function`. It is imported when needed, so text does not wait for a PDF library.
READERS = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown"), "markdown.read"),
    **dict.fromkeys((".html", ".htm"), "html.read"),
    **dict.fromkeys((".csv", ".tsv"), "tables.read_csv"),
    **dict.fromkeys((".xlsx", ".xlsm"), "tables.read_xlsx"),
    **dict.fromkeys((".odt", ".ods"), "opendocument.read"),
    ".xls": "tables.read_xls",
    ".docx": "word.read",
    ".pdf": "pdf.read",
    ".org": "other.org.read",
    ".rst": "other.restructured.read",
    ".tex": "other.latex.read",
    ".ipynb": "other.notebook.read",
    ".rtf": "other.rich_text.read",
    ".pptx": "other.slides.read",
    **dict.fromkeys((".eml", ".mht", ".mhtml"), "other.mail.read"),  # OneNote exports a page as a message.
}
ADVICE = {
    ".doc .pages .gdoc .one": "format non lu : enregistrez-le en DOCX ou en PDF",
    ".numbers .gsheet": "format non lu : enregistrez-le en XLSX ou en CSV",
    ".ppt .odp .key": "format non lu : enregistrez-le en PPTX ou en PDF",
    ".zip .7z .rar .gz .tar": "archive : décompressez-la dans le dossier",
    ".msg": "format non lu : enregistrez ce message en EML",
}
# Their libraries take seconds for each megabyte.
SLOW_FORMATS, MAX_SLOW_BYTES = (".org", ".rst", ".tex"), 2 * 2**20
MOST_NULS = 0.04  # Past this share of its characters, a file is data and not prose.
INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\xad\u200b\u200e\u200f\u2060\ufeff]")
PRIVATE_SYMBOL = re.compile("[\uf020-\uf0ff]")  # left by a symbol font, in a PDF or in pasted text
PLAIN_FORMS = str.maketrans({"\u00a0": " ", "\u202f": " ", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"})


def _tidy(text: str) -> str:
    """Normalise a line's text: no trace of struck runs, no invisible characters, plain spaces and no ligatures."""
    if WAS_STRUCK in text:  # It parts two figures, so that they do not become one.
        text = " ".join(re.sub(rf"(?<=\d) ?{WAS_STRUCK} ?(?=\d)", " … ", text).replace(WAS_STRUCK, " ").split())
    text = PRIVATE_SYMBOL.sub(lambda symbol: in_font(symbol[0], "symbol"), text)
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text).translate(PLAIN_FORMS))


def read_lines(path: Path) -> list[Line]:
    """Read a file with the reader of its suffix. Raise Unreadable, with advice for the student, if that fails."""
    suffix = path.suffix.lower()
    if suffix and suffix not in READERS:
        advice = (text for suffixes, text in ADVICE.items() if suffix in suffixes.split())
        raise Unreadable(next(advice, "format inconnu : enregistrez-le en texte, en DOCX ou en PDF"))
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_big(f"{MAX_FILE_BYTES >> 20} Mo")
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(REFUSED) from error
    module, function = READERS[suffix or ".txt"].rsplit(".", 1)
    if suffix in SLOW_FORMATS and len(data) > MAX_SLOW_BYTES:
        raise too_big(f"{MAX_SLOW_BYTES >> 20} Mo")
    if module == "markdown" and len(data) > 2 * MAX_CHARACTERS:
        raise too_big(f"{MAX_CHARACTERS} caractères")
    reader = getattr(importlib.import_module(f"{__package__}.{module}"), function)
    try:
        lines: list[Line] = reader(data)
    except Unreadable:
        raise
    except Undecodable as error:
        raise Unreadable(error.reason) from None
    except Exception as error:  # Each library has its own errors for a broken file.
        raise Unreadable(BROKEN) from error
    length = sum(len(line.text) for line in lines)
    nuls = sum(line.text.rstrip("\0").count("\0") for line in lines)
    if nuls > length * MOST_NULS:
        raise Unreadable("ce n'est pas du texte : enregistrez-le de nouveau en texte UTF-8")
    if length > MAX_CHARACTERS:
        raise too_big(f"{MAX_CHARACTERS} caractères")
    struck = sum(line.text.count(WAS_STRUCK) for line in lines)
    lines = [replace(line, text=_tidy(line.text), cells=tuple(map(_tidy, line.cells))) for line in lines]
    if struck:
        lines.append(Line("", remark=f"ce qui est barré n'est pas lu ({struck} passage{'s' if struck > 1 else ''})"))
    return lines
