"""Which of the student's sentences can stand in a report, and how much each is worth."""

import re
from dataclasses import dataclass

from AgentReact.writers.extractive.phrases import capitalised
from RAG.language.names import find_names
from RAG.language.quantities import find_quantities
from RAG.language.terms import terms
from RAG.language.text import fold, sentences, stems
from RAG.notes import Notes
from RAG.sources.readers import Line
from RAG.weeks.journal import Week
from RAG.weeks.marks import is_bare_mark
from RAG.weeks.paragraphs import Paragraph

_day = r"(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|monday|tuesday|wednesday|thursday|friday)"
_when = rf"{_day}(?: \d\d?(?:/\d\d?| [a-zéû]+(?= ?:))?)?(?: (?:matin|soir|midi|après-midi|aprem))?"
DAY_PREFIX = re.compile(
    rf"(?i)(?:{_when}(?:(?: et | à |, |-| ?/ ?){_when}){{0,3}}(?: ?[:,–-] ?| (?=j['’]|je |on |nous ))"
    r"|aujourd['’]hui,? |\[[ x]\] )"
)
TO_DO = re.compile(
    r"(?:(?:reste )?a faire|a venir|to ?do|penser a|ne pas oublier|a prevoir|prochaine|semaine prochaine|next"
    r"|pense-bete|\[ \])"
)
PRIVATE = re.compile(
    r"\b(?:week-?end|we\b|cantine|dejeuner|resto|pizzas?|croissants?|gateaux?|crepes?|apero|cafe\b|meteo|dormi|fatigu"
    r"|creve|rhume|malade"
    r"|bouchons?|velo\b|coloc|anniv|mdr|lol|ptdr|flemme|vacances|conges?|ferie|sinon ?:|rien a voir|hors sujet"
    r"|ficti(?:f|ve)s?|fiction|plage|pot de)|[!?]{2}|\?$|:\)|[\U0001f300-\U0001faff]"
)
REMINDER = re.compile(
    r"(?:en parler|a (?:garder|voir|verifier|creuser|suivre|revoir|confirmer)|demander|relancer|pas touche|voir avec)\b"
)
LEANS_BACK = re.compile(
    r"(?:ils?(?! (?:y|faut|fallait|a fallu|reste|s'agit))|elles?|ca|cela|c'|ce|cet|cette|ces|ceux|celles?|celui|donc"
    r"|mais|et|puis|ensuite|alors|du coup|lui|leurs?"
    r"|sa|son|ses|dedans|sinon|pourtant|surtout|resultat|autre|en plus|heureusement|en clair|pour (?:lui|elle|eux)"
    r"|la-dedans|deuxieme|seconde?|it|they|this|that|then|so|but)\b"
)
OUTCOME = re.compile(
    r"\b(?:j'ai|nous avons|on a|je suis|deci[ds]|choi[sx]|resultat|abandon|ecart|retenu|valid|parce que|car\b|donc"
    r"|permet|appris|corrig|i \w+ed)"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    paragraph: Paragraph
    line: Line
    worth: float  # 0: not for a report
    leans_back: bool  # It makes no sense without the sentence before it.


def is_data_table(paragraph: Paragraph) -> bool:
    """Whether it is a table of results, and not a journal kept in rows."""
    rows = [line for line in paragraph.lines if line.cells]
    is_journal = any(
        is_bare_mark(Line(cell)) for row in rows for cell in row.cells[:2]
    ) or paragraph.source.lower().endswith((".csv", ".xlsx"))
    return 2 < len(rows) <= 15 and not is_journal


def _without_when(line: Line) -> str:
    if line.cells:
        told = [cell for cell in line.cells if not is_bare_mark(Line(cell)) and re.search(r"[^\W\d]{4}", cell)]
        told = [cell for cell in told if not DAY_PREFIX.fullmatch(f"{cell} :")]
        return " : ".join(cell.rstrip(".") for cell in told[:2]) + "".join(
            f". {capitalised(cell)}" for cell in told[2:]
        )
    lead = re.match(r"(.{3,40}?)(?: ?: | [-–] )", line.text)
    return line.text[lead.end() :] if lead and is_bare_mark(Line(lead[1])) else line.text


def _finished(text: str) -> str:
    text = capitalised(text.strip().rstrip(" ;,"))
    return text if re.search(r"[.!?…:][ »\"”)]*$", text) else f"{text}."


def _worth(text: str, notes: Notes) -> float:
    folded = fold(text)
    figures = [figure for figure in find_quantities(text) if figure.value != 1]
    names = find_names(text, notes.topics.name_words, notes.topics.english)
    private = PRIVATE.search(folded)
    # In a bakery, cakes are the work.
    is_the_trade = private and any(
        topic.key in stems(private[0]) and len(topic.weeks) > 2 for topic in notes.topics.subjects
    )
    if (private and not is_the_trade and len(figures) < 2) or TO_DO.match(folded) or REMINDER.match(folded):
        return 0
    if len(terms(text)) < 2 and not text.endswith(":"):
        return 0
    substance = min(len(terms(text)), 10) / 10 + 0.5 * min(len(figures), 3) + 0.4 * min(len(names), 3)
    return substance + (0.6 if OUTCOME.search(folded) else 0)


def usable_sentences(paragraph: Paragraph, notes: Notes) -> list[Sentence]:
    if TO_DO.match(fold(paragraph.heading.rpartition("› ")[2])):
        return []
    found = []
    is_table, in_to_do = is_data_table(paragraph), False
    for line in paragraph.lines:
        in_to_do = bool(TO_DO.match(fold(line.text))) or (in_to_do and line.item)
        is_labels = all(len(cell.split()) < 4 for cell in line.cells) and not re.search(r"\d", line.text)
        is_header = line.cells and is_labels and line is paragraph.lines[0] and not paragraph.weeks
        if line.code or in_to_do or is_header or (line.cells and is_table):
            continue
        for raw in sentences(_without_when(line)):
            bare = raw[prefix.end() :] if (prefix := DAY_PREFIX.match(raw)) else raw
            # A note's own Markdown must not become the report's structure, or a citation.
            text = re.sub(
                r"^[#>|=-]+\s*|!?\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)", lambda match: match[1] or "", bare
            ).replace("[@", "[ @")
            if text.strip():
                text = _finished(text)
                found.append(Sentence(text, paragraph, line, _worth(text, notes), bool(LEANS_BACK.match(fold(text)))))
    return found


def digest_of(week: Week, notes: Notes) -> str:
    """Sum the week up by its best sentences, in their order."""
    paragraphs = [paragraph for paragraph in notes.paragraphs if week.number in paragraph.weeks]
    found = [sentence for paragraph in paragraphs for sentence in usable_sentences(paragraph, notes)]
    best = sorted(found, key=lambda sentence: -sentence.worth * (0.5 if sentence.leans_back else 1))[:5]
    return "\n".join(f"- {sentence.text}" for sentence in found if sentence in best) or week.text[:600]
