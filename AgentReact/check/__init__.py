"""Holding each sentence of a draft against its sources: rules first, then a judge if there is one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Checked, Finding
from AgentReact.check.rules.names import unknown_names
from AgentReact.check.rules.quantities import wrong_dates, wrong_quantities
from AgentReact.check.rules.reversal import reversed_fact
from AgentReact.check.rules.superseded import superseded
from AgentReact.check.rules.support import unsupported
from AgentReact.check.rules.week import wrong_week
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.report.citations import cite
from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from RAG.index.encoders import Encoders

__all__ = ["Checked", "Checker", "Finding"]


def _faults(sentence: Comparison, in_depth: bool) -> Iterator[Finding]:
    claim = sentence.claim
    if absent := [key for key in claim.keys if not sentence.corpus.get(key)]:
        if claim.cites:
            yield sentence.finding(
                "citation", f"{cite(absent)} ne désigne aucune semaine ni aucun fichier de vos notes."
            )
        return
    if claim.spec.checks == "terms":
        yield from unknown_names(sentence)
        return
    yield from superseded(sentence)
    if sentence.is_quoted:
        return
    # A sentence cited to the wrong week has wrong names and figures only by consequence.
    misplaced = list(wrong_week(sentence, in_depth))
    yield from misplaced
    if any(finding.sure for finding in misplaced):
        return
    exact = [*unknown_names(sentence), *wrong_quantities(sentence), *wrong_dates(sentence)]
    yield from exact
    if not any(finding.sure for finding in exact):
        yield from reversed_fact(sentence)
        yield from unsupported(sentence) if in_depth else ()


def _extracts(sentence: Comparison) -> str:
    """Quote, for a judge, the paragraphs closest to a sentence and what later weeks took back from them."""
    corpus = sentence.corpus
    cited = [one for source in sentence.cited[:4] for one, _ in corpus.matches(sentence.terms, [source])[:1]]
    near = list({id(one.paragraph): one for one in sentence.nearest_paragraphs + cited}.values())
    near += [found.later for found in find_corrections(corpus) if any(found.earlier in one.paragraph for one in near)][
        :3
    ]
    return "\n".join(f"{cite([one.source.key])} {' '.join(said.text for said in one.paragraph)[:1200]}" for one in near)


@dataclass(frozen=True)
class Checker:
    corpus: Corpus
    encoders: Encoders

    def _sentences(self, draft: Outline) -> list[Comparison]:
        return [Comparison(claim, self.corpus, self.encoders) for claim in claims(draft) if claim.spec.checks != "none"]

    def check(self, draft: Outline, for_judge: bool = False, quick: bool = False) -> Checked:
        """`quick` loads no encoder, unless an event has next to nothing in common with its sources."""
        checked = Checked()
        for sentence in self._sentences(draft):
            faults = list(dict.fromkeys(_faults(sentence, in_depth=not quick or sentence.is_foreign)))
            if sure := [fault for fault in faults if fault.sure]:
                checked.findings += sure
            elif faults:
                checked.doubts.append(replace(faults[0], extracts=_extracts(sentence) if for_judge else ""))
            elif for_judge and sentence.is_reworded:
                unjudged = sentence.finding("unsupported", "", sure=False)
                checked.reworded.append(replace(unjudged, extracts=_extracts(sentence)))
        return checked

    def uncited(self, draft: Outline) -> list[Finding]:
        """Make one remark for each paragraph that tells a fact and cites nothing."""
        remarks: dict[str, Finding] = {}
        for sentence in self._sentences(draft):
            if sentence.claim.spec.cites and "[@" not in sentence.claim.paragraph and sentence.tells_event:
                remark = sentence.finding("uncited", "Ce paragraphe rapporte un fait sans citer sa source.", sure=False)
                remarks.setdefault(sentence.claim.paragraph, remark)
        return list(remarks.values())
