"""Summarising each new or changed week. Code walks the weeks, so none is skipped.

Each pass asks the summariser once about each week. If it wants a tool, the graph's own nodes serve it and come back.
"""

import contextvars
from collections.abc import Iterator
from multiprocessing.pool import ThreadPool

from langchain_core.messages import AIMessage, AnyMessage

from AgentReact.agent.context import Context
from AgentReact.evidence.summaries import Summaries
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.messages import unanswered_calls
from AgentReact.tools.summaries import names_in, summary_in
from AgentReact.writers.extractive.sentences import digest_of
from AgentReact.writers.summariser import Summariser
from RAG.weeks.journal import Week

MOST_TURNS = 4
Exchange = list[AnyMessage]
Exchanges = dict[str, Exchange]  # by week


def _continued(week: Week, exchange: Exchange, summariser: Summariser) -> Exchange:
    """Add the summariser's next reply, which is empty if it has had its turns or gives nothing."""
    if unanswered_calls(exchange):
        return exchange
    try:
        exchange = exchange or summariser.opening(week)
        has_turns_left = sum(isinstance(message, AIMessage) for message in exchange) < MOST_TURNS
        return [*exchange, summariser.reply(exchange) if has_turns_left else AIMessage("")]
    except (UnusableReply, ContextOverflow):
        return [*exchange, AIMessage("")]


def _pass(weeks: list[Week], begun: Exchanges, summariser: Summariser, threads: int) -> Iterator[tuple[Week, Exchange]]:
    trace = contextvars.copy_context()

    def one(week: Week) -> tuple[Week, Exchange]:
        return week, trace.copy().run(_continued, week, begun.get(str(week.number), []), summariser)

    yield one(weeks[0])  # alone, so that a bad key fails once
    with ThreadPool(threads) as pool:  # Its threads are daemons, so that Ctrl-C does not wait for the server.
        yield from pool.imap_unordered(one, weeks[1:]) if threads > 1 else map(one, weeks[1:])


def prepare(begun: Exchanges, context: Context) -> Exchanges:
    """Return the exchanges that wait for a tool."""
    notes = context.snapshot().notes
    notes.journal.require_notes(context.workspace)
    summaries, waiting = Summaries(context.workspace, notes), {}
    weeks = summaries.stale_weeks()
    if weeks and context.summariser:
        replies = _pass(weeks, begun, context.summariser, context.settings.concurrency)
        for week, exchange in context.progress.track(replies, len(weeks), "Résumé des semaines"):
            summary = summary_in(exchange[-1])
            if not summary and unanswered_calls(exchange):
                waiting[str(week.number)] = exchange
                continue
            if not summary:
                context.progress.notice(
                    f"Semaine {week.number} : pas de résumé du modèle, vos phrases en tiennent lieu."
                )
            summaries.save(week, summary or digest_of(week, notes), names_in(exchange))
    for week in [] if context.summariser else weeks:
        summaries.save(week, digest_of(week, notes), {})
    if not waiting:
        summaries.write_tools_list()
    return waiting
