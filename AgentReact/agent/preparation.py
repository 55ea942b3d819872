"""Summarising each new or changed week. Code walks the weeks, so none is skipped.

Each pass asks the summariser once about each batch. If it wants a tool, the graph's nodes serve it and come back.
"""

import contextvars
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.pool import ThreadPool

from langchain.messages import AIMessage, AnyMessage

from AgentReact.agent.context import Context
from AgentReact.evidence.summaries import Summaries
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.messages import unanswered_calls
from AgentReact.models.providers import overflow_notice
from AgentReact.tools.summaries import names_in, summaries_in
from AgentReact.writers.base import Handover
from AgentReact.writers.extractive.sentences import digest_of
from AgentReact.writers.summariser import Summariser
from RAG.language.text import number_ranges, parse_ranges
from RAG.notes import Notes
from RAG.weeks.journal import Week

MOST_WEEKS_AT_ONCE = 40  # Their summaries fill a reply.
MOST_TURNS = 4  # of the summariser, for one batch
Batch = list[Week]
Exchange = list[AnyMessage]
Exchanges = dict[str, Exchange]  # by their weeks, such as `1-9`


def _weeks_key(batch: Batch) -> str:
    return number_ranges(week.number for week in batch)


def _with_next_reply(batch: Batch, exchange: Exchange, summariser: Summariser) -> Exchange:
    """Add the summariser's next reply to the exchange. The reply is empty if it is out of turns or gives nothing."""
    if unanswered_calls(exchange):
        return exchange
    try:
        exchange = exchange or summariser.opening(batch)
        has_turns_left = sum(isinstance(message, AIMessage) for message in exchange) < MOST_TURNS
        return [*exchange, summariser.reply(exchange) if has_turns_left else AIMessage("")]
    except ContextOverflow as overflow:
        if len(batch) > 1 and overflow.has_shrunk:
            raise
    except UnusableReply:
        pass
    return [*exchange, AIMessage("")]


def _ask_each_batch(
    batches: list[Batch], begun: Exchanges, summariser: Summariser, context: Context
) -> Iterator[tuple[Batch, Exchange]]:
    """Get one reply for each batch, in parallel, and yield the exchanges as they come."""
    trace = contextvars.copy_context()
    threads = context.settings.concurrency

    def ask(batch: Batch) -> tuple[Batch, Exchange]:
        return batch, trace.copy().run(_with_next_reply, batch, begun.get(_weeks_key(batch), []), summariser)

    yield ask(batches[0])  # alone, so that a bad API key fails once
    with ThreadPool(threads) as pool:  # Its threads are daemons, so that Ctrl-C does not wait for the server.
        yield from pool.imap_unordered(ask, batches[1:]) if threads > 1 else map(ask, batches[1:])


def _summarise_with_model(
    begun: Exchanges, summaries: Summaries, notes: Notes, summariser: Summariser, context: Context
) -> Exchanges:
    """Make one pass over the stale weeks and save their summaries. Return the exchanges that wait for a tool."""
    stale = {week.number: week for week in summaries.stale_weeks()}
    resumed = [[stale.pop(number) for number in parse_ranges(key) if number in stale] for key in begun]
    batches = [*filter(None, resumed), *summariser.batches(list(stale.values()))]
    if not batches:
        return {}
    waiting = {}
    replies = _ask_each_batch(batches, begun, summariser, context)
    for batch, exchange in context.progress.track(replies, len(batches), "Résumé des semaines"):
        by_week = summaries_in(exchange[-1], [week.number for week in batch])
        if not by_week and unanswered_calls(exchange):
            waiting[_weeks_key(batch)] = exchange
            continue
        if left_out := _weeks_key([week for week in batch if week.number not in by_week]):
            context.progress.notice(f"Pas de résumé du modèle (semaines : {left_out}) : vos phrases en tiennent lieu.")
        texts = [by_week.get(week.number) or digest_of(week, notes, context.index.encoders) for week in batch]
        summaries.save([(week, text, names_in(exchange, week.number)) for week, text in zip(batch, texts, strict=True)])
    return waiting


def _summarise_at_once(summaries: Summaries, summariser: Summariser, context: Context) -> None:
    """Sum up the weeks of a long journal in one call. Those that the reply leaves out stay to do, in batches."""
    weeks = summaries.stale_weeks()[:MOST_WEEKS_AT_ONCE]
    if len(summariser.batches(weeks)) > 1 and (reply := summariser.at_once(weeks, context.snapshot())):
        by_week = summaries_in(reply, [week.number for week in weeks])
        done = [week for week in weeks if week.number in by_week]
        summaries.save([(week, by_week[week.number], names_in([reply], week.number)) for week in done])


def _summarise_stale_weeks(begun: Exchanges, summaries: Summaries, notes: Notes, context: Context) -> Exchanges:
    """Summarise with the model if there is one, and with the student's own sentences for the weeks that are left."""
    if context.summariser and not begun:
        _summarise_at_once(summaries, context.summariser, context)
    while summaries.stale_weeks() and (summariser := context.summariser):
        try:
            with suppress(Handover):
                if waiting := _summarise_with_model(begun, summaries, notes, summariser, context):
                    return waiting
                break
        except ContextOverflow:
            context.progress.notice(overflow_notice(context.window, context.settings))
    summaries.save([(week, digest_of(week, notes, context.index.encoders), {}) for week in summaries.stale_weeks()])
    summaries.write_tools_list()
    return {}


def prepare(begun: Exchanges, context: Context) -> Exchanges:
    """Summarise the new and changed weeks, resuming `begun`. Return the exchanges that wait for a tool."""
    notes = context.snapshot().notes
    notes.journal.require_notes(context.workspace)
    summaries = Summaries(context.workspace, notes)
    try:
        return _summarise_stale_weeks(begun, summaries, notes, context)
    finally:
        for path in summaries.set_aside:
            context.progress.notice(
                f"Vos notes ont changé, donc un résumé que vous aviez peut-être retouché aussi : "
                f"votre version est gardée dans {path.parent.name}/{path.name}."
            )
