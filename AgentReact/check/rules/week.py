"""A true fact cited to the wrong week."""

from collections.abc import Iterator

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Finding
from AgentReact.report.citations import cite, week_of


def wrong_week(case: Comparison, in_depth: bool) -> Iterator[Finding]:
    if not any(week_of(key) is not None for key in case.claim.keys) or not (case.states_fact or case.quantities):
        return
    others = (key for key in case.sources.own_keys if key not in case.keys)
    if case.coverage >= 0.75 or not (elsewhere := case.sources.matches(case.terms, others)):
        return
    statement, share = elsewhere[0]
    gained = {term for term in case.terms & statement.around if not any(term in source.terms for source in case.held)}
    if share < 0.4 or share < case.coverage + 0.15 or len(gained) < 2:
        return
    here = [s for s in statement.paragraph if s.terms & case.terms]
    margin = max(case.similarity(case.text, here)) - case.likeness if in_depth else -0.15
    if share - case.coverage + margin > 0.25:
        week = week_of(statement.key)
        right = f"la semaine {week}" if week is not None else statement.key
        message = f"Ce fait est dans {right}, pas dans {case.where} : citez {cite([statement.key])}."
        yield case.finding("week", message, statement, sure=case.claim.cites or share - case.coverage > 0.4)
