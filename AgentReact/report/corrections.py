"""Where a later week takes back a figure or a decision of an earlier one."""

import re
from dataclasses import dataclass

from AgentReact.report.figures import Figure
from AgentReact.report.sources import Sources, Statement, terms
from AgentReact.report.stance import rejected_terms
from RAG.names import find_names
from RAG.text import fold

CORRECTS = re.compile(
    r"\b(?:en fait|en realite|finalement|au final|reel(?:le)?s?|vrai(?:e|s)? (?:chiffre|valeur|nombre)|faux|fausse|errone"
    r"|erreur|corrig|correct|rectifi|recalcul|recompt|revu|revis|au lieu d|et non|,? ?(?:et )?pas (?:de |les |le )?\d|loin d"
    r"|contre \d|annonc|estim|ne val|ne tien|tromp|definiti|remplac|mise a jour|actually|in fact|instead of|turned out|wrong)"
)
GOES_BACK = re.compile(
    r"\b(?:abandon|renonc|annul|retour(?! d'exp)|rev(?:ien|enu)|repass|marche arriere|laisse tomber|arret|on oublie|revert)"
)
LEAST_COMMON_GROUND = 2  # terms, besides the figure itself


@dataclass(frozen=True)
class Correction:
    earlier: Statement
    later: Statement
    old: Figure | str  # a figure, or the term of what was given up
    new: tuple[Figure, ...] = ()


def _beside(statement: Statement) -> list[Statement]:
    index = statement.paragraph.index(statement)
    return statement.paragraph[max(0, index - 1) : index + 2]


def _is_quoted_as_wrong(figure: Figure, statement: Statement) -> bool:
    """`89 %, pas 94 %`, `le chiffre de 1 400 est faux`: and not the right value, told again beside a wrong one."""
    text = fold(statement.text.replace("œ", "e"))
    before, after = text[max(0, figure.start - 45) : figure.start], text[figure.start + len(figure.text) :][:70]
    denied = r"(?:\bpas|\bnon|\bplus|au lieu|contre|loin|annonc\w*|estim\w*|prevu\w*|disait|croyais|\bmes|\bmon|\bnot|instead of)"
    if re.search(denied + r"(?: (?:de|des|du|d'|les?|la|a|aux?|mes|mon|environ|chiffre|estimation))* ?$", before):
        return True
    wrong = r"[^.;:]{0,45}\b(?:fau(?:x|sses?)\b(?! \w+s\b)|errone|ne val|ne tien|annonc|optimiste|surestim|sous-estim|wrong|oubli)"
    return bool(re.match(wrong, after) or re.search(r"(?:pass\w+|corrig\w+|ramen\w+|revu\w*) de $", before))


def _figure_corrections(later: Statement, sources: Sources) -> list[Correction]:
    found = []
    nearby = _beside(later)
    announces = bool(CORRECTS.search(fold(later.text)))
    for figure in later.figures:
        quoted = _is_quoted_as_wrong(figure, later)
        if not (quoted or announces) or (figure.spelled and not figure.measure):
            continue
        rivals = tuple(
            other
            for near in nearby
            for other in near.figures
            if figure.rivals(other) or not figure.measure and not other.measure and other != figure
        )
        earlier_weeks = [f"S{week}" for week in sources.notes.journal.weeks if week < later.weeks[0]]
        subject = frozenset(term for term in later.terms if not term.startswith("#"))
        if quoted:
            for earlier, _ in sources.matches(frozenset({f"#{figure.value:g}"}), earlier_weeks):
                shared = {term for term in later.around & earlier.around if not term.startswith("#")}
                old = next((one for one in earlier.figures if one.equals(figure)), None)
                if old and len(shared) >= LEAST_COMMON_GROUND:
                    found.append(Correction(earlier, later, old, rivals))
        elif not any(_is_quoted_as_wrong(other, later) for other in later.figures):
            for earlier, share in sources.matches(subject, earlier_weeks)[:2]:
                old_ones = [one for one in earlier.figures if one.rivals(figure) and one.size == figure.size]
                is_same_subject = share >= 0.45 and len(subject & earlier.terms) >= LEAST_COMMON_GROUND
                if is_same_subject and len(old_ones) == 1 and not any(figure.equals(one) for one in earlier.figures):
                    found.append(Correction(earlier, later, old_ones[0], (figure,)))
    return found


def _decision_corrections(later: Statement, sources: Sources) -> list[Correction]:
    if not GOES_BACK.search(fold(later.text)) and "remplac" not in fold(later.text):
        return []
    topics = sources.notes.topics
    named = {term for name in find_names(later.text, topics.name_words) for term in terms(name.text)}
    people = {term for topic in topics.names if topic.kind == "person" for term in terms(topic.name)}
    earlier_weeks = [f"S{week}" for week in sources.notes.journal.weeks if week < later.weeks[0]]
    later_weeks = [f"S{week}" for week in sources.notes.journal.weeks if week > later.weeks[-1]]
    found = []
    for term in sorted(rejected_terms(later.text, firmly=True) - people):
        wanted = frozenset({term})
        # What goes on being mentioned afterwards was not given up.
        if term in named or (len(sources.matches(wanted, later_weeks)) <= 1 and sources.count(term) <= 12):
            for earlier, _ in sources.matches(wanted, earlier_weeks):
                related = term in named or len(earlier.around & later.around) > LEAST_COMMON_GROUND
                if related and term not in rejected_terms(earlier.text):
                    found.append(Correction(earlier, later, term))
    return found


def find_corrections(sources: Sources) -> list[Correction]:
    dated = (statement for statement in sources.statements if statement.weeks)
    return [
        found
        for later in dated
        for found in _figure_corrections(later, sources) + _decision_corrections(later, sources)
    ]
