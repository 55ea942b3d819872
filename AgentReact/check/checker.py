"""Holding each sentence of a draft against its sources: the evidence, the verifiers, then a verdict."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from AgentReact.check.evidence import Evidence, quotation
from AgentReact.check.exact.rules import exact_faults
from AgentReact.check.judge import Judge
from AgentReact.check.memory import Memory
from AgentReact.check.parts import uncited, wrong_languages
from AgentReact.check.verdicts import Checked, Judged, Ruling, Standing, Verdict
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.source import Role
from AgentReact.report.claims import Claim, claims
from AgentReact.report.outline import Outline
from RAG.workspace.files import digest
from RAG.workspace.paths import Workspace

RULES_VERSION = 6  # to raise when a rule changes, so that its old verdicts are not served


def _against_known_text(claim: Claim, corpus: Corpus) -> Claim:
    """We have only a reading's name, so a sentence is held against what else it cites, or all the notes."""
    readings = {source.key for source in corpus.cited(claim.keys) if source.role is Role.READING}
    keys = tuple(key for key in claim.keys if key not in readings)
    return replace(claim, keys=keys, cites=claim.cites and bool(keys)) if readings else claim


def _parts(draft: Outline, corpus: Corpus) -> Iterator[list[Evidence]]:
    by_part = [claims(draft, part) for part in draft.top_parts]
    first_line = draft.parts[0].start + 1 if draft.parts else len(draft.lines) + 1
    for part in ([claim for claim in claims(draft) if claim.line < first_line], *by_part):
        told = [_against_known_text(claim, corpus) for claim in part if claim.spec.checks != "none"]
        if checked := [Evidence(claim, corpus, told) for claim in told]:
            yield checked


def _key(sentence: Evidence) -> str:
    """It changes with the sentence, with what it cites or seems to come from, and with a later correction to that."""
    sources = sentence.cited or [one.source for one in sentence.origins[:1]]
    later = [one.later.text for one in find_corrections(sentence.corpus) if one.earlier in sentence.origins]
    # The student's answers keep growing: only those that it came from count.
    answers = [one.text for one in sentence.origins if one.source.role is Role.STUDENT]
    texts = [answers if source.role is Role.STUDENT else source.text for source in sources]
    return digest(repr([sentence.claim.text, sentence.claim.keys, texts, later]))


def _is_worth_reading(sentence: Evidence, verdict: Verdict) -> bool:
    says_something = sentence.claim.spec.checks == "all" and len(sentence.terms) > 1
    is_reworded = verdict.ruling.standing is Standing.UNREAD and says_something
    return (is_reworded or bool(verdict.ruling.faults)) and not verdict.has_no_source


@dataclass(frozen=True)
class Checker:
    snapshot: Snapshot
    workspace: Workspace
    judge: Judge | None = None  # With none, what was read before still counts.

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.workspace, self.snapshot.corpus)

    def _by_the_rules(self, sentence: Evidence) -> Verdict:
        faults = list(dict.fromkeys(exact_faults(sentence)))
        standings = [fault.standing for fault in faults] or [Standing.QUOTED if sentence.is_quoted else Standing.UNREAD]
        ruling = Ruling("rules", min(standings, key=list(Standing).index), tuple(faults))
        source = " ".join(map(quotation, sentence.origins))
        support = self.snapshot.corpus.share(sentence.terms, sentence.noted)
        return Verdict(_key(sentence), ruling, source, sentence.new_words, support)

    def _cases(self, draft: Outline) -> list[list[tuple[Evidence, Verdict]]]:
        """Give each part's sentences with what the rules say. A part that has not changed costs nothing."""
        cases, verdicts = [], {}
        for part in _parts(draft, self.snapshot.corpus):
            told = [(one.claim.raw, one.claim.keys, one.claim.spec.kind, one.claim.spec.checks) for one in part]
            key = digest(
                repr([RULES_VERSION, self.snapshot.corpus.version, self.snapshot.notes.mask.withheld.sentences, told])
            )
            verdicts[key] = self.memory.part(key) or [self._by_the_rules(one) for one in part]
            cases.append(list(zip(part, verdicts[key], strict=True)))
        self.memory.keep_parts(verdicts)
        return cases

    def _have_read(self, cases: list[tuple[Evidence, Verdict]]) -> None:
        """Put to the judge the sentences that nobody has ruled on, and remember its rulings."""
        if self.judge:
            unread = [case for case in cases if not self.memory.ruling(case[1].key) and _is_worth_reading(*case)]
            for rulings in self.judge.rulings(unread):
                self.memory.settle(rulings)

    def have_read(self, drafts: list[Outline]) -> None:
        """Put several drafts to the reader in one call, so that checking each will need none."""
        self._have_read([case for draft in drafts for part in self._cases(draft) for case in part])

    def check(self, draft: Outline) -> Checked:
        parts, numbers = self._cases(draft), count(1)
        for part in parts:
            self._have_read(part)
        cases = [case for part in parts for case in part]
        judged = [
            Judged(next(numbers), one.claim, verdict.under(self.memory.ruling(verdict.key))) for one, verdict in cases
        ]
        return Checked(judged, [*wrong_languages(draft, self.snapshot.language), *uncited([one for one, _ in cases])])
