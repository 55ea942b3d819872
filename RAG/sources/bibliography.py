"""A work that the student read, and the BibTeX files that list some."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

from RAG.sources.readers.lines import REFUSED, Unreadable, too_big
from RAG.workspace.errors import Undecodable
from RAG.workspace.files import read_text

MAX_BYTES = 2**20
SMALL_DIGITS = {"_": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), "^": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")}
CONTAINERS = ("journal", "journaltitle", "booktitle", "publisher", "school", "institution", "organization")


@dataclass(frozen=True)
class Reference:
    """A work, as a bibliography cites it. A field that is not known is empty, and never guessed."""

    title: str = ""
    url: str = ""
    read_on: str = ""  # an ISO date
    authors: str = ""
    year: str = ""
    container: str = ""  # its journal or its publisher
    details: str = ""  # its volume, its pages or its ISBN
    is_a_page: bool = False  # of the web, so it needs no author or year
    is_a_file: bool = False  # of the notes, of which only the title is known
    is_dated_by_its_week: bool = False  # `read_on` is that week's first day.


def _url(fields: dict[str, str]) -> str:
    if fields.get("url"):
        return fields["url"]
    if fields.get("doi"):
        return f"https://doi.org/{fields['doi']}"
    address = re.search(r"https?://[^\s{}]+", fields.get("howpublished", ""))
    return address[0] if address else ""


def _reference(fields: dict[str, str], kind: str) -> Reference:
    """Build a reference from the fields of a BibTeX entry of type `kind`."""

    def field(*names: str) -> str:
        """Return the first of these fields that is filled, as plain text."""
        from pylatexenc.latex2text import LatexNodes2Text

        value = _with_small_digits(next(filter(None, map(fields.get, names)), ""))
        return " ".join(LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", value)).split())

    labels = {"volume": "vol. ", "number": "n° ", "pages": "p. ", "isbn": "ISBN "}
    url = _url(fields)
    return Reference(
        title=field("title"),
        url=url.replace("\\", ""),
        read_on=field("urldate"),
        authors=field("author", "editor").replace(" and others", " et al.").replace(" and ", " ; "),
        year=field("year", "date")[:4],
        container=field(*CONTAINERS),
        details=", ".join(label + field(name) for name, label in labels.items() if fields.get(name)),
        is_a_page=bool(url) and kind in ("online", "misc", "www", "electronic"),
    )


def _with_inherited(fields: dict[str, str], entries: dict[str, dict[str, str]]) -> dict[str, str]:
    """Complete an entry from the volume that its `crossref` names, whose title is the entry's `booktitle`."""
    volume = entries.get(fields.get("crossref", ""), {})
    return {"booktitle" if name == "title" else name: value for name, value in volume.items()} | fields


def _with_small_digits(latex: str) -> str:
    """Write `CO$_2$` as `CO₂`, and `m$^2$` as `m²`."""

    def small(script: re.Match[str]) -> str:
        return (script[2] or script[3]).translate(SMALL_DIGITS[script[1]])

    return re.sub(r"\$[^$]*\$", lambda formula: re.sub(r"([_^])(?:\{(\d+)\}|(\d))", small, formula[0]), latex)


def read_bibtex(path: Path) -> tuple[dict[str, Reference], list[int]]:
    """Return a BibTeX file's references by key, and the line numbers of the entries that cannot be read."""
    from bibtexparser.entrypoint import parse_string

    if path.stat().st_size > MAX_BYTES:
        raise too_big(f"{MAX_BYTES >> 20} Mo")
    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    try:
        library = parse_string(read_text(path))
    except Undecodable as error:
        raise Unreadable(error.reason) from None
    except OSError as error:
        raise Unreadable(REFUSED) from error
    entries = {entry.key: {one.key.lower(): str(one.value) for one in entry.fields} for entry in library.entries}
    references = {
        entry.key: _reference(_with_inherited(entries[entry.key], entries), entry.entry_type.lower())
        for entry in library.entries
    }
    return references, [(block.start_line or 0) + 1 for block in library.failed_blocks]
