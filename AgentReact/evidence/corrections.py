"""Where a later week takes back a figure or a decision of an earlier one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from AgentReact.evidence.corpus import Corpus, Statement
from AgentReact.evidence.sources.source import Source
from RAG.language.names import find_names
from RAG.language.negation import rejected_terms
from RAG.language.quantities import Quantity
from RAG.language.terms import terms
from RAG.language.text import fold, fold_in_place

# Words that take a decision back: `abandonné`, `annulé`, `remplacé`.
GOES_BACK = re.compile(r"\b(?:abandon|renonc|annul|laisse tomber|arret|remplac|revert|dropped)")
ARTICLES = r"(?: (?:de|des|du|d'|les?|la|a|aux?|mes|mon))*"
SAME_SUBJECT = 0.4  # of the later statement's terms
RARE = 14  # statements that hold a term
LEAST_COMMON_GROUND = 2  # terms, besides the figure itself


@dataclass(frozen=True)
class Correction:
    """A statement of an earlier week, and the later statement that takes it back."""

    earlier: Statement
    later: Statement
    old: Quantity | str  # a figure, or the term of what was given up
    new: tuple[Quantity, ...] = ()
    is_firm: bool = True  # If not, the figure may have changed with time, and was true then.


def _is_quoted_as_wrong(quantity: Quantity, statement: Statement) -> bool:
    """Tell whether the statement calls this very figure wrong: `89 %, pas 94 %`, `le chiffre de 1 400 est faux`."""
    text = fold_in_place(statement.text)
    before = text[max(0, quantity.start - 45) : quantity.start]
    after = text[quantity.start + len(quantity.text) :][:70]
    is_denied = re.search(rf"\b(?:pas|non|au lieu|loin|annonc\w*|estim\w*|not|instead of){ARTICLES} ?$", before)
    is_wrong = re.match(r"[^.;:]{0,45}\b(?:fau(?:x|sses?)\b(?! \w+s\b)|errone|annonc|wrong)", after)
    return bool(is_denied or is_wrong or re.search(r"(?:corrig|ramen|revu)\w* de $", before))


def _weeks_before(later: Statement, corpus: Corpus) -> list[Source]:
    return [source for week, source in corpus.weeks.items() if week < later.weeks[0]]


def _without_figures(all_terms: frozenset[str]) -> frozenset[str]:
    return frozenset(term for term in all_terms if not term.startswith("#"))


def _is_like(quantity: Quantity, other: Quantity) -> bool:
    """Tell whether two quantities are different values of the same order, in the same unit."""
    same_unit = (quantity.measure, quantity.size) == (other.measure, other.size)
    are_small_counts = not quantity.measure and min(quantity.value, other.value) < 32
    count_other_things = are_small_counts and not quantity.rivals(other)
    is_close = other.value / 4 < quantity.value < other.value * 4
    return same_unit and is_close and not count_other_things and not quantity.equals(other)


def _may_stand_for(quoted: Quantity, old: Quantity) -> bool:
    """Tell whether `quoted` may recall `old`. A figure may be recalled without its unit, but never gains a unit."""
    return quoted.measure == old.measure or (not quoted.measure and not quoted.noun and quoted.value > 12)


def _denied_figures(later: Statement, corpus: Corpus) -> Iterator[Correction]:
    """Yield the earlier figures that this statement quotes as wrong."""
    for quoted in later.quantities:
        is_a_small_count = not quoted.measure and quoted.value in (1, 2, 3, 4)
        if is_a_small_count or not _is_quoted_as_wrong(quoted, later):
            continue
        nearby = (quantity for statement in later.with_neighbours for quantity in statement.quantities)
        new = tuple(quantity for quantity in nearby if _is_like(quoted, quantity))
        significant_digits = len(f"{quoted.value:g}".replace(".", "").strip("0"))
        least_shared = 1 if significant_digits >= 3 else LEAST_COMMON_GROUND
        for earlier, _ in corpus.matches(frozenset({quoted.term}), _weeks_before(later, corpus)):
            olds = [old for old in earlier.quantities if old.equals(quoted) and _may_stand_for(quoted, old)]
            if olds and len(_without_figures(later.around & earlier.around)) >= least_shared:
                yield Correction(earlier, later, olds[0], new)


def _changed_figures(later: Statement, corpus: Corpus) -> Iterator[Correction]:
    """Yield the earlier figures for which this statement gives a new value, without recalling the old value."""
    if not later.quantities or any(_is_quoted_as_wrong(quantity, later) for quantity in later.quantities):
        return
    subject = _without_figures(later.terms)
    for earlier, _ in corpus.matches(subject, _weeks_before(later, corpus))[:8]:
        shared = subject & earlier.terms
        is_the_same_subject = (
            corpus.share(subject, earlier.around) >= SAME_SUBJECT and min(map(corpus.count, shared)) <= RARE
        )
        if not is_the_same_subject:
            continue
        for quantity in later.quantities:
            olds = [old for old in earlier.quantities if _is_like(quantity, old) and not old.spelled]
            is_news = not any(map(quantity.equals, earlier.quantities)) and not quantity.spelled
            if len(olds) == 1 and is_news and not any(map(olds[0].equals, later.quantities)):
                yield Correction(earlier, later, olds[0], (quantity,), is_firm=False)


def _decision_corrections(later: Statement, corpus: Corpus) -> list[Correction]:
    """Find the earlier statements about something that this statement gives up."""
    if not GOES_BACK.search(fold(later.text)):
        return []
    topics = corpus.notes.topics
    named = {term: name.text for name in find_names(later.text, topics.name_words) for term in terms(name.text)}
    people = {term for topic in topics.names if topic.kind in ("person", "place") for term in terms(topic.name)}
    later_weeks = [source for week, source in corpus.weeks.items() if week > later.weeks[-1]]
    corrections = []
    for term in sorted(rejected_terms(later.text, firmly=True) - people):
        wanted = frozenset({term})
        # What goes on being mentioned afterwards was not given up.
        if term in named or (len(corpus.matches(wanted, later_weeks)) <= 1 and corpus.count(term) <= 12):
            for earlier, _ in corpus.matches(wanted, _weeks_before(later, corpus)):
                shared = len(earlier.around & later.around)
                related = named[term] in earlier.text if term in named else shared > LEAST_COMMON_GROUND
                if related and term not in rejected_terms(earlier.text):
                    corrections.append(Correction(earlier, later, term))
    return corrections


@lru_cache(maxsize=1)
def find_corrections(corpus: Corpus) -> list[Correction]:
    """Find every figure or decision that a later week takes back."""
    corrections: list[Correction] = []
    for statement in corpus.statements:
        if statement.weeks:
            corrections += _denied_figures(statement, corpus)
            corrections += _changed_figures(statement, corpus)
            corrections += _decision_corrections(statement, corpus)
    return corrections
