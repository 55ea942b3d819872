"""Holding each sentence of a draft against its sources, with no language model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Checked, Finding
from AgentReact.check.rules.names import unknown_names
from AgentReact.check.rules.quantities import wrong_dates, wrong_quantities
from AgentReact.check.rules.reversal import reversed_fact
from AgentReact.check.rules.superseded import superseded
from AgentReact.check.rules.support import unsupported
from AgentReact.check.rules.week import wrong_week
from AgentReact.evidence.corpus import Corpus, Statement
from AgentReact.evidence.corrections import Correction, find_corrections
from AgentReact.report.citations import Claim, cite, claims
from AgentReact.report.kinds import Kind, kind_of

__all__ = ["Checked", "Checker", "Finding"]

NOT_CHECKED = {Kind.BIBLIOGRAPHY, Kind.STATEMENT}
NEEDS_NO_CITATION = {Kind.THANKS, Kind.SUMMARY, Kind.ABSTRACT, Kind.GLOSSARY, Kind.INTRODUCTION, Kind.CONCLUSION}


class Checker:
    def __init__(self, sources: Corpus) -> None:
        self.sources = sources
        self._vectors: dict[str, Any] = {}

    @cached_property
    def corrections(self) -> list[Correction]:
        return find_corrections(self.sources)

    def _similarity(self, text: str, statements: list[Statement]) -> list[float]:
        texts = [text, *(statement.text for statement in statements)]
        if new := [one for one in dict.fromkeys(texts) if one not in self._vectors]:
            self._vectors.update(zip(new, self.sources.notes.encoders.embedder.embed(new), strict=True))
        return [float(self._vectors[text] @ self._vectors[other]) for other in texts[1:]]

    def _faults(self, case: Comparison, in_depth: bool) -> Iterator[Finding]:
        claim = case.claim
        if absent := [key for key in claim.keys if key not in self.sources.by_key]:
            if claim.cites:
                yield case.finding(
                    "citation", f"{cite(absent)} ne désigne aucune semaine ni aucun fichier de vos notes."
                )
            return
        if kind_of(claim.heading) == Kind.GLOSSARY:
            yield from unknown_names(case)
            return
        yield from superseded(case, self.corrections)
        if case.is_quoted:
            return
        # A sentence cited to the wrong week has wrong names and figures only by consequence.
        misplaced = list(wrong_week(case, in_depth))
        yield from misplaced
        if any(finding.sure for finding in misplaced):
            return
        exact = [*unknown_names(case), *wrong_quantities(case), *wrong_dates(case)]
        yield from exact
        if not any(finding.sure for finding in exact):
            yield from reversed_fact(case)
            yield from unsupported(case) if in_depth else ()

    def _context(self, case: Comparison) -> str:
        """The paragraphs closest to a doubtful sentence, and what later weeks took back from them."""
        cited = (
            statement for key in case.claim.keys[:4] for statement, _ in self.sources.matches(case.terms, [key])[:1]
        )
        near = list({id(one.paragraph): one for one in [*case.nearest_paragraphs, *cited]}.values())
        near = (
            near
            + [found.later for found in self.corrections if any(found.earlier in one.paragraph for one in near)][:3]
        )
        return "\n".join(f"{cite([one.key])} {' '.join(s.text for s in one.paragraph)[:1200]}" for one in near)

    def case(self, claim: Claim) -> Comparison:
        return Comparison(claim, self.sources, self._similarity)

    def check(self, markdown: str, for_judge: bool = False, quick: bool = False) -> Checked:
        """`quick` loads no encoder, unless an event has next to nothing in common with its sources."""
        checked = Checked()
        found = claims(self.sources.notes.mask(markdown))
        for case in (self.case(claim) for claim in found if kind_of(claim.heading) not in NOT_CHECKED):
            faults = list(dict.fromkeys(self._faults(case, in_depth=not quick or case.is_foreign)))
            if sure := [fault for fault in faults if fault.sure]:
                checked.findings += sure
            elif faults:
                checked.doubts.append(replace(faults[0], context=self._context(case) if for_judge else ""))
            elif for_judge and not case.is_quoted and (case.states_fact or case.overlap >= 0.4) and case.overlap < 0.9:
                checked.reworded.append(
                    replace(case.finding("unsupported", "", sure=False), context=self._context(case))
                )
        return checked

    def uncited(self, markdown: str) -> list[Finding]:
        """One remark for each paragraph that tells a fact and cites nothing."""
        remarks: dict[str, Finding] = {}
        for claim in claims(markdown):
            case = self.case(claim)
            if (
                "[@" not in claim.paragraph
                and kind_of(claim.heading) not in NEEDS_NO_CITATION | NOT_CHECKED
                and case.tells_event
            ):
                remark = case.finding("uncited", "Ce paragraphe rapporte un fait sans citer sa source.", sure=False)
                remarks.setdefault(claim.paragraph, remark)
        return list(remarks.values())
