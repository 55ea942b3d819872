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
    """A report that is all in the other language is told so once."""
    own = {Kind.SUMMARY: "fr" if language == "fr" else "", Kind.ABSTRACT: "en"}  # An English report may have both.
    found, has_a_right_part = [], False
    for part in (part for part in draft.top_parts if part.spec.checks == "all"):
        written = language_of(" ".join(claim.text for claim in claims(draft, part)))
        expected = own.get(part.kind, language)
        has_a_right_part |= written == language and part.kind not in own
        if written and expected and written != expected:
            advice = "traduisez-la, ou changez REPORT_LANGUAGE"
            message = f"Cette partie est en {LANGUAGES[written]}, et non en {LANGUAGES[expected]} : {advice}."
            found.append(Finding(0, part.start + 1, part.title, Fault("language", message)))
    return found if has_a_right_part else found[:1]


def uncited(sentences: list[Evidence]) -> Iterator[Finding]:
    """Make one remark for each paragraph that tells a fact and cites nothing."""
    bare = [one for one in sentences if one.claim.spec.cites and "[@" not in one.claim.paragraph]
    fault = Fault("uncited", "Ce paragraphe rapporte un fait sans citer sa source.", sure=False)
    told = {one.claim.paragraph: one for one in reversed(bare) if one.tells_event and one.overlap >= RETELLS}
    return (Finding(0, one.claim.line, one.claim.text, fault) for one in told.values())
