"""What the report holds that has become private or confidential since it was written."""

from collections.abc import Iterator

from AgentReact.check.evidence import Evidence
from AgentReact.check.verdicts import Fault, Finding
from AgentReact.report.gates import for_handing_in
from AgentReact.report.markdown import without_comments
from AgentReact.report.spellings import with_usual_citations
from RAG.language.terms import terms
from RAG.language.text import clip
from RAG.privacy.masking import Masker

LEAST_SHARED, LEAST_TERMS = 0.5, 3  # of a sentence's terms, in a private passage
LONGEST_QUOTATION, LONGEST_LINE = 80, 200  # characters


def private_source(sentence: Evidence) -> Iterator[Fault]:
    """Yield a fault if the sentence retells a private passage. A model may read the message, so it quotes nothing."""
    passages = sentence.corpus.notes.mask.withheld.sentences
    shared = max((sentence.terms & terms(passage) for passage in passages), key=len, default=frozenset[str]())
    if len(shared) < min(LEAST_TERMS, len(sentence.terms)) or len(shared) < LEAST_SHARED * len(sentence.terms):
        return
    if len(shared) > max((len(sentence.terms & origin.terms) for origin in sentence.origins), default=0):
        yield Fault("private", "Cette phrase reprend un passage que vous avez marqué privé : retirez-la.")


def _reason(line: str, mask: Masker) -> Fault:
    """Say why the line is not printed as it stands. Faults with one subject are shown together."""
    if span := next(mask.withheld.spans_in(line), None):
        quoted = clip(line[span[0] : span[1]], LONGEST_QUOTATION)
        return Fault("private", f"« {quoted} » vient d'un passage marqué privé, et n'est pas imprimé : retirez-le.")
    if mask.confidential(line) != line:
        return Fault("private", "Un terme confidentiel est masqué à l'export : reformulez au besoin.", subject="terme")
    return Fault("private", "Un passage marqué privé n'est pas imprimé.", subject="aparté")


def withheld_passages(report: str, mask: Masker) -> list[Finding]:
    """List the lines of the unmasked report that will not be handed in as they stand."""
    findings = []
    as_typed = with_usual_citations(without_comments(report))
    lines = zip(as_typed.split("\n"), for_handing_in(report, mask).split("\n"), strict=True)
    for number, (typed, printed) in enumerate(lines, 1):
        if typed == printed:
            continue
        findings.append(Finding(0, number, clip(typed, LONGEST_LINE), _reason(typed, mask)))
    return findings
