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
ONLY_PROPOSED = "Dans la source, ce n'est qu'une proposition, qui n'est pas retenue."
AFFIRMED = "La source semble dire le contraire : elle affirme ce que la phrase écarte ou nie."


def _weighs(sentence: Comparison, found: frozenset[str], least: float) -> bool:
    return sentence.corpus.share(sentence.terms, found) > least


def _takes_up_what_was_dropped(sentence: Comparison, close: list[Statement]) -> Iterator[Finding]:
    text, said = sentence.text, sentence.terms
    named = frozenset(term for name in sentence.names for term in terms(name.text))
    refused_here, affirms = rejected_terms(text), not is_negative(text)
    is_final = not (PROVISIONAL.search(fold(text)) or PROPOSES.search(fold(text)))
    only_refused = {
        term for term in said if all(term in rejected_terms(one.text) for one in close if term in one.terms)
    }
    for statement in close:
        refused, given_up = rejected_terms(statement.text), rejected_terms(statement.text, firmly=True)
        taken_up = ((said & refused) - refused_here) & (only_refused | (named & given_up))
        refuses_the_other = not refused_here & refused and bool(refused_here & statement.around)
        is_crossed = chooses(text) and is_final and refuses_the_other
        if taken_up and (is_crossed or affirms):
            weighs = _weighs(sentence, taken_up & given_up, 0.15) or _weighs(sentence, taken_up, 0.35)
            is_firm = is_final and bool(taken_up & named or weighs)
            yield sentence.finding("reversed", DENIED, statement, is_crossed or is_firm)
        elif affirms and statement is sentence.best and denied_verbs(statement.text) & said:
            is_simple = len(clauses(statement.text)) < 3
            yield sentence.finding("reversed", DENIED, statement, sentence.overlap >= 0.5 and is_final and is_simple)
    best = close[0]  # `Il proposait X. Elle a refusé.`
    outcome = " ".join(one.text for one in best.paragraph[best.paragraph.index(best) :][:2])
    if is_final and affirms and PROPOSES.search(fold(best.text)) and REFUSES.search(fold(outcome)):
        yield sentence.finding("reversed", ONLY_PROPOSED, best, sentence.overlap >= 0.55)


def _drops_what_was_done(sentence: Comparison, close: list[Statement]) -> Iterator[Finding]:
    text, best, is_close = sentence.text, close[0], sentence.overlap >= 0.35
    paragraph = " ".join(one.text for one in best.paragraph)
    related = " ".join(one.text for statement in close[:2] for one in statement.paragraph if one.terms & sentence.terms)
    if rejected_terms(text) & best.terms and not rejected_terms(text) & rejected_terms(related):
        is_denied = bool(denied_verbs(text) & best.terms) and not is_negative(related)
        gives_up = _weighs(sentence, rejected_terms(text, firmly=True) & best.terms, 0.15) and not is_negative(
            paragraph
        )
        yield sentence.finding("reversed", AFFIRMED, best, (is_denied or gives_up) and is_close)
    for statement in close[:3]:
        if (pair := opposed_words(text, statement.text)) and (is_negative(related) or not is_negative(text)):
            message = f"La phrase dit « {pair[0]} » là où la source dit « {pair[1]} »."
            yield sentence.finding("reversed", message, statement, is_close and bool(opposed_words(text, related)))


def reversed_fact(sentence: Comparison) -> Iterator[Finding]:
    if sentence.overlap >= (0.25 if sentence.states_fact else 0.6) and not sentence.is_translated:
        close = sentence.rivalling(6, 0.6)
        found = [*_takes_up_what_was_dropped(sentence, close), *_drops_what_was_done(sentence, close)]
        yield from sorted(found, key=lambda finding: not finding.sure)[:1]
