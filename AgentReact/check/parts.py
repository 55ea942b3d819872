"""Faults of a whole part or paragraph: the wrong language, and facts with no citation."""

from collections.abc import Iterator

from AgentReact.check.evidence import RETELLS, Evidence
from AgentReact.check.verdicts import Fault, Finding
from AgentReact.prompts.templates import LANGUAGES
from AgentReact.report.claims import claims
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline
from RAG.language.names import language_of


def wrong_languages(draft: Outline, language: str) -> list[Finding]:
    """List the parts that are in the wrong language, or only the first if the whole report is."""
    # An English report may have its summary in either language.
    language_by_kind = {Kind.SUMMARY: "fr" if language == "fr" else "", Kind.ABSTRACT: "en"}
    findings = []
    has_a_right_part = False
    for part in draft.top_parts:
        if part.spec.checks != "all":
            continue
        written = language_of(" ".join(claim.text for claim in claims(draft, part)))
        expected = language_by_kind.get(part.kind, language)
        if written == language and part.kind not in language_by_kind:
            has_a_right_part = True
        if written and expected and written != expected:
            advice = "traduisez-la, ou changez REPORT_LANGUAGE"
            message = f"Cette partie est en {LANGUAGES[written]}, et non en {LANGUAGES[expected]} : {advice}."
            findings.append(Finding(0, part.start + 1, part.title, Fault("language", message)))
    return findings if has_a_right_part else findings[:1]


def uncited(sentences: list[Evidence]) -> Iterator[Finding]:
    """Make one remark for each paragraph that tells a fact and cites nothing."""
    fault = Fault("uncited", "Ce paragraphe rapporte un fait sans citer sa source.", sure=False)
    first_facts = {}  # by paragraph
    for sentence in reversed(sentences):
        claim = sentence.claim
        lacks_citation = claim.spec.cites and "[@" not in claim.paragraph
        if lacks_citation and sentence.tells_event and sentence.overlap >= RETELLS:
            first_facts[claim.paragraph] = claim
    return (Finding(0, claim.line, claim.text, fault) for claim in first_facts.values())
