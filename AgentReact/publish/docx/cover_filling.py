"""Filling a school's cover with the facts of `stage.toml`: as a model or the student said, or else by its labels."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from docx.oxml.ns import qn

from AgentReact.publish.docx.template import own_text, pieces_of
from AgentReact.publish.typography import WORDS, printable
from AgentReact.report.citations import gap
from AgentReact.report.cover_lines import FACTS
from RAG.language.names import first_names
from RAG.language.text import fold

# The labels of each fact, in lower case and without accents. The first pattern that matches wins.
FIELDS = {
    "tuteur_ecole": r"(?:tut\w+|encadr\w+|responsable|referent\w*|supervisor)"
    r".*(?:pedago|ecole|academ|universit|iut|enseign)|enseignant|academic",
    "tuteur_entreprise": r"tut(?:eur|rice|or)|maitre(?:sse)? d|encadr|supervis|responsable (?:de|du) stage",
    "annee": r"annee (?:universitaire|scolaire|academique)|academic year",
    "dates": r"^(?:dates?|periode|period)(?! de (?:soutenance|remise|rendu|naissance))\b",
    "titre": r"^(?:titre|sujet|intitule|theme|title)\b(?!.*(?:formation|diplome))",
    "entreprise": r"^(?:nom de l'|nom de la )?(?:entreprise|societe|organisme|structure|company)(?: d'accueil)?$",
    "ecole": r"^(?:nom de l')?(?:ecole|etablissement|universite|school)$",
    "formation": r"^(?:nom de la )?(?:formation|filiere|diplome|specialite|cursus|parcours|course)\b",
    "etudiant": r"prenoms?\W+(?:et )?nom|noms?\W+(?:et |et le )?prenom|etudiant|stagiaire|eleve|auteur"
    r"|^(?:presente|redige|realise|soutenu|elabore)e?(?: et \w+)? par|^name$",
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
# `Tuteur : .....`. Its value ends at a tab, or at a run of spaces before another label.
LABELLED = re.compile(r"([^:\n\t]{2,70}):[ \u00a0\t]*((?:(?! {3,}[^:\n\t]+:)[^\n\t])*)")
MOST_BLANK_LINES = 3  # between a label and its value
LONGEST_LABEL = 7  # words
# A line that no student wrote of themselves: the school's name or address, or the kind of document.
IS_THE_SCHOOLS = re.compile(
    r"\b(?:universit|institut|ecole|iut|lycee|facult|ufr|departement|campus|ministere|republique|academie|rue|avenue"
    r"|cedex|master|licence|diplome|bachelor|ingenieur)|^(?:rapport|memoire|projet) (?:de |d'|interne)(?:\S+ ?){1,4}$"
)
NAMES_A_PERSON = re.compile(r"\b(?:m|mme|mlle|mr|dr|pr|monsieur|madame)\b\.? \w")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def _field(label: str) -> str:
    """Return the name of the fact that a label asks for, or an empty string."""
    folded = " ".join(fold(label).strip(" :.…_()«»").split())
    if len(folded.split()) > LONGEST_LABEL or OTHER_FIELD.match(folded):
        return ""
    return next((name for name, pattern in FIELDS.items() if re.search(pattern, folded)), "")


def paragraphs_of(blocks: list[Any]) -> list[Any]:
    return [paragraph for block in blocks for paragraph in block.iter(qn("w:p"))]


def _replace(paragraph: Any, start: int, end: int, value: str) -> None:
    """Replace a span of a paragraph's text with `value`, which takes the look of the first words that it replaces."""
    pieces = pieces_of(paragraph)
    for (node, text), stop in zip(pieces, accumulate(len(text) for _, text in pieces), strict=True):
        begin = stop - len(text)
        if node.tag == qn("w:t") and begin <= end and (stop > start or stop == end):
            node.text = text[: max(0, start - begin)] + value + text[end - begin :]
            value = ""
            node.set(qn("xml:space"), "preserve")
    if value:
        paragraph.add_r().text = value


