"""Checking a draft on its way to the student."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from AgentReact.check.checker import Checker
from AgentReact.check.evidence import quotation
from AgentReact.check.form import broken_diagrams, repetitions, unknown_pictures, unmentioned
from AgentReact.check.parts import wrong_languages
from AgentReact.check.verdicts import Checked, Fault, Finding, Ruling
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.prompts.templates import prompt
from AgentReact.publish.pictures import has_picture
from AgentReact.report.citations import cite
from AgentReact.report.claims import Claim, claims
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.outline import Outline
from AgentReact.report.slides import as_checked
from AgentReact.tools.base import Proposal
from RAG.language.names import language_of
from RAG.language.text import clip, fold
from RAG.workspace.paths import Workspace

# Looked for in folded text, such as « traduis-le ».
ASKS_FOR_A_LANGUAGE = ("tradu", "translat", "anglais", "english", "francais", "french")


def draft_of(proposal: Proposal, snapshot: Snapshot) -> Outline:
    """Return the proposed text as the outline that the check reads."""
    return snapshot.draft(as_checked(proposal.text) if proposal.is_a_talk else f"## {proposal.part}\n{proposal.text}")


def is_in_the_wrong_language(proposal: Proposal, snapshot: Snapshot, wish: str) -> bool:
    """Tell whether a draft is not in the report's language, unless the student asked for that or wrote the part so."""
    is_asked_for = any(word in fold(wish) for word in ASKS_FOR_A_LANGUAGE)
    is_intended = is_asked_for or language_of(proposal.base) == language_of(proposal.text)
    return not is_intended and bool(wrong_languages(draft_of(proposal, snapshot), snapshot.language))


def _is_prose(claim: Claim) -> bool:
    return not claim.is_drawn and not claim.raw.startswith("|")


@dataclass(frozen=True)
class Review:
    """What the check holds against a proposed draft."""

    checked: Checked
    findings: list[Finding]  # only in the text that the writer added
    doubts: list[Finding]
    diagrams: dict[int, str]  # the text of each diagram that cannot be drawn, by its finding's number

    @property
    def doubts_on_new_facts(self) -> list[Finding]:
        return [doubt for doubt in self.doubts if doubt.number and not doubt.fault.sure]

    def _findings_by_text(self) -> dict[str, list[Finding]]:
        """Group the findings by the text to replace: a sentence, or a whole diagram."""
        texts = {sentence.number: sentence.claim.raw for sentence in self.checked.sentences} | self.diagrams
        groups: dict[str, list[Finding]] = {}
        for finding in self.findings:
            if finding.number:
                groups.setdefault(texts[finding.number], []).append(finding)
        return groups

    def returned_draft(self, proposal: Proposal) -> ReturnedDraft:
        sentences = {str(findings[0].number): text for text, findings in self._findings_by_text().items()}
        # The judge reads neither a diagram's code nor a row's bars, so it cannot correct them.
        prose = {sentence.number for sentence in self.checked.sentences if _is_prose(sentence.claim)}
        corrections = {
            str(finding.number): finding.fault.correction
            for finding in self.findings
            if finding.number in prose and finding.fault.correction is not None
        }
        return ReturnedDraft(*proposal.place, proposal.text, sentences, corrections)

    def feedback(self) -> str:
        """List the findings for the writer, each with its sentence's number and its source."""
        claim_by_number = {sentence.number: sentence.claim for sentence in self.checked.sentences}
        lines = []
        for text, findings in self._findings_by_text().items():
            number = findings[0].number
            claim = claim_by_number.get(number)
            keys = cite(claim.keys) if claim and claim.keys else ""
            for finding in findings:
                sentence = clip(finding.sentence, 500)
                source = finding.fault.source or "aucune"
                lines.append(f"{number}. « {sentence} » {keys} {finding.fault.message} Source : {source}")
            if not claim or claim.is_drawn:
                lines += [prompt("replies/diagram"), text]
        return "\n".join(lines)


def _downgrade_disputed_findings(proposal: Proposal, checked: Checked, checker: Checker) -> None:
    """Turn a finding into a doubt, for the student to settle, when the writer quotes a source for its sentence."""
    rulings = {}
    for sentence in checked.sentences:
        defence = proposal.defences.get(sentence.claim.raw, "")
        if sentence.findings and (quoted := checker.snapshot.corpus.quoted(defence)):
            fault = sentence.findings[0].fault
            message = f"{fault.message} L'auteur maintient sa phrase, et cite cette source."
            doubt = replace(fault, message=message, source=quotation(quoted), sure=False)
            rulings[sentence.verdict.key] = Ruling("writer", fault.standing, (doubt,))
    checker.memory.settle(rulings)


def _missing_pictures(draft: Outline, workspace: Workspace) -> Iterator[Finding]:
    for figure in draft.figures():
        if figure.kind == "picture" and not has_picture(workspace, figure.source):
            message = f"Cette image n'existe pas : {figure.source}."
            yield Finding(0, figure.line, figure.name, Fault("citation", message, sure=False))


def review_draft(proposal: Proposal, checker: Checker, wish: str) -> Review:
    """Check a draft's sentences, form and diagrams. A finding in a sentence that it only keeps becomes a doubt."""
    snapshot, report = checker.snapshot, checker.snapshot.report
    draft = draft_of(proposal, snapshot)
    if proposal.defences:
        _downgrade_disputed_findings(proposal, checker.check(draft), checker)
    checked = checker.check(draft)
    # What the report already says was seen by the student, who may have written it.
    base = snapshot.draft(as_checked(proposal.base) if proposal.is_a_talk else proposal.base)
    existing = {(claim.text, claim.keys) for claim in claims(base)}
    kept = {sentence.number for sentence in checked.sentences if (sentence.claim.text, sentence.claim.keys) in existing}
    wrong_language = is_in_the_wrong_language(proposal, snapshot, wish)
    sure = [finding for finding in checked.findings if finding.fault.kind != "language" or wrong_language]
    findings = [finding for finding in sure if finding.number not in kept]
    doubts = [finding for finding in sure if finding.number in kept]
    doubts += [doubt for doubt in checked.doubts if doubt.number not in kept]
    other_parts = [part for part in report.top_parts if report.body(part) != proposal.base]
    other_claims = [claim for part in other_parts for claim in claims(report, part)]
    elsewhere = [claim for claim in other_claims if (claim.text, claim.keys) not in existing]
    if proposal.is_a_talk:  # A talk's titles cite nothing, and its job is to repeat the report.
        doubts = [doubt for doubt in doubts if doubt.fault.kind != "uncited"]
    else:
        doubts += repetitions(claims(draft), elsewhere)
        doubts += [doubt for doubt in unknown_pictures(draft, snapshot) if doubt.sentence not in proposal.base]
    doubts += _missing_pictures(draft, checker.workspace)
    if not (proposal.is_a_talk or proposal.passage):  # The rest of its part may mention a passage's figure.
        doubts += unmentioned(draft)
    broken = [(finding, text) for finding, text in broken_diagrams(draft) if text not in proposal.base]
    diagrams = {}
    for number, (finding, text) in enumerate(broken, len(checked.sentences) + 1):
        findings.append(replace(finding, number=number))
        diagrams[number] = text
    return Review(checked, findings, doubts, diagrams)
