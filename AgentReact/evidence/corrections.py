"""Where a later week takes back a figure or a decision of an earlier one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from AgentReact.evidence.corpus import Corpus, Statement
from RAG.language.names import find_names
from RAG.language.negation import rejected_terms
from RAG.language.quantities import Quantity
from RAG.language.terms import terms
from RAG.language.text import fold

CORRECTS = re.compile(
    r"\b(?:en fait|en realite|finalement|au final|reel(?:le)?s?|vrai(?:e|s)? (?:chiffre|valeur|nombre)|faux"
    r"|fausse|errone"
    r"|erreur|corrig|correct|rectifi|recalcul|recompt|revu|revis|au lieu d|et non|,? ?(?:et )?pas (?:de |les "
    r"|le )?\d|loin d"
    r"|contre \d|annonc|estim|ne val|ne tien|tromp|definiti|remplac|mise a jour|actually|in fact|instead of"
    r"|turned out|wrong)"
)
GOES_BACK = re.compile(
    r"\b(?:abandon|renonc|annul|retour(?! d'exp)|rev(?:ien|enu)|repass|marche arriere|laisse tomber|arret|on oublie"
    r"|quitt|saut|supprim|revert)"
)
CHANGES = re.compile(
    r"\b(?:(?:passe|ramen|remont|relev|baiss|port|redui|descen|repouss|decal|gliss|tomb|ressort"
    r"|grimp)\w*(?: \S+){0,3} (?:a|au) \d"
    r"|plus que|sera donc|desormais|maintenant|dorenavant|vrai|facture|nouve(?:au|lle) (?:prix|seuil|chiffre|valeur"
    r"|calcul)|\w+era a \d|now)"
)
RARE = 14  # statements that hold a term
LEAST_COMMON_GROUND = 2  # terms, besides the figure itself


@dataclass(frozen=True)
class Correction:
    earlier: Statement
    later: Statement
    old: Quantity | str  # a figure, or the term of what was given up
    new: tuple[Quantity, ...] = ()
    is_firm: bool = True  # If not, the figure may have changed with time, and was true then.


def _beside(statement: Statement) -> list[Statement]:
    index = statement.paragraph.index(statement)
    return statement.paragraph[max(0, index - 1) : index + 2]


def _is_quoted_as_wrong(figure: Quantity, statement: Statement) -> bool:
    """`89 %, pas 94 %`, `le chiffre de 1 400 est faux`: and not the right value, told again beside a wrong one."""
    text = fold(statement.text.replace("œ", "e"))
    before, after = text[max(0, figure.start - 45) : figure.start], text[figure.start + len(figure.text) :][:70]
    denied = (
        r"(?:\bpas|\bnon|au lieu|contre|loin|annonc\w*|estim\w*|prevu\w*|disait|croyais|\bmes|\bmon|\bnot|instead of)"
    )
    if re.search(denied + r"(?: (?:de|des|du|d'|les?|la|a|aux?|mes|mon|environ|chiffre|estimation))* ?$", before):
        return True
    wrong = (
        r"[^.;:]{0,45}\b(?:fau(?:x|sses?)\b(?! \w+s\b)|errone|ne val|ne tien|annonc|optimiste|surestim|sous-estim"
        r"|wrong|oubli|intenable|(?:etait|c'est) (?:\w+ )?trop)"
    )
    return bool(
        re.match(wrong, after) or re.search(r"(?:pass\w+|corrig\w+|ramen\w+|revu\w*) de $|^(?:des|sur les) $", before)
    )


def _weeks_before(later: Statement, sources: Corpus) -> list[str]:
    return [f"S{week}" for week in sources.notes.journal.weeks if week < later.weeks[0]]


def _words(found: frozenset[str]) -> frozenset[str]:
    return frozenset(term for term in found if not term.startswith("#"))


def _is_like(figure: Quantity, other: Quantity) -> bool:
    """Another value of the same order, in the same unit."""
    same_unit = (figure.measure, figure.size) == (other.measure, other.size)
    is_count = (
        not figure.measure
        and not figure.rivals(other)
        and min(figure.value, other.value) < 32
        and "," not in figure.text
    )
    return same_unit and not is_count and not figure.equals(other) and other.value / 4 < figure.value < other.value * 4


def _may_stand_for(quoted: Quantity, old: Quantity) -> bool:
    """A figure may be recalled without its unit, but it does not gain one."""
    return quoted.measure == old.measure or (not quoted.measure and not quoted.noun and quoted.value > 31)


def _denied_figures(later: Statement, sources: Corpus) -> Iterator[Correction]:
    """The later week quotes the old figure."""
    for figure in later.quantities:
        if _is_quoted_as_wrong(figure, later) and (figure.measure or figure.value not in (1, 2, 3, 4)):
            new = tuple(other for near in _beside(later) for other in near.quantities if _is_like(figure, other))
            for earlier, _ in sources.matches(frozenset({f"#{figure.value:g}"}), _weeks_before(later, sources)):
                old = next(
                    (one for one in earlier.quantities if one.equals(figure) and _may_stand_for(figure, one)), None
                )
                is_unmistakable = len(f"{figure.value:g}".replace(".", "").strip("0")) >= 3
                if old and len(_words(later.around & earlier.around)) >= (
                    1 if is_unmistakable else LEAST_COMMON_GROUND
                ):
                    yield Correction(earlier, later, old, new)


def _changed_figures(later: Statement, sources: Corpus) -> Iterator[Correction]:
    """The later week gives a new figure for the same thing, and does not recall the old one."""
    text = fold(later.text)
    if not later.quantities or not (CORRECTS.search(text) or CHANGES.search(text)):
        return
    if any(_is_quoted_as_wrong(figure, later) for figure in later.quantities):
        return
    subject = _words(later.terms if len(_words(later.terms)) > 4 else later.around)
    for figure in later.quantities:
        for earlier, share in sources.matches(subject, _weeks_before(later, sources))[:8]:
            olds = [
                one
                for one in earlier.quantities
                if _is_like(figure, one) and not any(map(one.equals, later.quantities))
            ]
            olds = [
                one
                for one in olds
                if 0.55 < one.value / figure.value < 1.8 or (share >= 0.3 and len(olds) == 1) or figure.noun
            ]
            if (
                olds
                and not any(map(figure.equals, earlier.quantities))
                and min(map(sources.count, subject & earlier.terms)) <= RARE
            ):
                is_firm = bool(CORRECTS.search(text)) and share >= 0.45 and len(olds) == 1
                yield from (Correction(earlier, later, old, (figure,), is_firm) for old in olds)


def _decision_corrections(later: Statement, sources: Corpus) -> list[Correction]:
    goes_back = bool(GOES_BACK.search(fold(later.text)))
    if not goes_back and "remplac" not in fold(later.text):
        return []
    topics = sources.notes.topics
    named = {term: name.text for name in find_names(later.text, topics.name_words) for term in terms(name.text)}
    people = {term for topic in topics.names if topic.kind in ("person", "place") for term in terms(topic.name)}
    later_weeks = [f"S{week}" for week in sources.notes.journal.weeks if week > later.weeks[-1]]
    found = []
    for term in sorted(rejected_terms(later.text, firmly=True) - people):
        wanted = frozenset({term})
        # What goes on being mentioned afterwards was not given up.
        if term in named or (len(sources.matches(wanted, later_weeks)) <= 1 and sources.count(term) <= 12):
            for earlier, _ in sources.matches(wanted, _weeks_before(later, sources)):
                shared = len(earlier.around & later.around)
                related = named[term] in earlier.text if term in named else goes_back and shared > LEAST_COMMON_GROUND
                if related and term not in rejected_terms(earlier.text):
                    found.append(Correction(earlier, later, term))
    return found


def find_corrections(sources: Corpus) -> list[Correction]:
    finders = (_denied_figures, _changed_figures, _decision_corrections)
    dated = (statement for statement in sources.statements if statement.weeks)
    return [found for later in dated for find in finders for found in find(later, sources)]
