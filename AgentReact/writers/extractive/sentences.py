"""Which of the student's sentences can stand in a report, and how much each is worth."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import mean

from AgentReact.writers.extractive.themes import Theme, meanings
from RAG.index.encoders import Encoders
from RAG.language.names import find_names, is_common, lexicon
from RAG.language.quantities import find_quantities
from RAG.language.terms import terms
from RAG.language.text import finished, fold, sentences, words
from RAG.notes import Notes
from RAG.sources.readers.lines import Line
from RAG.weeks.journal import Week
from RAG.weeks.marks import is_bare_mark
from RAG.weeks.paragraphs import Paragraph

_day = r"(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|monday|tuesday|wednesday|thursday|friday)"
_when = rf"{_day}(?: \d\d?(?![,.]?\d)(?:/\d\d?| [a-zéû]+(?= ?:))?)?(?: (?:matin|soir|midi|après-midi|aprem))?"
DAY_PREFIX = re.compile(  # `Lundi 3 mars : `, `(jeudi) `, `9h-12h : `, `[x] `
    rf"(?i)(?:\({_when}[^()]{{0,12}}\) ?"
    rf"|{_when}(?: et {_day})? ?\([^()]{{0,40}}\) ?(?::|\.?$) ?"
    rf"|{_when}(?:(?: et | à |, |-| ?/ ?){_when}){{0,3}}(?: ?[:,–-] ?"
    r"|(?: \d\d?h\d*)? (?!est |a |et |ou |prochain|dernier|sera )(?=[^\W\d]\S* \S+ \S))"
    r"|(?:de )?\d\d?h\d*(?: ?(?:à|-) ?\d\d?h\d*)? ?: ?|aujourd['’]hui,? |\[[ x]\] )"
)
TO_DO = re.compile(
    r"(?:(?:reste )?a faire|a venir|to ?do|penser a|ne pas oublier|a prevoir|prochaine|semaine prochaine|next"
    r"|pense-bete|\[ \])"
)
NOT_FOR_A_REPORT = re.compile(r"\?[!?]*$|\b(?:ctrl|cmd|alt|shift|maj) ?[+-]")
SMILEY = re.compile(r" ?(?:(?<!\S)[:;]-?\)|[\U0001f300-\U0001faff]\ufe0f?)")
MARKUP = re.compile(r"^(?:[#>|=%-]+|\d\d?[-)] )\s*|(?:!\[[^\[\]]{0,200}|\[([^\[\]]{0,200}))\]\([^()\s]{0,500}\)")
ADDRESS = re.compile(r" ?[(<]?(?:https?://|www\.)[^\s)>]*[)>]?")
PLAIN_WORD = re.compile(r"[(«\"*]*[^\W\d_]+(?:['’-][^\W\d_]+)*[.,;:!)»\"*]*")
ASIDE_ABOVE = 0.42  # the `Meaning.aside` past which a sentence is left out
LONGEST_LABEL = 8  # words of a cell that only names what the next one tells
DIGEST_SENTENCES, DIGEST_CHARACTERS = 5, 600
MOST_INSTRUCTIONS = 0.2  # of all sentences: with more, the infinitive is how this student tells what was done
PARAGRAPH_SHARE = 0.35  # its weight in a sentence's aside score: alone, a short sentence misleads the encoder
PER_SIGN_OF_WORK, MOST_SIGNS = 0.06, 4
REMINDER = re.compile(
    r"(?:en parler|a (?:garder|voir|verifier|creuser|suivre|revoir|confirmer)|demander|relancer|pas touche|voir avec)\b"
)
LEANS_BACK = re.compile(  # an opening that needs the sentence before: `Elle…`, `Du coup…`
    r"(?:ils?(?! (?:y|faut|fallait|a fallu|reste|s'agit))|elles?|ca|cela|c'|cet|cette|ces|ceux|celles?|celui|donc"
    r"|ce(?! qu(?:e|')[^:]{0,30}:)"
    r"|mais|et|puis|ensuite|alors|du coup|lui|leurs?"
    r"|sa|son|ses|dedans|sinon|pourtant|toutefois|cependant|neanmoins"
    r"|surtout|resultat|autre|en plus|heureusement|en clair|pour (?:lui|elle|eux)"
    r"|la-dedans|deuxieme|seconde?|it|they|this|that|then|so|but)\b"
)
HAS_A_VERB = re.compile(r"\b(?:a|ai|ont|avons|est|etait|permet\w*)(?: \w+e[es]?\b| pris\b| permis\b| d)|\bc'est\b")
OUTCOME = re.compile(  # a sign of something done, decided or explained
    r"\b(?:j'ai|nous avons|on a|je suis|deci[ds]|choi[sx]|resultat|abandon|ecart|retenu|valid|parce que|car\b|donc"
    r"|permet|appris|corrig|i \w+ed)"
)


@dataclass(frozen=True)
class Sentence:
    """A tidied sentence of the notes, with its place and its scores."""

    text: str
    paragraph: Paragraph
    line: Line
    worth: float  # 0: not for a report
    themes: dict[Theme, float] = field(compare=False)
    leans_back: bool  # It makes no sense without the sentence before it.


def paragraphs_of(group: list[Sentence]) -> list[Paragraph]:
    return list(dict.fromkeys(sentence.paragraph for sentence in group))


def is_data_table(paragraph: Paragraph) -> bool:
    """Tell whether the paragraph is a table of results, and not a journal kept in rows."""
    rows = [line for line in paragraph.lines if line.cells]
    has_dated_rows = any(is_bare_mark(Line(cell)) for row in rows for cell in row.cells[:2])
    is_spreadsheet = paragraph.source.lower().endswith((".csv", ".xlsx"))
    return 2 < len(rows) <= 15 and not has_dated_rows and not is_spreadsheet


def _without_date(line: Line) -> str:
    """Return a line's text without the date or week that opens it. A row's cells become sentences."""
    if line.cells:
        cells = [cell for cell in line.cells if not is_bare_mark(Line(cell)) and re.search(r"[^\W\d]{4}", cell)]
        cells = [cell for cell in cells if not DAY_PREFIX.fullmatch(f"{cell} :")]
        if len(cells) > 1 and len(cells[0].split()) <= LONGEST_LABEL:
            cells[:2] = [f"{cells[0].rstrip('.')} : {cells[1]}"]
        return " ".join(map(finished, cells))
    lead = re.match(r"(.{3,40}?)(?: ?: | [-–] )", line.text)
    return line.text[lead.end() :] if lead and is_bare_mark(Line(lead[1])) else line.text


def _is_prose(text: str, notes: Notes) -> bool:
    """Tell whether the text is made of words, and not of identifiers, keys or formulas."""
    tokens = [token for token in text.split() if re.search(r"[^\W\d]", token)]
    plain = [words(token)[-1] for token in tokens if PLAIN_WORD.fullmatch(token)]
    known = [word for word in plain if is_common(word, notes.topics.english) or is_common(word)]
    return len(known) >= max(2, 0.45 * len(tokens)) or (text.endswith(":") and len(plain) == len(tokens) > 0)


def _is_instruction(text: str) -> bool:
    """Tell whether the text is an infinitive to act on: `Vérifier les joints`, but not `… a pris deux jours`."""
    opening = re.match(r"(?:Ne pas |S[e'’] ?)?([^\W\d_]{3,}?)er (?:l[ea'’]|une? |d[eu'’]|avec |sur |si |à |au)", text)
    if not opening or HAS_A_VERB.search(fold(text)):
        return False
    return f"{opening[1].lower()}ez" in lexicon("fr") and f"{opening[1].lower()}ers" not in lexicon("fr")


def _worth(text: str, aside: float, notes: Notes) -> float:
    """Score a sentence by its terms, figures, names and outcome. Return 0 if it has no place in a report."""
    folded = fold(text)
    if NOT_FOR_A_REPORT.search(folded) or TO_DO.match(folded) or REMINDER.match(folded):
        return 0
    figures = [figure for figure in find_quantities(text) if figure.value != 1]
    # A measure is a fact, however terse.
    is_a_measure = any(figure.measure or (figure.noun and is_common(figure.noun)) for figure in figures)
    if not (is_a_measure or _is_prose(text, notes)) or text.rstrip(".") in notes.facts.values():
        return 0
    names = find_names(text, notes.topics.name_words, notes.topics.english)
    tools = {topic.name for topic in notes.topics.names if topic.kind == "tool"}
    signs_of_work = len(figures) + 2 * sum(name.text in tools for name in names) + len(terms(text)) // 6
    is_aside = aside - PER_SIGN_OF_WORK * min(signs_of_work, MOST_SIGNS) > ASIDE_ABOVE
    if not text.endswith(":") and (is_aside or (len(terms(text)) < 2 and not is_a_measure)):
        return 0
    substance = min(len(terms(text)), 10) / 10 + 0.5 * min(len(figures), 3) + 0.4 * min(len(names), 3)
    if OUTCOME.search(folded):
        substance += 0.6
    relevance = 1 - min(max(aside, 0), ASIDE_ABOVE)
    return (substance or 0.1) * relevance


def _tidied(sentence: str) -> str:
    """Strip a sentence of its day, markup, smileys and web addresses. Return nothing for a joke or a bare link."""
    if prefix := DAY_PREFIX.match(sentence):
        sentence = sentence[prefix.end() :]
    # A note's own Markdown must not become the report's structure, or a citation.
    text = MARKUP.sub(lambda match: match[1] or "", sentence).replace("[@", "[ @")
    # A smiley marks an aside, unless it is a bullet or greets a result.
    if SMILEY.search(text, 2) and not re.search(r"\d(?! ?h\b|\d?h|\d)", text):
        return ""
    text = SMILEY.sub("", text).strip()
    without_address = ADDRESS.sub("", text)
    if without_address == text:
        return finished(text) if terms(text) else ""
    # Without its address, `Voir https://…` says nothing.
    return finished(without_address.rstrip(" :")) if len(terms(without_address)) > 4 else ""


def _tidied_sentences(paragraph: Paragraph) -> list[tuple[str, Line]]:
    """Return a paragraph's sentences with their lines, less its code, to-do lists, table header and data tables."""
    if TO_DO.match(fold(paragraph.heading.rpartition("› ")[2])):
        return []
    kept = []
    is_table = is_data_table(paragraph)
    in_to_do = False
    for line in paragraph.lines:
        in_to_do = bool(TO_DO.match(fold(line.text))) or (in_to_do and line.item)
        is_labels = all(len(cell.split()) < 4 for cell in line.cells) and not any(map(str.isdecimal, line.text))
        is_header = line.cells and is_labels and line is paragraph.lines[0] and not paragraph.weeks
        if line.code or in_to_do or is_header or (line.cells and is_table):
            continue
        kept += [(text, line) for text in map(_tidied, sentences(_without_date(line))) if text]
    return kept


