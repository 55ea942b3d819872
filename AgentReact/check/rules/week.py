"""A true fact cited to the wrong week."""

from collections.abc import Iterator

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Finding
from AgentReact.report.citations import cite


def wrong_week(sentence: Comparison, in_depth: bool) -> Iterator[Finding]:
    cites_a_week = any(source.week is not None for source in sentence.cited)
    if not cites_a_week or not (sentence.states_fact or sentence.quantities) or sentence.coverage >= 0.75:
        return
    corpus = sentence.corpus
    if not (elsewhere := corpus.matches(sentence.terms, set(corpus.own) - set(sentence.cited))):
        return
    statement, share = elsewhere[0]
    gained = (sentence.terms & statement.around).difference(*(corpus.terms_of[source] for source in sentence.cited))
    if share < 0.4 or share < sentence.coverage + 0.15 or len(gained) < 2:
        return
    there = [one for one in statement.paragraph if one.terms & sentence.terms]
    margin = max(sentence.similarity(there)) - sentence.likeness if in_depth else -0.15
    if share - sentence.coverage + margin > 0.25:
        right = statement.source
        message = f"Ce fait est dans {right}, pas dans {sentence.where} : citez {cite([right.key])}."
        yield sentence.finding("week", message, statement, sentence.claim.cites or share - sentence.coverage > 0.4)
