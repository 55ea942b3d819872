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

# The labels of each fact, in lower case and without accents. The first pattern that matches wins.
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
OTHER_FIELD = re.compile(r"logo|adresse|signature|visa|e?-?mail|tel")  # labels that are left as they are
# A label that is alone on its line, and that its value replaces: `Titre du rapport`.
STANDS_FOR_ITS_VALUE = re.compile(r"(?:votre )?(?:pre)?nom\b|titre|sujet|intitule|dates? d")
BRACKETS = re.compile(r"\{\{?([^{}\n]{1,80})\}\}?|\[([^\[\]\n]{1,80})\]|<([^<>\n]{1,80})>")  # `{nom}`, `[nom]`, `<nom>`
BLANK = r"(?:[._…]{2,}|…|[xXjJ]{2}\W\S*)[._…/ \d]*"  # `.....`, `____`, `JJ/MM/AAAA`
DATES = re.compile(rf"(?i)\bdu {BLANK}au {BLANK}")  # `du ..... au .....`
YEARS = re.compile(r"20[\dxX._…]{1,3} ?[-–/] ?20[\dxX._…]{1,3}")  # `20XX-20XX`
LABELLED = re.compile(r"([^:\n\t]{2,70}):[ \u00a0\t]*([^\n\t]*)")  # `Tuteur : .....`
LONGEST_LABEL = 7  # words
EMU = 12_700  # in a point
SIDES = {1: "center", 2: "right"}  # by Word's number for the alignment


def _field(label: str) -> str:
    """Return the name of the fact that a label asks for, or an empty string."""
    folded = " ".join(fold(label).strip(" :.…_()«»").split())
    if len(folded.split()) > LONGEST_LABEL or OTHER_FIELD.match(folded):
        return ""
    return next((name for name, pattern in FIELDS.items() if re.search(pattern, folded)), "")


def _pieces(paragraph: Any) -> list[tuple[Any, str]]:
    """List a paragraph's texts, breaks and tabs with their characters. Leave out the paragraphs of its text boxes."""
    marks = {qn("w:br"): "\n", qn("w:tab"): "\t"}
    nodes = (node for node in paragraph.iter(qn("w:t"), *marks) if next(node.iterancestors(qn("w:p"))) is paragraph)
    return [(node, marks.get(node.tag) or node.text or "") for node in nodes if node.getparent().tag == qn("w:r")]


def _paragraphs(blocks: list[Any]) -> list[Any]:
    return [paragraph for block in blocks for paragraph in block.iter(qn("w:p"))]


def _text(paragraph: Any) -> str:
    return "".join(text for _, text in _pieces(paragraph))


def _replace(paragraph: Any, start: int, end: int, value: str) -> None:
    """Replace a span of a paragraph's text with `value`, which takes the look of the first words that it replaces."""
    pieces = _pieces(paragraph)
    for (node, text), stop in zip(pieces, accumulate(len(text) for _, text in pieces), strict=True):
        begin = stop - len(text)
        if node.tag == qn("w:t") and begin <= end and (stop > start or stop == end):
            node.text = text[: max(0, start - begin)] + value + text[end - begin :]
            value = ""
            node.set(qn("xml:space"), "preserve")
    if value:
        paragraph.add_r().text = value


def _is_label_of(paragraph: Any, following: Any) -> bool:
    """Tell whether `paragraph` is a bare label whose value goes in `following`: the next cell, or a blank next line."""
    text, value, cell = _text(paragraph), _text(following), paragraph.getparent()
    if not _field(text) or text.partition(":")[2].strip() or BRACKETS.search(text) or ":" in value:
        return False
    is_blank = bool(re.fullmatch(rf"\s*(?:{BLANK}|{BRACKETS.pattern})\s*", value))
    awaits_value = is_blank or _field(value) in ("nom", "etudiant")
    if cell.tag == qn("w:tc") and following.getparent() is cell.getnext():
        return awaits_value or not _field(value)
    return awaits_value and ":" in text


class CoverFiller:
    """Writes the facts into a school's cover. `filled` names the facts that found a place."""

    def __init__(self, facts: dict[str, str], language: str) -> None:
        self._language = language
        self._facts = {name: printable(value) for name, value in facts.items()}
        if "etudiant" in facts:
            self._facts["prenom"], _, self._facts["nom"] = self._facts["etudiant"].partition(" ")
        if last := day_of(facts.get("fin", "")):
            # An internship that ends by September closes its academic year.
            first_year = last.year - 1 if last.month < 10 else last.year
            self._facts["annee"] = f"{first_year}-{first_year + 1}"
        self.filled: set[str] = set()

    def _value(self, field: str) -> str:
        """Return a fact, or a gap if it is unknown, and record its field as filled."""
        self.filled.add("etudiant" if field in ("prenom", "nom") else field)
        name = WORDS[self._language]["facts"].get(field, field).lower()
        return self._facts.get(field) or gap(name, self._language)

    def _changes(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield the start, the end and the new text of each span to fill in a paragraph's text."""
        for line in re.finditer(r"[^\n]+", text):
            start, end = line.span()
            labelled = [match for match in LABELLED.finditer(text, start, end) if _field(match[1])]
            blanks = [(match, _field(match[match.lastindex or 0])) for match in BRACKETS.finditer(text, start, end)]
            blanks += [(match, "dates") for match in DATES.finditer(text, start, end)]
            if "annee" in self._facts:
                blanks += [(match, "annee") for match in YEARS.finditer(text, start, end)]
            if labelled:
                for match in labelled:
                    space = "" if text[match.start(2) - 1].isspace() else " "
                    yield *match.span(2), space + self._value(_field(match[1]))
            elif any(field for _, field in blanks):
                yield from ((*match.span(), self._value(field)) for match, field in blanks if field)
            elif STANDS_FOR_ITS_VALUE.match(fold(line[0].strip())) and _field(line[0]):
                yield start, end, self._value(_field(line[0]))

    def fill(self, cover: list[Any]) -> None:
        paragraphs = _paragraphs(cover)
        done: set[Any] = set()
        for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=True):
            text = _text(paragraph)
            if paragraph in done:
                continue
            if following is not None and _is_label_of(paragraph, following):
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
    """Read a school's cover as lines for the PDF. A table's row of two paragraphs is one line."""
    for node in _paragraphs(template.cover):
        row = next(node.iterancestors(qn("w:tr")), None)
        in_row = [] if row is None else _paragraphs([row])
        is_a_pair = len(in_row) == 2
        # Word keeps a second copy of a text box, for its older versions.
        is_a_copy = any(ancestor.tag.endswith("}Fallback") for ancestor in node.iterancestors())
        if is_a_copy or (is_a_pair and node is not in_row[0]):
            continue
        paragraph = Paragraph(node, template.file)
        text = (text_of(row) if is_a_pair else _text(node)).strip()
        size, bold = (template.inherited(paragraph, "font", name) for name in ("size", "bold"))
        runs = [Run(printable(text.replace("\t", "\u2003")), bool(bold), gap=bool(GAP.search(text)))] if text else []
        side = SIDES.get(template.inherited(paragraph, "paragraph_format", "alignment"), "left")
        yield CoverLine(runs, size.pt if size else template.layout.size, side, list(_logos(node, template, room)))
