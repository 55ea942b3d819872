"""What the report holds that has become private or confidential since it was written."""

from collections.abc import Iterator

from AgentReact.check.evidence import Evidence
from AgentReact.check.verdicts import Fault, Finding
from AgentReact.report.gates import for_handing_in
from AgentReact.report.markdown import without_comments
from RAG.language.terms import terms
from RAG.language.text import clip
from RAG.privacy.masking import Masker

LEAST_SHARED, LEAST_TERMS = 0.5, 3  # of a sentence's terms, in a private passage
LONGEST_QUOTATION = 80


def private_source(sentence: Evidence) -> Iterator[Fault]:
    """Find a sentence that retells a private passage. The message does not quote it, since a model may read it."""
    passages = sentence.corpus.notes.mask.withheld.sentences
    shared = max((sentence.terms & terms(passage) for passage in passages), key=len, default=frozenset[str]())
    if len(shared) < min(LEAST_TERMS, len(sentence.terms)) or len(shared) < LEAST_SHARED * len(sentence.terms):
        return
    if len(shared) > max((len(sentence.terms & origin.terms) for origin in sentence.origins), default=0):
        yield Fault("private", "Cette phrase reprend un passage que vous avez marqué privé : retirez-la.")


def withheld_passages(report: str, mask: Masker) -> list[Finding]:
    """List the lines of the unmasked report that will not be handed in as they stand."""
    findings = []
    lines = zip(without_comments(report).split("\n"), for_handing_in(report, mask).split("\n"), strict=True)
    for number, (typed, printed) in enumerate(lines, 1):
        if typed == printed:
            continue
        if span := next(mask.withheld.spans_in(typed), None):
            quoted = clip(typed[span[0] : span[1]], LONGEST_QUOTATION)
            message = f"« {quoted} » vient d'un passage marqué privé, et ne sera pas imprimé : retirez-le du rapport."
        elif mask.confidential(typed) != typed:
            message = f"Un terme confidentiel sera masqué : « {clip(printed, LONGEST_QUOTATION)} »."
        else:
            message = "Un passage marqué privé ne sera pas imprimé."
        findings.append(Finding(0, number, typed, Fault("private", message)))
    return findings
