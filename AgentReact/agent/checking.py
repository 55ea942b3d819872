"""Checking a draft on its way to the student."""

import re
from dataclasses import dataclass, replace

from AgentReact.check.checker import Checker
from AgentReact.check.evidence import quotation
from AgentReact.check.form import broken_diagrams, repetitions, unmentioned
from AgentReact.check.parts import wrong_languages
from AgentReact.check.verdicts import Checked, Finding, Ruling
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.prompts.templates import prompt
from AgentReact.report.citations import cite
from AgentReact.report.claims import claims
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.outline import Outline
from AgentReact.report.slides import as_checked
from AgentReact.tools.base import Proposal
from RAG.language.names import language_of
from RAG.language.text import clip, fold

ASKS_FOR_A_LANGUAGE = re.compile(r"tradu|translat|anglais|english|francais|french")


def draft_of(proposal: Proposal, snapshot: Snapshot) -> Outline:
    return snapshot.draft(as_checked(proposal.text) if proposal.is_a_talk else f"## {proposal.part}\n{proposal.text}")


def is_in_the_wrong_language(proposal: Proposal, snapshot: Snapshot, wish: str) -> bool:
    """The student may have asked for that language, or written the part in it."""
    is_their_choice = ASKS_FOR_A_LANGUAGE.search(fold(wish)) or language_of(proposal.base) == language_of(proposal.text)
    return not is_their_choice and bool(wrong_languages(draft_of(proposal, snapshot), snapshot.language))


@dataclass(frozen=True)
class Reviewed:
    checked: Checked
    findings: list[Finding]  # sure, and the writer's own
    doubts: list[Finding]
    diagrams: dict[int, str]  # the text of those that cannot be drawn, by their finding's number

    def _at_fault(self) -> dict[str, list[Finding]]:
        """Group the findings by the text to replace: a sentence, or a whole diagram."""
        typed = {one.number: one.claim.raw for one in self.checked.sentences} | self.diagrams
        groups: dict[str, list[Finding]] = {}
        for finding in (one for one in self.findings if one.number):
            groups.setdefault(typed[finding.number], []).append(finding)
        return groups

    def returned(self, proposal: Proposal) -> ReturnedDraft:
        sentences = {str(findings[0].number): text for text, findings in self._at_fault().items()}
        return ReturnedDraft(*proposal.place, proposal.text, sentences)

    def told_to_the_writer(self) -> str:
        claimed, lines = {one.number: one.claim for one in self.checked.sentences}, []
        for text, findings in self._at_fault().items():
            number, claim = findings[0].number, claimed.get(findings[0].number)
            keys = cite(claim.keys) if claim and claim.keys else ""
            for one in findings:
                source = one.fault.source or "aucune"
                lines.append(f"{number}. « {clip(one.sentence, 500)} » {keys} {one.fault.message} Source : {source}")
            lines += [] if claim and not claim.is_drawn else [prompt("replies/diagram"), text]
        return "\n".join(lines)


def _hear_the_writer(proposal: Proposal, checked: Checked, checker: Checker) -> None:
    """A finding that it answers with a source's real words becomes a doubt, for the student to settle."""
    rulings = {}
    for one in checked.sentences:
        if one.findings and (quoted := checker.snapshot.corpus.quoted(proposal.defences.get(one.claim.raw, ""))):
            fault = one.findings[0].fault
            message = f"{fault.message} L'auteur maintient sa phrase, et cite cette source."
            doubt = replace(fault, message=message, source=quotation(quoted), sure=False)
            rulings[one.verdict.key] = Ruling("writer", fault.standing, (doubt,))
    checker.memory.settle(rulings)


def reviewed(proposal: Proposal, checker: Checker, wish: str) -> Reviewed:
    snapshot, draft = checker.snapshot, draft_of(proposal, checker.snapshot)
    if proposal.defences:
        _hear_the_writer(proposal, checker.check(draft), checker)
    checked = checker.check(draft)
    # What the report already says was seen by the student, who may have written it.
    kept = {
        (claim.text, claim.keys)
        for claim in claims(snapshot.draft(as_checked(proposal.base) if proposal.is_a_talk else proposal.base))
    }
    old = {one.number for one in checked.sentences if (one.claim.text, one.claim.keys) in kept}
    is_misspoken = is_in_the_wrong_language(proposal, snapshot, wish)
    findings = [one for one in checked.findings if one.fault.kind != "language" or is_misspoken]
    doubts = [one for one in findings if one.number in old] + [one for one in checked.doubts if one.number not in old]
    others = [part for part in snapshot.report.top_parts if snapshot.report.body(part) != proposal.base]
    elsewhere = [
        claim for part in others for claim in claims(snapshot.report, part) if (claim.text, claim.keys) not in kept
    ]
    if proposal.is_a_talk:  # Its titles cite nothing, and it is there to say the report again.
        doubts = [one for one in doubts if one.fault.kind != "uncited"]
    else:
        doubts += [*unmentioned(draft), *repetitions(claims(draft), elsewhere)]
    broken = [(one, text) for one, text in broken_diagrams(draft) if text not in proposal.base]
    numbered = dict(enumerate(broken, len(checked.sentences) + 1))
    findings = [one for one in findings if one.number not in old]
    findings += [replace(one, number=number) for number, (one, _) in numbered.items()]
    return Reviewed(checked, findings, doubts, {number: text for number, (_, text) in numbered.items()})