@lru_cache(maxsize=1)
def usable_sentences(notes: Notes, encoders: Encoders) -> dict[Paragraph, list[Sentence]]:
    """Tidy and score the sentences of each paragraph. Those that have no place in a report are worth 0."""
    tidied = {paragraph: _tidied_sentences(paragraph) for paragraph in notes.paragraphs}
    texts = [text for pairs in tidied.values() for text, _ in pairs]
    meaning_of = meanings(texts, encoders)
    instructions = list(filter(_is_instruction, texts))
    to_do = set(instructions) if len(instructions) < MOST_INSTRUCTIONS * len(texts) else set()

    def scored(text: str, line: Line, paragraph: Paragraph) -> Sentence:
        paragraph_aside = mean(meaning_of[neighbour].aside for neighbour, _ in tidied[paragraph])
        aside = (1 - PARAGRAPH_SHARE) * meaning_of[text].aside + PARAGRAPH_SHARE * paragraph_aside
        worth = 0 if text in to_do else _worth(text, aside, notes)
        return Sentence(text, paragraph, line, worth, meaning_of[text].themes, bool(LEANS_BACK.match(fold(text))))

    return {paragraph: [scored(text, line, paragraph) for text, line in pairs] for paragraph, pairs in tidied.items()}


def _best_of(group: list[Sentence]) -> list[Sentence]:
    """Return the few sentences that are worth the most, in their original order."""
    best = sorted(group, key=lambda sentence: -sentence.worth * (0.5 if sentence.leans_back else 1))[:DIGEST_SENTENCES]
    return [sentence for sentence in group if sentence in best]


def digest_of(week: Week, notes: Notes, encoders: Encoders) -> str:
    """Sum up a week with no model, as a list of its best sentences."""
    usable = usable_sentences(notes, encoders)
    group = [sentence for paragraph in usable if week.number in paragraph.weeks for sentence in usable[paragraph]]
    return "\n".join(f"- {sentence.text}" for sentence in _best_of(group)) or week.text[:DIGEST_CHARACTERS]
