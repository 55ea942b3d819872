"""An event that nothing in the sources supports."""

import re
from collections.abc import Iterator
from itertools import pairwise

from AgentReact.check.comparison import DONE, Comparison
from AgentReact.check.findings import Finding
from RAG.language.terms import terms
from RAG.language.text import fold, stems


def _shares_a_phrase(case: Comparison) -> bool:
    """Two meaningful words in a row, as its closest statements have them: `une note d'une page`."""
    own = set(pairwise(stems(case.text)))
    return case.overlap >= 0.3 and any(own & set(pairwise(stems(one.text))) for one, _ in case.matches[:3])


def unsupported(case: Comparison) -> Iterator[Finding]:
    if not case.states_fact:
        return
    if (
        case.claim.keys
        and all(key.startswith("web:") for key in case.claim.keys)
        and case.tells_event
        and re.search(r"(?i)\bj['’]ai|\bnous avons|\bI ", case.text)
    ):
        yield case.finding("unsupported", "Une page web ne prouve pas votre propre travail : citez vos notes.")
    if case.overlap >= 0.65 or case.coverage >= 0.75:
        return
    support = case.likeness + (0.35 if case.is_translated else case.overlap)
    deed = re.search(r"(?i)\bj['’]ai (?:\w+ment )?(\w+)", case.text)
    is_new_deed = deed and terms(deed[1]) and not any(terms(deed[1]) & one.terms for one in case.held)
    if support >= (1.25 if is_new_deed else 1):
        return
    closest = case.closest[0][0] if case.closest else None
    # Its figures have been found in the source, so it is about something that the source tells.
    is_anchored = any(figure.value > 4 or figure.measure for figure in case.quantities)
    if (
        case.tells_event
        and DONE.search(case.text)
        and len(case.terms) > 3
        and len(case.claim.keys) < 3
        and not is_anchored
        and not _shares_a_phrase(case)
        and case.coverage < 0.56
        and not re.search(r"d'abord|initialement|premier temps", fold(case.text))
        and not case.is_translated
        and support + case.likeness + case.relevance / 10 < 0.66
    ):
        yield case.finding("unsupported", f"Rien dans {case.where} ne soutient cette phrase.", closest)
    elif case.tells_event or case.overlap >= 0.3:
        yield case.finding(
            "unsupported", f"Cette phrase s'éloigne de ce qu'on lit dans {case.where}.", closest, sure=False
        )
