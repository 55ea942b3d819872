"""Summarising each new or changed week. Code walks the weeks, so none is skipped."""

import contextvars
import threading
import uuid
from collections.abc import Iterator, Sequence
from multiprocessing.pool import ThreadPool

from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage

from AgentReact.agent.briefing import CHARACTERS_PER_TOKEN
from AgentReact.agent.calls import NextCall
from AgentReact.agent.context import Context
from AgentReact.agent.shortening import condense
from AgentReact.evidence.summaries import HEADINGS, Names, save_summary, stale_weeks, write_tools_list
from AgentReact.prompts import as_data, prompt
from AgentReact.state import State, Update, unanswered_calls
from AgentReact.tools import toolbox
from AgentReact.tools.base import Call
from AgentReact.tools.reading import search_in_files
from AgentReact.tools.web import internet_search
from AgentReact.writers.base import ContextOverflow, UnusableReply
from AgentReact.writers.extractive.sentences import digest_of
from RAG.weeks.journal import Week
from RAG.workspace.errors import BadInput

MOST_TURNS = 4


def write_week_summary(
    call: Call,
    summary: str,
    tools: Sequence[str] = (),
    techniques: Sequence[str] = (),
    organisations: Sequence[str] = (),
) -> str:
    if not summary.strip():
        raise BadInput("le résumé est vide.")
    call.update["summary"] = summary
    return "Résumé enregistré."


def write_tools_report(
    call: Call, tools: Sequence[str], techniques: Sequence[str] = (), organisations: Sequence[str] = ()
) -> str:
    return "Noms enregistrés. Il reste à appeler write_week_summary."


PREPARATION_TOOLS = toolbox(write_week_summary, write_tools_report, search_in_files, internet_search)


def _names(messages: list[AnyMessage]) -> Names:
    """Those that the model gave to either of its two writing tools."""
    arguments = [call["args"] for message in messages for call in getattr(message, "tool_calls", [])]
    return {
        kind: [str(name) for given in arguments if isinstance(given.get(kind), list) for name in given[kind]]
        for kind in HEADINGS
    }


class Preparation:
    def __init__(self, state: State, context: Context) -> None:
        self._state, self._context = state, context
        self._notes = context.desk.notes
        self._turn_taking = threading.Lock()  # Only the model's calls overlap: tools and files take turns.
        self._waiting = {number: list(messages) for number, messages in state.get("preparing", {}).items()}

    def run(self) -> Update:
        """Ends with every week done, or with a web search to approve."""
        if pending := self._state.get("pending"):
            self._waiting[pending["week"]].append(self._next_call(self._waiting[pending["week"]], self._state).run())
        weeks = stale_weeks(self._notes)
        if weeks:
            self._prepare_all(weeks)
        stale = {str(week.number) for week in stale_weeks(self._notes)}
        waiting = {number: messages for number, messages in self._waiting.items() if number in stale}
        for number, messages in waiting.items():
            review = self._next_call(messages).review()
            assert isinstance(review, dict)
            return {"preparing": waiting, "pending": review | {"week": number}}
        write_tools_list(self._notes)
        return {"preparing": {}, "pending": None}

    def _prepare_all(self, weeks: list[Week]) -> None:
        trace = contextvars.copy_context()
        # This pool's threads are daemons, so that Ctrl-C does not wait for the server.
        with ThreadPool(self._context.writer.concurrency) as pool:

            def done() -> Iterator[None]:
                yield from map(self._prepare, weeks[:1])  # alone, so that a bad key fails once
                yield from pool.imap_unordered(lambda week: trace.copy().run(self._prepare, week), weeks[1:])

            for _ in self._context.listener.track(done(), len(weeks), "Résumé des semaines"):
                pass

    def _next_call(self, messages: list[AnyMessage], state: State | None = None) -> NextCall:
        return NextCall(state or {}, self._context, messages, PREPARATION_TOOLS)

    def _opening(self, week: Week, room: int) -> list[AnyMessage]:
        text = week.text if len(week.text) <= room else condense(week.text, self._context)
        rules = prompt("preparation", anti_injection=prompt("anti_injection"))
        return [SystemMessage(rules), HumanMessage(f"Semaine {week.number}\n{as_data(text)}")]

    def _prepare(self, week: Week) -> None:
        messages: list[AnyMessage] = []
        try:
            messages = self._waiting.get(str(week.number)) or self._opening(
                week, self._context.window * CHARACTERS_PER_TOKEN // 2
            )
            summary = self._converse(week, messages)
        except (UnusableReply, ContextOverflow):
            summary = ""
        with self._turn_taking:
            if summary is None:
                self._waiting[str(week.number)] = messages
                return
            if not summary:
                self._context.listener.notice(
                    f"Semaine {week.number} : pas de résumé du modèle, vos phrases en tiennent lieu."
                )
            save_summary(self._notes, week, summary or digest_of(week, self._notes), _names(messages))

    def _converse(self, week: Week, messages: list[AnyMessage]) -> str | None:
        """The summary; empty if the model gives none; None if a call waits for approval."""
        schemas = [
            tool.schema
            for tool in PREPARATION_TOOLS.values()
            if tool.name != "internet_search" or self._context.settings.has_web
        ]
        while True:
            while unanswered_calls(messages):
                next_call = self._next_call(messages)
                with self._turn_taking:
                    result = next_call.review() if next_call.is_guarded else next_call.run()
                if isinstance(result, dict):
                    return None
                messages.append(result)
                if summary := next_call.call.update.get("summary"):
                    return str(summary)
            if sum(message.type == "ai" for message in messages) >= MOST_TURNS:
                return ""
            reply = self._context.writer.prepare(week, messages, schemas)
            messages.append(reply.model_copy(update={"id": uuid.uuid4().hex}))
            if not reply.tool_calls:
                return "" if reply.response_metadata.get("cut") else reply.text
