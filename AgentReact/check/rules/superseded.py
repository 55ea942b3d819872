"""A figure or decision that a later week replaced, given as final."""

import re
from collections.abc import Iterator

from AgentReact.check.comparison import PAST, Comparison
from AgentReact.check.findings import Finding
from AgentReact.evidence.corrections import Correction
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


def _repeats(case: Comparison, correction: Correction) -> bool:
    """Whether the sentence gives the old figure or decision."""
    is_about_it = any(statement in correction.earlier.paragraph for statement, _ in case.matches[:3])
    if not is_about_it or (case.is_quoted and case.best is correction.later):
        return False
    if isinstance(old := correction.old, str):
        is_stated = (case.states_fact or case.claim.cites) and not case.text.startswith("|")
        return old in case.terms and is_stated and not is_negative(case.text)
    return any(figure.equals(old) and figure.measure == old.measure for figure in case.quantities)


def _tells_the_outcome(case: Comparison, correction: Correction) -> bool:
    """Or says that this was not it, here or elsewhere in the paragraph."""
    folded, paragraph, later = fold(case.text), case.claim.paragraph, correction.later.key
    cited = {key for citation in CITATION.findall(paragraph) for key in keys_of(citation)}
    gives_both = any(new.equals(figure) for new in correction.new for figure in find_quantities(paragraph))
    is_hedged = TAKEN_BACK.search(folded) or PROVISIONAL.search(folded)
    return gives_both or bool(is_hedged) or (later in cited and later not in case.claim.keys)


def superseded(case: Comparison, corrections: list[Correction]) -> Iterator[Finding]:
    says_final = bool(FINAL.search(fold(case.text)))
    is_present = not (PAST.search(case.text) or case.is_quoted or case.text.startswith("|"))
    subject = {term for term in case.terms if not term.startswith("#")}
    for correction in corrections:
        if not _repeats(case, correction) or _tells_the_outcome(case, correction):
            continue
        old, later, sure = correction.old, correction.later, True
        if not correction.is_firm:  # The old figure was true in its day: it is wrong only as today's.
            if not (says_final or is_present) or not subject & correction.earlier.terms & later.around:
                continue
            sure = says_final or len(subject & later.terms) > (not case.claim.cites)
        what = "Ce choix" if isinstance(old, str) else f"« {old.text} »"
        message = (
            f"{what} a été revu en semaine {later.weeks[0]} : donnez l'issue finale, ou dites que c'était provisoire."
        )
        yield case.finding("superseded", message, later, sure and not TAKEN_BACK.search(fold(case.claim.paragraph)))
        return
