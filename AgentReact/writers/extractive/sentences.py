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
DAY_PREFIX = re.compile(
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
ASIDE_ABOVE = 0.42
LONGEST_LABEL = 8  # words of a cell that only names what the next one tells
DIGEST_SENTENCES = 5
MOST_ORDERS = 0.2  # of all sentences: with more, the infinitive is how this student tells what was done
PARAGRAPH_SHARE = 0.35  # in how much of an aside a sentence is: alone, a short one misleads the encoder
PER_SIGN_OF_WORK, MOST_SIGNS = 0.06, 4
REMINDER = re.compile(
    r"(?:en parler|a (?:garder|voir|verifier|creuser|suivre|revoir|confirmer)|demander|relancer|pas touche|voir avec)\b"
)
LEANS_BACK = re.compile(
    r"(?:ils?(?! (?:y|faut|fallait|a fallu|reste|s'agit))|elles?|ca|cela|c'|cet|cette|ces|ceux|celles?|celui|donc"
    r"|ce(?! qu(?:e|')[^:]{0,30}:)"
    r"|mais|et|puis|ensuite|alors|du coup|lui|leurs?"
    r"|sa|son|ses|dedans|sinon|pourtant|toutefois|cependant|neanmoins"
    r"|surtout|resultat|autre|en plus|heureusement|en clair|pour (?:lui|elle|eux)"
    r"|la-dedans|deuxieme|seconde?|it|they|this|that|then|so|but)\b"
)
HAS_A_VERB = re.compile(r"\b(?:a|ai|ont|avons|est|etait|permet\w*)(?: \w+e[es]?\b| pris\b| permis\b| d)|\bc'est\b")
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
    themes: dict[Theme, float] = field(compare=False)
    leans_back: bool  # It makes no sense without the sentence before it.


def paragraphs_of(found: list[Sentence]) -> list[Paragraph]:
    return list(dict.fromkeys(sentence.paragraph for sentence in found))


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
        if len(told) > 1 and len(told[0].split()) <= LONGEST_LABEL:
            told[:2] = [f"{told[0].rstrip('.')} : {told[1]}"]
        return " ".join(map(finished, told))
    lead = re.match(r"(.{3,40}?)(?: ?: | [-–] )", line.text)
    return line.text[lead.end() :] if lead and is_bare_mark(Line(lead[1])) else line.text


def _is_prose(text: str, notes: Notes) -> bool:
    """Whether it is made of words, and not of identifiers, keys or formulas."""
    tokens = [token for token in text.split() if re.search(r"[^\W\d]", token)]
    plain = [words(token)[-1] for token in tokens if PLAIN_WORD.fullmatch(token)]
    known = [word for word in plain if is_common(word, notes.topics.english) or is_common(word)]
    return len(known) >= max(2, 0.45 * len(tokens)) or (text.endswith(":") and len(plain) == len(tokens) > 0)


def _is_an_order(text: str) -> bool:
    """`Vérifier les joints` is still to do. `Vérifier les joints a pris deux jours` was done."""
    opening = re.match(r"(?:Ne pas |S[e'’] ?)?([^\W\d_]{3,}?)er (?:l[ea'’]|une? |d[eu'’]|avec |sur |si |à |au)", text)
    if not opening or HAS_A_VERB.search(fold(text)):
        return False
    return f"{opening[1].lower()}ez" in lexicon("fr") and f"{opening[1].lower()}ers" not in lexicon("fr")


def _worth(text: str, aside: float, notes: Notes) -> float:
    folded = fold(text)
    if NOT_FOR_A_REPORT.search(folded) or TO_DO.match(folded) or REMINDER.match(folded):
        return 0
    figures = [figure for figure in find_quantities(text) if figure.value != 1]
    is_a_measure = any(one.measure or (one.noun and is_common(one.noun)) for one in figures)  # a fact, however terse
    if not (is_a_measure or _is_prose(text, notes)) or text.rstrip(".") in notes.facts.values():
        return 0
    names = find_names(text, notes.topics.name_words, notes.topics.english)
    tools = {topic.name for topic in notes.topics.names if topic.kind == "tool"}
    signs_of_work = len(figures) + 2 * sum(name.text in tools for name in names) + len(terms(text)) // 6
    is_aside = aside - PER_SIGN_OF_WORK * min(signs_of_work, MOST_SIGNS) > ASIDE_ABOVE
    if not text.endswith(":") and (is_aside or (len(terms(text)) < 2 and not is_a_measure)):
        return 0
    substance = min(len(terms(text)), 10) / 10 + 0.5 * min(len(figures), 3) + 0.4 * min(len(names), 3)
    return (substance + (0.6 if OUTCOME.search(folded) else 0) or 0.1) * (1 - min(max(aside, 0), ASIDE_ABOVE))


def _tidied(paragraph: Paragraph) -> list[tuple[str, Line]]:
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
            text = MARKUP.sub(lambda match: match[1] or "", bare).replace("[@", "[ @")
            # A smiley marks an aside, unless it is a bullet or greets a result.
            is_a_joke = SMILEY.search(text, 2) and not re.search(r"\d(?! ?h\b|\d?h|\d)", text)
            if is_a_joke or not (text := SMILEY.sub("", text).strip()):
                continue
            # Without its address, `Voir https://…` says nothing.
            if len(terms(short := ADDRESS.sub("", text))) > (0 if short == text else 4):
                found.append((finished(short if short == text else short.rstrip(" :")), line))
    return found


@lru_cache(maxsize=1)
def usable_sentences(notes: Notes, encoders: Encoders) -> dict[Paragraph, list[Sentence]]:
    tidied = {paragraph: _tidied(paragraph) for paragraph in notes.paragraphs}
    texts = [text for found in tidied.values() for text, _ in found]
    meant, orders = meanings(texts, encoders), list(filter(_is_an_order, texts))
    to_do = set(orders) if len(orders) < MOST_ORDERS * len(texts) else set()

    def sentence(text: str, line: Line, paragraph: Paragraph) -> Sentence:
        around = mean(meant[other].aside for other, _ in tidied[paragraph])
        aside = (1 - PARAGRAPH_SHARE) * meant[text].aside + PARAGRAPH_SHARE * around
        worth = 0 if text in to_do else _worth(text, aside, notes)
        return Sentence(text, paragraph, line, worth, meant[text].themes, bool(LEANS_BACK.match(fold(text))))

    return {paragraph: [sentence(text, line, paragraph) for text, line in found] for paragraph, found in tidied.items()}


def _best_of(found: list[Sentence]) -> list[Sentence]:
    """Keep them in their order."""
    best = sorted(found, key=lambda sentence: -sentence.worth * (0.5 if sentence.leans_back else 1))[:DIGEST_SENTENCES]
    return [sentence for sentence in found if sentence in best]


def digest_of(week: Week, notes: Notes, encoders: Encoders) -> str:
    usable = usable_sentences(notes, encoders)
    found = [sentence for paragraph in usable if week.number in paragraph.weeks for sentence in usable[paragraph]]
    return "\n".join(f"- {sentence.text}" for sentence in _best_of(found)) or week.text[:600]
