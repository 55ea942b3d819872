"""Holding each sentence of a draft against its sources: first the exact rules, then the judge."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from AgentReact.check.evidence import TOUCHES, Evidence, quotation
from AgentReact.check.exact.rules import exact_faults
from AgentReact.check.memory import Memory
from AgentReact.check.parts import uncited, wrong_languages
from AgentReact.check.verdicts import Checked, Judged, Ruling, Standing, Verdict
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.source import Role
from AgentReact.report.claims import Claim, claims
from AgentReact.report.outline import Outline
from AgentReact.report.works import described_works
from RAG.workspace.files import digest
from RAG.workspace.paths import Workspace

if TYPE_CHECKING:  # It brings LangChain, which takes longer to import than the rules take to run.
    from AgentReact.check.judge import Case, Judge

LEAST_JUDGED_TERMS = 4  # With fewer, a line of a draft is most often a label or a heading.
RULES_VERSION = 8  # to raise when a rule changes, so that its old verdicts are not served


def _without_readings(claim: Claim, corpus: Corpus, described: Collection[str]) -> Claim:
    """Drop a claim's citations of readings, whose text we lack. With none left, it is held against all notes."""
    readings = {source.key for source in corpus.cited(claim.keys) if source.role is Role.READING}
    readings.update(key for key in claim.keys if key in described)
    keys = tuple(key for key in claim.keys if key not in readings)
    return replace(claim, keys=keys, cites=claim.cites and bool(keys)) if readings else claim


def _sentences_by_part(draft: Outline, snapshot: Snapshot) -> Iterator[list[Evidence]]:
    """Yield the sentences to check, part by part. The text before the first heading counts as a part."""
    corpus, described = snapshot.corpus, described_works(snapshot.report) | described_works(draft)
    by_part = [claims(draft, part) for part in draft.top_parts]
    first_line = draft.parts[0].start + 1 if draft.parts else len(draft.lines) + 1
    preamble = [claim for claim in claims(draft) if claim.line < first_line]
    for part in (preamble, *by_part):
        checkable = [_without_readings(claim, corpus, described) for claim in part if claim.spec.checks != "none"]
        if checkable:
            yield [Evidence(claim, corpus, checkable) for claim in checkable]


def _verdict_key(sentence: Evidence) -> str:
    """Digest a sentence with the sources that it cites or seems to come from, and their later corrections."""
    sources = sentence.cited or [origin.source for origin in sentence.origins[:1]]
    corrections = find_corrections(sentence.corpus)
    later = [correction.later.text for correction in corrections if correction.earlier in sentence.origins]
    # The student's answers keep growing: only those that the sentence came from count.
    answers = [origin.text for origin in sentence.origins if origin.source.role is Role.STUDENT]
    texts = [answers if source.role is Role.STUDENT else source.text for source in sources]
    return digest(repr([sentence.claim.text, sentence.claim.keys, texts, later]))


def _is_worth_reading(sentence: Evidence, verdict: Verdict) -> bool:
    """Tell whether the judge should read a sentence: it rewords its source, or the rules found a fault in it."""
    says_something = sentence.claim.spec.checks == "all" and len(sentence.terms) > 1
    is_reworded = verdict.ruling.standing is Standing.UNREAD and says_something
    return (is_reworded or bool(verdict.ruling.faults)) and not verdict.has_no_source


@dataclass(frozen=True)
class Checker:
    """Checks drafts with the exact rules, and with the judge if there is one."""

    snapshot: Snapshot
    workspace: Workspace
    judge: "Judge | None" = None  # Without a judge, earlier rulings still count.

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.workspace, self.snapshot.corpus)

    def _exact_verdict(self, sentence: Evidence) -> Verdict:
        faults = list(dict.fromkeys(exact_faults(sentence)))
        standings = [fault.standing for fault in faults] or [Standing.QUOTED if sentence.is_quoted else Standing.UNREAD]
        worst = min(standings, key=list(Standing).index)
        ruling = Ruling("rules", worst, tuple(faults))
        source = " ".join(map(quotation, sentence.origins)) if sentence.overlap >= TOUCHES else ""
        support = self.snapshot.corpus.share(sentence.terms, sentence.noted)  # how many of its words its sources have
        return Verdict(_verdict_key(sentence), ruling, source, sentence.new_words, support)

    def _cases_by_part(self, draft: Outline) -> "list[list[Case]]":
        """Pair each part's sentences with the rules' verdicts, which are reused while the part is unchanged."""
        corpus = self.snapshot.corpus
        cases, verdicts = [], {}
        for part in _sentences_by_part(draft, self.snapshot):
            part_claims = [sentence.claim for sentence in part]
            content = [(claim.raw, claim.keys, claim.spec.kind, claim.spec.checks) for claim in part_claims]
            # One rule looks for private sentences, so a verdict is stale once those change.
            key = digest(repr([RULES_VERSION, corpus.version, self.snapshot.notes.mask.withheld.sentences, content]))
            verdicts[key] = self.memory.part(key) or [self._exact_verdict(sentence) for sentence in part]
            cases.append(list(zip(part, verdicts[key], strict=True)))
        self.memory.keep_parts(verdicts)
        return cases

    def _ask_judge(self, cases: "list[Case]") -> None:
        """Put to the judge the sentences that nobody has ruled on, and remember its rulings."""
        if self.judge:
            unread = [
                (sentence, verdict)
                for sentence, verdict in cases
                if (not self.memory.ruling(verdict) or self.memory.is_stale(verdict.key))
                and _is_worth_reading(sentence, verdict)
            ]
            for rulings in self.judge.rulings(unread, self.snapshot):
                self.memory.settle(rulings)

    def judge_together(self, drafts: list[Outline]) -> None:
        """Put several drafts to the judge in one call, so that checking each will need none."""
        self._ask_judge([case for draft in drafts for part in self._cases_by_part(draft) for case in part])

    def judge_closest(self, draft: Outline, most: int) -> None:
        """Put to the judge only the sentences that are closest to the notes, since the others contradict nothing."""
        cases = [case for part in self._cases_by_part(draft) for case in part if case[0].overlap >= TOUCHES]
        cases = [case for case in cases if len(case[0].terms) >= LEAST_JUDGED_TERMS]
        closest = {verdict.key for _, verdict in sorted(cases, key=lambda case: -case[0].overlap)[:most]}
        self._ask_judge([case for case in cases if case[1].key in closest])

    def check(self, draft: Outline) -> Checked:
        """Give each sentence of a draft a verdict, then look for faults of language and for missing citations."""
        cases = [case for part in self._cases_by_part(draft) for case in part]
        self._ask_judge(cases)
        judged = [
            Judged(number, sentence.claim, verdict.under(self.memory.ruling(verdict)))
            for number, (sentence, verdict) in enumerate(cases, 1)
        ]
        sentences = [sentence for sentence, _ in cases]
        return Checked(judged, [*wrong_languages(draft, self.snapshot.language), *uncited(sentences)])
