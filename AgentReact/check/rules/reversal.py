"""The reverse of the source."""

import re
from collections.abc import Iterator

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Finding
from AgentReact.check.rules.superseded import PROVISIONAL
from AgentReact.evidence.corpus import Statement
from RAG.language.negation import chooses, clauses, denied_verbs, is_negative, opposed_words, rejected_terms
from RAG.language.terms import terms
from RAG.language.text import fold

PROPOSES = re.compile(r"\b(?:propos|sugger|voul[au]|envisag|pense a|idee d|hesit|souhait|suggest|wanted)")
REFUSES = re.compile(
    r"\b(?:refus|ecart|abandon|renonc|ne veu[tx] pas|c'est non|a dit non|pas question|trop cher|rejet|refused)"
)
DENIED = "La source semble dire le contraire : elle écarte ou nie ce que la phrase affirme."
AFFIRMED = "La source semble dire le contraire : elle affirme ce que la phrase écarte ou nie."


def _weighs(case: Comparison, found: frozenset[str], least: float) -> bool:
    return case.sources.share(case.terms, found) > least


def _takes_up_what_was_dropped(case: Comparison, close: list[Statement]) -> Iterator[Finding]:
    named = frozenset(term for name in case.names for term in terms(name.text))
    refused_here = rejected_terms(case.text)
    is_early = bool(PROVISIONAL.search(fold(case.text)) or PROPOSES.search(fold(case.text)))
    for statement in close:
        refused, given_up = rejected_terms(statement.text), rejected_terms(statement.text, firmly=True)
        # Terms that the sentence takes up, and that its sources only ever turn down.
        taken_up = frozenset(
            term
            for term in (case.terms & refused) - refused_here
            if term in named & given_up or all(term in rejected_terms(one.text) for one in close if term in one.terms)
        )
        is_crossed = (
            chooses(case.text) and not is_early and not refused_here & refused and bool(refused_here & statement.around)
        )
        if taken_up and (is_crossed or not is_negative(case.text)):
            is_firm = (
                bool(taken_up & named) or _weighs(case, taken_up & given_up, 0.15) or _weighs(case, taken_up, 0.35)
            )
            yield case.finding("reversed", DENIED, statement, is_crossed or (is_firm and not is_early))
        elif denied_verbs(statement.text) & case.terms and not is_negative(case.text) and statement is case.best:
            yield case.finding(
                "reversed", DENIED, statement, case.overlap >= 0.5 and not is_early and len(clauses(statement.text)) < 3
            )
    # `Il proposait X. Elle a refusé.`
    best = close[0]
    outcome = " ".join(one.text for one in best.paragraph[best.paragraph.index(best) :][:2])
    if (
        PROPOSES.search(fold(best.text))
        and REFUSES.search(fold(outcome))
        and not is_early
        and not is_negative(case.text)
    ):
        yield case.finding(
            "reversed",
            "Dans la source, ce n'est qu'une proposition, qui n'est pas retenue.",
            best,
            case.overlap >= 0.55,
        )


def _drops_what_was_done(case: Comparison, close: list[Statement]) -> Iterator[Finding]:
    best = close[0]
    paragraph = " ".join(one.text for one in best.paragraph)
    related = " ".join(one.text for statement in close[:2] for one in statement.paragraph if one.terms & case.terms)
    turned_down = rejected_terms(case.text) & best.terms
    if turned_down and not rejected_terms(case.text) & rejected_terms(related):
        is_denied = bool(denied_verbs(case.text) & best.terms) and not is_negative(related)
        is_given_up = _weighs(case, rejected_terms(case.text, firmly=True) & best.terms, 0.15) and not is_negative(
            paragraph
        )
        yield case.finding("reversed", AFFIRMED, best, (is_denied or is_given_up) and case.overlap >= 0.35)
    for statement in close[:3]:
        if (pair := opposed_words(case.text, statement.text)) and is_negative(case.text) <= is_negative(related):
            sure = case.overlap >= 0.35 and bool(opposed_words(case.text, related))
            yield case.finding(
                "reversed", f"La phrase dit « {pair[0]} » là où la source dit « {pair[1]} ».", statement, sure
            )


def reversed_fact(case: Comparison) -> Iterator[Finding]:
    if case.overlap >= (0.25 if case.states_fact else 0.6) and not case.is_translated:
        close = [statement for statement, share in case.matches[:6] if share >= 0.6 * case.overlap]
        found = [*_takes_up_what_was_dropped(case, close), *_drops_what_was_done(case, close)]
        yield from sorted(found, key=lambda finding: not finding.sure)[:1]
