"""Where a jury would press, as far as code can tell from the notes, the report and the check."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from AgentReact.check.verdicts import Checked
from AgentReact.defence.questions import COUNT, MOST_ELEMENTS, JuryQuestion, element
from AgentReact.defence.sentences import key_figure, tells_why, told_in
from AgentReact.evidence.corpus import Statement
from AgentReact.evidence.corrections import RARE, find_corrections
from AgentReact.evidence.coverage import find_gaps
from AgentReact.evidence.glossary import glossary_terms
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.source import Role
from AgentReact.interview.lacks import DECIDES, GIVES_A_REASON
from AgentReact.report.kinds import Kind
from RAG.language.terms import terms
from RAG.language.text import clip, fold

SORTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
ASKED_AGAIN = 1.1  # A question is worth this much less for each of its sort before it.
LATE = 0.75  # of the internship: what is left to do before then may well get done
LONGEST_QUOTATION, LEAST_TERMS = 170, 3
RELATED, THIN_SUPPORT = 0.3, 0.45  # shares of a sentence's terms


@dataclass(frozen=True)
class Lead:
    sort: dict[str, Any]
    question: str
    elements: list[Statement]
    is_answered: bool = True


def _cued(sort: dict[str, Any], statements: list[Statement]) -> list[Statement]:
    return [one for one in statements if re.search(sort["cues"].replace("\n", ""), fold(one.text))]


class Leads:
    def __init__(self, snapshot: Snapshot, checked: Checked) -> None:
        self._snapshot, self._corpus, self._checked = snapshot, snapshot.corpus, checked
        self._own = [
            one
            for one in snapshot.corpus.statements
            if one.source.role.may_prove_work and len(one.terms) >= LEAST_TERMS
        ]
        self._dated = [one for one in self._own if one.weeks]
        self._reported = terms(snapshot.report.text)

    def _near(self, text: str) -> list[Statement]:
        found = self._corpus.matches(terms(text), self._corpus.distinct)
        return [one for one, share in found if share >= RELATED and len(one.terms & terms(text)) > 1]

    def _around(self, statement: Statement) -> list[Statement]:
        """Give it with its paragraph's reasons, what follows it, and what the student has said of it."""
        beside = statement.paragraph
        reasons = [one for one in beside if GIVES_A_REASON.search(fold(one.text))]
        said = [one for one in self._near(statement.text) if one.source.role is Role.STUDENT]
        chosen = list(dict.fromkeys([statement, *reasons[:2], *statement.with_neighbours]))[:3]
        return sorted(chosen, key=beside.index) + said[:1]

    def _weightiest(self, statements: list[Statement]) -> list[Statement]:
        """A jury has read the report, and asks first about what that tells."""
        return sorted(
            statements, key=lambda one: -self._corpus.share(one.terms, self._reported) * min(len(one.terms), 8)
        )

    def _on(self, sort: str, statement: Statement, **values: object) -> Lead:
        told = {"week": statement.source.week or "?", "quote": clip(statement.text.lstrip("-*• "), LONGEST_QUOTATION)}
        elements = self._around(statement)
        has_a_reason = any(tells_why(one.text) for one in elements)
        return Lead(SORTS[sort], SORTS[sort]["ask"].format(**told | values), elements, has_a_reason)

    def _is_undone(self, choice: Statement, turns: list[Statement]) -> bool:
        """Asked about alone, and then shown on a spare slide, it would pass for the last word."""
        subject = {term for term in terms(DECIDES.sub("", fold(choice.text))) if self._corpus.count(term) <= RARE}
        return any(turn.weeks > choice.weeks and subject & turn.terms for turn in turns)

    def _from_the_notes(self) -> Iterator[Lead]:
        corrections = [one for one in find_corrections(self._corpus) if one.is_firm]
        for one in {one.later: one for one in reversed(corrections)}.values():
            if not isinstance(one.old, str):
                lead = self._on("figure", one.later, old=one.old.text, earlier=one.earlier.weeks[0])
                yield Lead(lead.sort, lead.question, [*lead.elements[: MOST_ELEMENTS - 1], one.earlier])
        reversals = _cued(SORTS["reversal"], [one.later for one in corrections if isinstance(one.old, str)])
        late = max(self._corpus.weeks, default=0) * LATE
        turns = _cued(SORTS["reversal"], self._dated)
        choices = [one for one in self._dated if DECIDES.search(fold(one.text)) and not self._is_undone(one, turns)]
        found = {
            "reversal": [*self._weightiest(reversals), *self._weightiest(turns)],
            "unmet": _cued(SORTS["unmet"], [one for one in reversed(self._dated) if one.weeks[0] >= late]),
            "choice": self._weightiest(choices),
            "trouble": self._weightiest(_cued(SORTS["trouble"], self._dated)),
        }
        yield from (self._on(sort, one) for sort, statements in found.items() for one in statements[:COUNT])

    def _from_the_report(self) -> Iterator[Lead]:
        report = self._snapshot.report
        closing = [part for part in reversed(report.top_parts) if part.kind in (Kind.CONCLUSION, Kind.MISSION)]
        for part in closing:
            told = (one.text for one in told_in(part, self._snapshot) if re.search("[%€→]", key_figure(one.text)))
            if results := list(told):
                quote = results[0 if part.kind == Kind.CONCLUSION else -1]
                elements = [one for near in self._near(quote)[:1] for one in self._around(near)]
                yield Lead(
                    SORTS["result"], SORTS["result"]["ask"].format(quote=clip(quote, LONGEST_QUOTATION)), elements
                )
        cited = (one for one in self._checked.least_supported_first if one.claim.cites and one.claim.spec.in_body)
        for one in cited:
            is_thin = one.verdict.ruling.faults or (
                one.verdict.ruling.by == "rules" and one.verdict.support < THIN_SUPPORT
            )
            if is_thin and not one.claim.is_drawn and one.claim.text.endswith(".") and "[#" not in one.claim.text:
                question = SORTS["thin"]["ask"].format(quote=clip(one.claim.text, LONGEST_QUOTATION))
                yield Lead(SORTS["thin"], question, self._near(one.claim.text)[:2], is_answered=False)

    def _naming(self, name: str) -> list[Statement]:
        return [one for one in self._own if fold(name) in fold(one.text)][:2]

    def _left_out(self) -> Iterator[Lead]:
        report, gaps = self._snapshot.report, find_gaps(self._snapshot.report, self._corpus)
        for week in [*gaps.weeks, *self._snapshot.notes.journal.missing]:
            noted = sorted((one for one in self._dated if week in one.weeks), key=lambda one: -len(one.terms))
            yield Lead(SORTS["week"], SORTS["week"]["ask"].format(week=week), noted[:2])
        for name in gaps.topics:
            yield Lead(SORTS["topic"], SORTS["topic"]["ask"].format(name=name), self._naming(name))
        for name in glossary_terms(report.text, self._corpus):
            explained = (
                rf"\*\*{re.escape(name)}\b|\({re.escape(name)}\)|\b{re.escape(name)}(?: \(|,? (?:est |c.est )?une? )"
            )
            if not re.search(explained, report.text):
                yield Lead(SORTS["term"], SORTS["term"]["ask"].format(name=name), self._naming(name))

    def _usual(self) -> Iterator[Lead]:
        for sort in SORTS["usual"]:
            yield Lead(sort, sort["ask"], _cued(sort, self._own[::-1])[:3])

    def questions(self) -> list[JuryQuestion]:
        """Return them with the likeliest first, and one at most on any passage."""
        counts, asked, valued = Counter[str](), set[int](), list[tuple[float, JuryQuestion]]()
        for lead in [*self._from_the_notes(), *self._from_the_report(), *self._left_out(), *self._usual()]:
            passage = id(lead.elements[0].paragraph) if lead.elements and lead.sort not in SORTS["usual"] else id(lead)
            if passage not in asked or "{quote}" not in lead.sort["ask"] or lead.sort is SORTS["unmet"]:
                elements = tuple(dict.fromkeys(map(element, lead.elements)))[:MOST_ELEMENTS]
                question = JuryQuestion(
                    lead.question, elements, lead.sort["then"], "" if lead.is_answered else lead.sort.get("lack", "")
                )
                valued.append((lead.sort["value"] - ASKED_AGAIN * counts[lead.sort["ask"]], question))
                counts[lead.sort["ask"]] += 1
                asked.add(passage)
        return [question for _, question in sorted(valued, key=lambda one: -one[0])][:COUNT]
