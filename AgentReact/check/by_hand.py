"""The check of what a person wrote. Most of a real report is not in the notes, so what they merely lack is no fault."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from AgentReact.check.verdicts import Checked, Fault, Judged, Standing
from AgentReact.report.claims import Claim
from RAG.language.names import is_common
from RAG.language.terms import terms
from RAG.language.text import fold

MOST_NAMES = 15
LEAST_SHARED_TERMS, LEAST_SHARE = 3, 0.5  # of the shorter of a sentence and a source, if they tell the same thing


def _still_counts(fault: Fault, sentence: Judged) -> bool:
    """Keep a private passage, and a contradiction by a source that is about the same thing."""
    if fault.kind == "private":
        return True
    if fault.standing is not Standing.CONTRADICTED or not fault.sure:
        return False
    if sentence.verdict.ruling.by == "model":
        return True
    # Another name in a like sentence, or a later change of mind, is a guess. Another figure for one thing is not.
    said, noted = terms(sentence.claim.text), terms(fault.source or sentence.verdict.source)
    is_the_same_thing = len(said & noted) >= max(LEAST_SHARED_TERMS, LEAST_SHARE * min(len(said), len(noted)))
    return fault.kind in ("number", "reversed") and is_the_same_thing


def as_written_by_hand(checked: Checked, is_by_hand: Callable[[Claim], bool]) -> Checked:
    """Keep only the contradictions in the sentences that a person wrote, and list the names that the notes lack."""
    sentences, names, lines = [], [], set()
    for sentence in checked.sentences:
        ruling = sentence.verdict.ruling
        if not is_by_hand(sentence.claim):
            sentences.append(sentence)
            continue
        lines.add(sentence.claim.line)
        faults = tuple(fault for fault in ruling.faults if _still_counts(fault, sentence))
        names += [
            fault.subject
            for fault in ruling.faults
            if fault.kind == "name" and fault not in faults and not is_common(fold(fault.subject))
        ]
        standing = Standing.UNREAD if ruling.faults and not faults else ruling.standing
        verdict = replace(sentence.verdict, ruling=replace(ruling, faults=faults, standing=standing))
        sentences.append(replace(sentence, verdict=verdict))
    others = [other for other in checked.others if not (other.fault.kind == "uncited" and other.line in lines)]
    return Checked(sentences, others, [name for name, _ in Counter(filter(None, names)).most_common(MOST_NAMES)])
