"""Filling a school's cover with the facts of `stage.toml`, and reading it back for the PDF."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from AgentReact.publish.document import CoverLine, Picture, Run
from AgentReact.publish.docx.template import Template, text_of
from AgentReact.publish.pictures import as_picture
from AgentReact.publish.typography import WORDS, printable
from AgentReact.report.citations import GAP, gap
from AgentReact.report.dates import day_of
from RAG.language.text import fold
from RAG.sources.images import BadImage

# The first that matches a label names its fact.
FIELDS = {
    "tuteur_ecole": r"(?:tut\w+|encadr\w+|responsable|referent\w*|supervisor)"
    r".*(?:pedago|ecole|academ|universit|iut|enseign)|enseignant|academic",
    "tuteur_entreprise": r"tut(?:eur|rice|or)|maitre(?:sse)? d|encadr|supervis",
    "annee": r"annee (?:universitaire|scolaire|academique)|academic year",
    "dates": r"^(?:dates?|periode|period)(?! de (?:soutenance|remise|rendu|naissance))\b",
    "titre": r"^(?:titre|sujet|intitule|theme|title)\b(?!.*(?:formation|diplome))",
    "entreprise": r"^(?:nom de l'|nom de la )?(?:entreprise|societe|organisme|structure|company)(?: d'accueil)?$",
    "ecole": r"^(?:nom de l')?(?:ecole|etablissement|universite|school)$",
    "formation": r"^(?:nom de la )?(?:formation|filiere|diplome|specialite|cursus|parcours|course)\b",
    "etudiant": r"prenoms?\W+(?:et )?nom|noms?\W+(?:et |et le )?prenom|etudiant|stagiaire|eleve|auteur"
    r"|^(?:presente|redige|realise) par|^name$",
    "prenom": r"^(?:votre )?prenoms?$",
    "nom": r"^(?:votre )?nom$",
}
OTHER_FIELD = re.compile(r"logo|adresse|signature|visa|e?-?mail|tel")
STANDS_FOR_ITS_VALUE = re.compile(r"(?:votre )?(?:pre)?nom\b|titre|sujet|intitule|dates? d")
BRACKETS = re.compile(r"\{\{?([^{}\n]{1,80})\}\}?|\[([^\[\]\n]{1,80})\]|<([^<>\n]{1,80})>")
BLANK = r"(?:[._…]{2,}|…|[xXjJ]{2}\W\S*)[._…/ \d]*"
DATES = re.compile(rf"(?i)\bdu {BLANK}au {BLANK}")
YEARS = re.compile(r"20[\dxX._…]{1,3} ?[-–/] ?20[\dxX._…]{1,3}")
LABELLED = re.compile(r"([^:\n\t]{2,70}):[ \u00a0\t]*([^\n\t]*)")
LONGEST_LABEL = 7  # words
EMU = 12_700  # in a point
SIDES = {1: "center", 2: "right"}


def _field(label: str) -> str:
    folded = " ".join(fold(label).strip(" :.…_()«»").split())
    is_a_label = len(folded.split()) <= LONGEST_LABEL and not OTHER_FIELD.match(folded)
    return next((name for name, pattern in FIELDS.items() if is_a_label and re.search(pattern, folded)), "")


def _pieces(paragraph: Any) -> list[tuple[Any, str]]:
    """A text box in it has paragraphs of its own."""
    marks = {qn("w:br"): "\n", qn("w:tab"): "\t"}
    found = (one for one in paragraph.iter(qn("w:t"), *marks) if next(one.iterancestors(qn("w:p"))) is paragraph)
    return [(one, marks.get(one.tag) or one.text or "") for one in found if one.getparent().tag == qn("w:r")]


def _text(paragraph: Any) -> str:
    return "".join(text for _, text in _pieces(paragraph))


def _replace(paragraph: Any, start: int, end: int, value: str) -> None:
    """The value takes the look of the first words that it replaces."""
    pieces = _pieces(paragraph)
    for (node, text), stop in zip(pieces, accumulate(len(text) for _, text in pieces), strict=True):
        begin = stop - len(text)
        if node.tag == qn("w:t") and begin <= end and (stop > start or stop == end):
            node.text, value = text[: max(0, start - begin)] + value + text[end - begin :], ""
            node.set(qn("xml:space"), "preserve")
    if value:
        paragraph.add_r().text = value


def _labels(paragraph: Any, following: Any) -> bool:
    """A label alone has its value in the next cell, or on the next line if that waits for one."""
    text, value, cell = _text(paragraph), _text(following), paragraph.getparent()
    if not _field(text) or text.partition(":")[2].strip() or BRACKETS.search(text) or ":" in value:
        return False
    waits = bool(re.fullmatch(rf"\s*(?:{BLANK}|{BRACKETS.pattern})\s*", value)) or _field(value) in ("nom", "etudiant")
    is_in_a_row = cell.tag == qn("w:tc") and following.getparent() is cell.getnext()
    return (waits or not _field(value)) if is_in_a_row else (waits and ":" in text)


class CoverFiller:
    def __init__(self, facts: dict[str, str], language: str) -> None:
        self._language, self._facts = language, {name: printable(value) for name, value in facts.items()}
        if "etudiant" in facts:
            self._facts["prenom"], _, self._facts["nom"] = self._facts["etudiant"].partition(" ")
        if last := day_of(facts.get("fin", "")):
            first_year = last.year - (last.month < 10)  # An internship that ends in September closes its year.
            self._facts["annee"] = f"{first_year}-{first_year + 1}"
        self.filled: set[str] = set()

    def _value(self, field: str) -> str:
        self.filled.add("etudiant" if field in ("prenom", "nom") else field)
        name = WORDS[self._language]["facts"].get(field, field).lower()
        return self._facts.get(field) or gap(name, self._language)

    def _changes(self, text: str) -> Iterator[tuple[int, int, str]]:
        for line in re.finditer(r"[^\n]+", text):
            start, end = line.span()
            labelled = [one for one in LABELLED.finditer(text, start, end) if _field(one[1])]
            named = [(one, _field(one[one.lastindex or 0])) for one in BRACKETS.finditer(text, start, end)]
            named += [(one, "dates") for one in DATES.finditer(text, start, end)]
            named += [(one, "annee") for one in YEARS.finditer(text, start, end) if "annee" in self._facts]
            if labelled:
                for one in labelled:
                    yield *one.span(2), ("" if text[one.start(2) - 1].isspace() else " ") + self._value(_field(one[1]))
            elif any(field for _, field in named):
                yield from ((*one.span(), self._value(field)) for one, field in named if field)
            elif STANDS_FOR_ITS_VALUE.match(fold(line[0].strip())) and _field(line[0]):
                yield start, end, self._value(_field(line[0]))

    def fill(self, cover: list[Any]) -> None:
        paragraphs, done = [one for block in cover for one in block.iter(qn("w:p"))], set[Any]()
        for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=True):
            text = _text(paragraph)
            if paragraph in done:
                continue
            if following is not None and _labels(paragraph, following):
                _replace(following, 0, len(_text(following)), self._value(_field(text)))
                done.add(following)
                continue
            for start, end, value in sorted(self._changes(text), reverse=True):
                _replace(paragraph, start, end, value)


def _logos(paragraph: Any, template: Template, room: float) -> Iterator[Picture]:
    for drawing in paragraph.xpath("w:r/w:drawing/*[.//a:blip/@r:embed]"):
        data = template.file.part.related_parts[drawing.xpath(".//a:blip/@r:embed")[0]].blob
        width = int(drawing.find(qn("wp:extent")).get("cx")) / EMU
        with suppress(BadImage):  # a drawing, such as EMF: the DOCX keeps it, and the PDF cannot
            yield as_picture(data, min(width, room), 200)


def cover_lines(template: Template, room: float) -> Iterator[CoverLine]:
    """A row of a table is one line. What Word keeps twice, for its older versions, is read once."""
    for node in (one for block in template.cover for one in block.iter(qn("w:p"))):
        row = next(node.iterancestors(qn("w:tr")), None)
        is_a_pair = row is not None and len(list(row.iter(qn("w:p")))) == 2
        is_a_copy = any(one.tag.endswith("}Fallback") for one in node.iterancestors())
        if is_a_copy or (row is not None and is_a_pair and node is not next(row.iter(qn("w:p")))):
            continue
        paragraph, text = Paragraph(node, template.file), (text_of(row) if is_a_pair else _text(node)).strip()
        size, bold = (template.inherited(paragraph, "font", name) for name in ("size", "bold"))
        runs = [Run(printable(text.replace("\t", "\u2003")), bool(bold), gap=bool(GAP.search(text)))] if text else []
        side = SIDES.get(template.inherited(paragraph, "paragraph_format", "alignment"), "left")
        yield CoverLine(runs, size.pt if size else template.layout.size, side, list(_logos(node, template, room)))