def _names_a_person(text: str) -> bool:
    folded = fold(text)
    has_a_first_name = any(fold(word) in first_names() for word in re.findall(r"\b[A-ZÉ][\w-]+", text))
    return bool(has_a_first_name or NAMES_A_PERSON.search(folded)) and not IS_THE_SCHOOLS.search(folded)


def is_plainly_the_schools(line: str) -> bool:
    """Tell whether a line is an ornament, or a short one with no date that names the school or the kind of document."""
    if not re.search(r"\w{2}", line):
        return True
    return bool(IS_THE_SCHOOLS.search(fold(line))) and len(line.split()) <= 12 and not re.search(r"\b20\d\d\b", line)


def _is_a_label(line: str) -> bool:
    return line.endswith(":") or (bool(_field(line)) and not _names_a_person(line))


def _is_a_blank(value: str) -> bool:
    """Tell whether a value only stands for the one to come: `.....`, `[Titre]`, `Prénom Nom`, `M. (Mme) ***`."""
    is_marked = bool(BRACKETS.search(value) or YEARS.fullmatch(value) or re.search(BLANK, value))
    return is_marked or not re.search(r"\w{4}", value) or bool(_field(value) and not _names_a_person(value))


def _lines_outside(text: str, changes: list[tuple[int, int, str]]) -> list[str]:
    """Return the lines of a paragraph that no change touches."""
    lines = re.finditer(r"[^\n]+", text)
    return [
        line[0].strip()
        for line in lines
        if not any(line.start() <= end and start <= line.end() for start, end, _ in changes)
    ]


def _is_label_of(paragraph: Any, following: Any) -> bool:
    """Tell whether `paragraph` is a bare label whose value is in `following`: the next cell, or the next line."""
    text, value, cell = own_text(paragraph), own_text(following), paragraph.getparent()
    if not _field(text) or text.partition(":")[2].strip() or BRACKETS.search(text) or ":" in value:
        return False
    is_blank = bool(re.fullmatch(rf"\s*(?:{BLANK}|{BRACKETS.pattern})\s*", value))
    awaits_value = is_blank or _field(value) in ("nom", "etudiant")
    if cell.tag == qn("w:tc") and following.getparent() is cell.getnext():
        return awaits_value or not _field(value)
    if _field(text) in ("etudiant", "tuteur_entreprise", "tuteur_ecole") and _names_a_person(value):
        return not STANDS_FOR_ITS_VALUE.match(fold(text))  # a former student, or their tutor
    is_a_former_title = _field(text) == "titre" and bool(value.strip()) and not _field(value)
    return (awaits_value or is_a_former_title) and ":" in text


def _next_line(paragraphs: list[Any], index: int) -> Any:
    """Return the paragraph that may hold the value of the one at `index`: the next cell's, or the next with text."""
    later = paragraphs[index + 1 :]
    if later and later[0].getparent() is not paragraphs[index].getparent():
        return later[0]
    return next((paragraph for paragraph in later[:MOST_BLANK_LINES] if own_text(paragraph).strip()), None)


def _unbind(paragraph: Any) -> None:
    """Cut the content controls around and in a paragraph from their stored value, which Word would show again."""
    for control in [*paragraph.iterancestors(qn("w:sdt")), *paragraph.iter(qn("w:sdt"))]:
        for setting in control.findall("{*}sdtPr/{*}dataBinding") + control.findall("{*}sdtPr/{*}showingPlcHdr"):
            setting.getparent().remove(setting)


