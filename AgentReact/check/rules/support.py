"""An event that nothing in the sources supports."""

import re
from collections.abc import Iterator
from itertools import pairwise

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Finding
from AgentReact.evidence.sources import Role
from RAG.language.terms import terms
from RAG.language.text import fold, stems

LEAST_SUPPORT = 0.66


def _shares_a_phrase(sentence: Comparison) -> bool:
    """Whether a close statement has two of its meaningful words in a row: `une note d'une page`."""
    own = set(pairwise(stems(sentence.text)))
    return sentence.overlap >= 0.3 and any(own & set(pairwise(stems(one.text))) for one, _ in sentence.matches[:3])


def _is_a_stray_deed(sentence: Comparison) -> bool:
    """Whether nothing but its meaning could tie it to its sources."""
    # Its figures have been found in the source, so it is about something that the source tells.
    has_their_figures = any(quantity.value > 4 or quantity.measure for quantity in sentence.quantities)
    has_their_words = _shares_a_phrase(sentence) or sentence.coverage >= 0.56
    sums_up = len(sentence.claim.keys) >= 3 or re.search(r"d'abord|initialement|premier temps", fold(sentence.text))
    return sentence.tells_deed and not (has_their_figures or has_their_words or sums_up or sentence.is_translated)


def unsupported(sentence: Comparison) -> Iterator[Finding]:
    if not sentence.states_fact:
        return
    cites_only_the_web = {source.role for source in sentence.cited} == {Role.WEB}
    if cites_only_the_web and sentence.tells_event and re.search(r"(?i)\bj['’]ai|\bnous avons|\bI ", sentence.text):
        yield sentence.finding("unsupported", "Une page web ne prouve pas votre propre travail : citez vos notes.")
    if sentence.overlap >= 0.65 or sentence.coverage >= 0.75:
        return
    support = sentence.likeness + (0.35 if sentence.is_translated else sentence.overlap)
    deed = re.search(r"(?i)\bj['’]ai (?:\w+ment )?(\w+)", sentence.text)
    is_new_deed = (
        deed and terms(deed[1]) and not any(terms(deed[1]) & sentence.corpus.terms_of[one] for one in sentence.held)
    )
    if support >= (1.25 if is_new_deed else 1):
        return
    closest = sentence.closest[0][0] if sentence.closest else None
    if _is_a_stray_deed(sentence) and support + sentence.likeness + sentence.relevance / 10 < LEAST_SUPPORT:
        yield sentence.finding("unsupported", f"Rien dans {sentence.where} ne soutient cette phrase.", closest)
    elif sentence.tells_event or sentence.overlap >= 0.3:
        yield sentence.finding(
            "unsupported", f"Cette phrase s'éloigne de ce qu'on lit dans {sentence.where}.", closest, sure=False
        )
