"""Checking a draft on its way to the student."""

import re
from dataclasses import dataclass, replace

from AgentReact.check import Checked, Checker, Finding
from AgentReact.check.evidence import quotation
from AgentReact.check.parts import wrong_languages
from AgentReact.check.verdicts import Ruling
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.citations import cite
from AgentReact.report.claims import claims
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.outline import Outline
from AgentReact.tools.base import Proposal
from RAG.language.names import language_of
from RAG.language.text import clip, fold

ASKS_FOR_A_LANGUAGE = re.compile(r"tradu|translat|anglais|english|francais|french")


def draft_of(proposal: Proposal, now: Snapshot) -> Outline:
    return now.draft(f"## {proposal.part}\n{proposal.text}")


def is_in_the_wrong_language(proposal: Proposal, now: Snapshot, wish: str) -> bool:
    """The student may have asked for that language, or written the part in it."""
    is_their_choice = ASKS_FOR_A_LANGUAGE.search(fold(wish)) or language_of(proposal.base) == language_of(proposal.text)
    return not is_their_choice and bool(wrong_languages(draft_of(proposal, now), now.language))


@dataclass(frozen=True)
class Reviewed:
    checked: Checked
    findings: list[Finding]  # sure, and the writer's own
    doubts: list[Finding]

    def returned(self, proposal: Proposal) -> ReturnedDraft:
        at_fault = {finding.number for finding in self.findings}
        sentences = {str(one.number): one.claim.raw for one in self.checked.sentences if one.number in at_fault}
        return ReturnedDraft(*proposal.place, proposal.text, sentences)

    def told_to_the_writer(self) -> str:
        keys = {one.number: cite(one.claim.keys) if one.claim.keys else "" for one in self.checked.sentences}
        return "\n".join(
            f"{one.number}. « {clip(one.sentence, 500)} » {keys[one.number]} {one.fault.message} "
            f"Source : {one.fault.source or 'aucune'}"
            for one in self.findings
            if one.number
        )


def _hear_the_writer(proposal: Proposal, checked: Checked, checker: Checker) -> None:
    """A finding that it answers with a source's real words becomes a doubt, for the student to settle."""
    rulings = {}
    for one in checked.sentences:
        if one.findings and (quoted := checker.now.corpus.quoted(proposal.defences.get(one.claim.raw, ""))):
            fault = one.findings[0].fault
            message = f"{fault.message} L'auteur maintient sa phrase, et cite cette source."
            doubt = replace(fault, message=message, source=quotation(quoted), sure=False)
            rulings[one.verdict.key] = Ruling("writer", fault.standing, (doubt,))
    checker.memory.settle(rulings)


def reviewed(proposal: Proposal, checker: Checker, wish: str) -> Reviewed:
    now, draft = checker.now, draft_of(proposal, checker.now)
    if proposal.defences:
        _hear_the_writer(proposal, checker.check(draft), checker)
    checked = checker.check(draft)
    # What the report already says was seen by the student, who may have written it.
    kept = {(claim.text, claim.keys) for claim in claims(now.draft(proposal.base))}
    old = {one.number for one in checked.sentences if (one.claim.text, one.claim.keys) in kept}
    is_misspoken = is_in_the_wrong_language(proposal, now, wish)
    findings = [one for one in checked.findings if one.fault.kind != "language" or is_misspoken]
    doubts = [one for one in findings if one.number in old] + [one for one in checked.doubts if one.number not in old]
    return Reviewed(checked, [one for one in findings if one.number not in old], doubts)
