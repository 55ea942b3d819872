"""A figure or a decision that a later week replaced, given as final."""

import re
from collections.abc import Iterator

from AgentReact.check.evidence import Evidence, quotation
from AgentReact.check.verdicts import Fault, Standing
from AgentReact.evidence.corrections import Correction, find_corrections
from RAG.language.negation import is_negative
from RAG.language.quantities import find_quantities
from RAG.language.tense import is_past
from RAG.language.terms import terms
from RAG.language.text import fold

# The words that present a fact as provisional, and as final.
AT_FIRST = re.compile(r"\b(?:d'abord|initial|premi(?:er|ere)s?\b|au depart|provisoire|first)")
AT_LAST = re.compile(r"\b(?:final|definiti|desormais)")


def _repeats(sentence: Evidence, correction: Correction) -> bool:
    """Tell whether the sentence gives the old figure or decision of a correction."""
    is_about_it = any(statement in correction.earlier.paragraph for statement, _ in sentence.matches[:3])
    if not is_about_it or correction.later.source in sentence.cited or correction.later in sentence.origins[:1]:
        return False
    old = correction.old
    if isinstance(old, str):
        return old in sentence.terms and not is_negative(sentence.text) and not sentence.text.startswith("|")
    return any(quantity.equals(old) and quantity.measure == old.measure for quantity in sentence.quantities)


def _tells_the_outcome(sentence: Evidence, correction: Correction) -> bool:
    """Tell whether the sentence's part also gives what replaced the old figure or decision."""
    figures = (figure for claim in sentence.part for figure in find_quantities(claim.text))
    if correction.new:
        return any(new.equals(figure) for figure in figures for new in correction.new)
    return any(
        correction.later.source.key in claim.keys or _gives_up(claim.text, correction) for claim in sentence.part
    )


def _gives_up(text: str, correction: Correction) -> bool:
    """Tell whether a text names the old decision in order to deny it."""
    return correction.old in terms(text) and is_negative(text)


def superseded(sentence: Evidence) -> Iterator[Fault]:
    """Yield a fault if the sentence gives as final what a later week replaced."""
    folded = fold(sentence.text)
    if folded.startswith(("mots-cles", "keywords")):  # Keywords name subjects, and state nothing.
        return
    says_final = bool(AT_LAST.search(folded)) and not sentence.is_quoted
    is_present = not (is_past(sentence.text) or sentence.is_quoted or sentence.text.startswith("|"))
    for correction in find_corrections(sentence.corpus):
        # A figure that changed with time was true in its day: it is wrong only as today's.
        is_wrong = correction.is_firm or says_final or is_present
        if not is_wrong or not _repeats(sentence, correction) or AT_FIRST.search(folded):
            continue
        if says_final or not _tells_the_outcome(sentence, correction):
            what = "Ce choix" if isinstance(correction.old, str) else f"« {correction.old.text} »"
            advice = "donnez l'issue finale, ou dites que c'était provisoire"
            message = f"{what} a été revu en semaine {correction.later.weeks[0]} : {advice}."
            was_true_then = isinstance(correction.old, str) and is_past(sentence.text)  # `J'ai installé X`
            sure = says_final or (correction.is_firm and not was_true_then)
            yield Fault("superseded", message, quotation(correction.later), Standing.CONTRADICTED, sure)
            return