class CoverFiller:
    """Writes the facts into a school's cover. `filled` names the facts that found a place."""

    def __init__(self, facts: dict[str, str], language: str, decided: dict[str, str]) -> None:
        """`decided` gives, by a line's text, what it becomes, with `{titre}` and the like in place of the facts."""
        self._language, self._decided = language, decided
        self._facts = {name: printable(value) for name, value in facts.items()}
        if "etudiant" in facts and "prenom" not in facts:
            self._facts["prenom"], _, self._facts["nom"] = self._facts["etudiant"].partition(" ")
        self.filled: set[str] = set()
        self._untouched: list[str] = []
        self._overwritten: list[str] = []  # the values that labels led us to replace, and that were no blanks
        self._replaced: dict[str, str] = {}  # what each former value, or decided line, became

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

    def _decided_changes(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield the spans in which a line differs from what was decided, so that the other words keep their looks."""
        old, new = (re.findall(r"\{\w+\}|\w+|.|\n", side) for side in (text, self._decided[text.strip()]))
        ends = [0, *accumulate(map(len, old))]
        for change, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            value = PLACEHOLDER.sub(lambda name: self._value(name[1]), "".join(new[first:last]))
            if change != "equal" or value != text[ends[start] : ends[end]]:
                yield ends[start], ends[end], value

    def fill(self, cover: list[Any]) -> None:
        paragraphs = paragraphs_of(cover)
        done: set[Any] = set()
        for index, paragraph in enumerate(paragraphs):
            if paragraph in done or not (text := own_text(paragraph)).strip():
                continue
            following = _next_line(paragraphs, index)
            if text.strip() in self._decided:
                target, changes = paragraph, list(self._decided_changes(text))
            elif (
                following is not None
                and own_text(following).strip() not in self._decided
                and _is_label_of(paragraph, following)
            ):
                target, changes = following, [(0, len(own_text(following)), self._value(_field(text)))]
            elif not (changes := list(self._changes(text))):
                self._untouched += _lines_outside(text, [])
                continue
            else:
                target = paragraph
            done.add(target)
            if text.strip() not in self._decided:
                values = (own_text(target)[start:end].strip() for start, end, _ in changes)
                self._overwritten += [value for value in values if not _is_a_blank(value)]
                self._untouched += _lines_outside(own_text(target), changes)
                self._replaced |= {own_text(target)[start:end].strip(): value.strip() for start, end, value in changes}
            _unbind(target)
            for start, end, value in sorted(changes, reverse=True):
                _replace(target, start, end, value)
            if text.strip() in self._decided:
                self._replaced[text.strip()] = own_text(target).strip()

    def follow_in(self, edges: list[Any]) -> None:
        """Make the cover's changes in headers and footers too, which often repeat a former title or name."""
        changes = dict.fromkeys(self.suspects, "") | self._replaced
        olds = sorted((old for old in changes if len(old.split()) > 1), key=len, reverse=True)
        for paragraph in paragraphs_of(edges):
            values, was_anothers = [], False
            for old in olds:
                if found := re.search(re.escape(old), own_text(paragraph), re.IGNORECASE):
                    _unbind(paragraph)
                    _replace(paragraph, *found.span(), changes[old])
                    values.append(changes[old])
                    was_anothers |= changes[old] != old and not _is_a_blank(old)
            # The rest of a former student's line is theirs too, unless it holds a field, such as the page's number.
            if was_anothers and not paragraph.xpath(".//w:fldChar | .//w:fldSimple"):
                _replace(paragraph, 0, len(own_text(paragraph)), " – ".join(filter(None, values)))

    @property
    def suspects(self) -> list[str]:
        """The words that may be a former student's. With any, labels cannot be trusted, and each line must be decided.

        A cover that was filled in before is trusted only if every line of it is a label, a value or the school's.
        """
        lines = [line for line in self._untouched if not is_plainly_the_schools(line) and not _is_a_label(line)]
        has_title = "titre" in self.filled
        telling = [line for line in lines if _names_a_person(line) or (not has_title and len(line.split()) > 2)]
        return list(dict.fromkeys([*lines, *self._overwritten] if self._overwritten and lines else telling))


def lines_and_guesses(cover: list[Any], language: str) -> dict[str, str]:
    """Map each paragraph of a cover to what its labels would make of it, with `{titre}` and the like for the facts."""
    paragraphs = paragraphs_of(cover)
    texts = [own_text(paragraph).strip() for paragraph in paragraphs]
    CoverFiller({name: f"{{{name}}}" for name in (*FACTS, "prenom", "nom")}, language, {}).fill(cover)
    return {text: own_text(paragraph).strip() for text, paragraph in zip(texts, paragraphs, strict=True) if text}
