"""A figure or decision that a later week replaced, given as final."""

import re
from collections.abc import Iterator

from AgentReact.check.comparison import PAST, Comparison
from AgentReact.check.findings import Finding
from AgentReact.evidence.corrections import Correction, find_corrections
from AgentReact.report.citations import CITATION, keys_of
from RAG.language.negation import is_negative
from RAG.language.quantities import find_quantities
from RAG.language.text import fold

PROVISIONAL = re.compile(
    r"\b(?:d'abord|initial|premi(?:er|ere)s?\b|depart|debut|origine|un temps|a l'epoque|alors\b|ce stade|provisoire"
    r"|avant (?:de|qu|d')"
    r"|estim|annonc|esper|promett|envisag|croy|pens[ae]|theori|suppos|essai|essay|test|compar|echantillon|at first"
    r"|first|early)"
)
FINAL = re.compile(
    r"\b(?:final|definiti|au bilan|au total|au bout du compte|desormais|aujourd|en vigueur|retenue?|revenue? a"
    r"|a ete \w+ a)"
)
TAKEN_BACK = re.compile(
    r"\b(?:finalement|abandon|renonc|corrig|remplac|revenu|revis|ecart|en realite|par la suite|later|eventually)"
)


def _repeats(sentence: Comparison, correction: Correction) -> bool:
    """Whether the sentence gives the old figure or decision."""
    is_about_it = any(statement in correction.earlier.paragraph for statement, _ in sentence.matches[:3])
    if not is_about_it or (sentence.is_quoted and sentence.best is correction.later):
        return False
    if isinstance(old := correction.old, str):
        is_stated = (sentence.states_fact or sentence.claim.cites) and not sentence.text.startswith("|")
        return old in sentence.terms and is_stated and not is_negative(sentence.text)
    return any(quantity.equals(old) and quantity.measure == old.measure for quantity in sentence.quantities)


def _tells_the_outcome(sentence: Comparison, correction: Correction) -> bool:
    """Whether the paragraph gives the outcome too, or says that this was not it."""
    folded, paragraph, later = fold(sentence.text), sentence.claim.paragraph, correction.later.source.key
    cited = {key for citation in CITATION.findall(paragraph) for key in keys_of(citation)}
    gives_both = any(new.equals(quantity) for new in correction.new for quantity in find_quantities(paragraph))
    is_hedged = TAKEN_BACK.search(folded) or PROVISIONAL.search(folded)
    return gives_both or bool(is_hedged) or (later in cited and later not in sentence.claim.keys)


def superseded(sentence: Comparison) -> Iterator[Finding]:
    says_final = bool(FINAL.search(fold(sentence.text)))
    is_present = not (PAST.search(sentence.text) or sentence.is_quoted or sentence.text.startswith("|"))
    subject = {term for term in sentence.terms if not term.startswith("#")}
    for correction in find_corrections(sentence.corpus):
        if not _repeats(sentence, correction) or _tells_the_outcome(sentence, correction):
            continue
        old, later, sure = correction.old, correction.later, True
        if not correction.is_firm:  # The old figure was true in its day: it is wrong only as today's.
            if not (says_final or is_present) or not subject & correction.earlier.terms & later.around:
                continue
            sure = says_final or len(subject & later.terms) > (not sentence.claim.cites)
        what = "Ce choix" if isinstance(old, str) else f"« {old.text} »"
        message = (
            f"{what} a été revu en semaine {later.weeks[0]} : donnez l'issue finale, ou dites que c'était provisoire."
        )
        yield sentence.finding(
            "superseded", message, later, sure and not TAKEN_BACK.search(fold(sentence.claim.paragraph))
        )
        return
