"""One step of the writer's, within the limits of a request."""

import uuid
from dataclasses import replace

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.agent.briefing import turn_of
from AgentReact.agent.calls import signature
from AgentReact.agent.context import Context
from AgentReact.agent.examining import examine
from AgentReact.agent.reviewing import WHOLE_DRAFTS
from AgentReact.evidence.coverage import Gaps, unused_weeks
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.messages import (
    APPLIED,
    EXAMINER,
    Outcome,
    last_request,
    last_turn,
    objection_in,
    outcome_of,
    system_note,
)
from AgentReact.models.providers import overflow_notice
from AgentReact.prompts.templates import prompt
from AgentReact.report.citations import week_key
from AgentReact.settings import Settings
from AgentReact.state import Request, State, request_of
from AgentReact.tools.base import Effect
from AgentReact.tools.editing import edit_part
from AgentReact.tools.todo import keep_student_fact
from AgentReact.tools.toolboxes import TOOLS
from AgentReact.writers.base import Handover, NothingWritten, Turn
from AgentReact.writers.phrases import plainly_asks_for_writing
from AgentReact.writers.stepwise import last_calls
from RAG.workspace.progress import Progress

MOST_REPEATS = 4  # of the same calls, among the last REPEAT_SPAN turns
REPEAT_SPAN = 12
MOST_OVERFLOWS = 4
EDITED = "C'est fini. /undo annule la dernière retouche acceptée."
NOTHING_WRITTEN = (
    "Rien n'est écrit : le modèle a répondu par un long texte que rien n'a vérifié, sans appeler les outils "
    "(LLM_MODE=guided, dans .env, l'en dispense)."
)
REPORT_TOOLS = {name for name, tool in TOOLS.items() if tool.effect is Effect.REPORT}
MOST_UNREAD_VERSIONS = 4  # of the plan, or of one part


def _reason_to_stop(request: Request, settings: Settings) -> str:
    """Say which limit the request has reached, or return an empty string."""
    if request.calls >= settings.max_calls or request.tokens >= settings.max_tokens:
        spent = f"{request.calls} appels, {request.tokens} jetons"
        return f"Cette demande a atteint son budget ({spent} : voir LLM_MAX_CALLS et LLM_MAX_TOKENS)."
    if request.recent and request.recent.count(request.recent[-1]) >= MOST_REPEATS:
        return "Le modèle tourne en rond : il répète le même appel."
    if request.unread and request.unread.count(request.unread[-1]) >= MOST_UNREAD_VERSIONS:
        return "Le modèle tourne en rond : il refait sans fin ce que --yes a déjà accepté."
    if request.overflows >= MOST_OVERFLOWS:
        return "Même raccourcie, la requête dépasse la fenêtre du modèle : agrandissez-la, ainsi que LLM_CONTEXT."
    return ""


def _halt(request: Request, progress: Progress, reason: str) -> State:
    progress.notice(f"{reason} Je m'arrête : écrivez « continue », ou donnez une autre consigne.")
    return {"request": replace(request, open=False, failed=True)}


def _has_only_talked(request: Request, turn: Turn) -> bool:
    """Tell whether a request for writing ends with nothing for the student to accept or refuse."""
    if request.added_parts or request.declined:
        return False
    results = turn.history[last_request(turn.history) :]
    if any(outcome_of(result) in (*APPLIED, Outcome.KEPT) and result.name in REPORT_TOOLS for result in results):
        return False
    has_done_nothing = not any(map(outcome_of, results))
    was_left_to_write = turn.is_unread and turn.snapshot.is_unfinished and has_done_nothing
    return was_left_to_write or plainly_asks_for_writing(request.text, turn.snapshot)


def _kept_a_fact(call: ToolCall, result: AnyMessage) -> bool:
    return call["name"] == keep_student_fact.name and outcome_of(result) is Outcome.DONE


def _is_served_by_edits(turn: Turn, owes_a_last_word: bool) -> bool:
    """Tell whether the last turn leaves the writer nothing to do, so that no call is spent on hearing it say so."""
    last = last_calls(turn)
    if not last:
        return False
    if turn.history[last_turn(turn.history)].name == EXAMINER:
        needs_an_answer = any(outcome_of(result) is Outcome.DONE or objection_in(result) for _, result in last)
        return not (owes_a_last_word or needs_an_answer)
    is_writing = turn.has_added_parts and turn.snapshot.remaining
    is_in_a_longer_task = is_writing or turn.has_own_tasks or turn.snapshot.open_comments
    edits = [(call, result) for call, result in last if not _kept_a_fact(call, result)]
    is_done = all(
        call["name"] == edit_part.name and outcome_of(result) in APPLIED and not call["args"].get("more")
        for call, result in edits
    )
    return bool(edits) and is_done and not is_in_a_longer_task


def _last_checks(request: Request, known_gaps: list[str], context: Context) -> State:
    """Tell the writer of unused weeks, or else have the examiner read. Each comes once, and may give no message."""
    snapshot = context.snapshot()
    if request.added_parts and not request.reminded and not request.defence:
        weeks = unused_weeks(snapshot.report, snapshot.corpus)
        keys = list(map(week_key, weeks))
        if not set(keys) <= set(known_gaps):
            reminder = system_note(prompt("replies/coverage", gaps=Gaps(weeks, []).lines()[0]))
            return {"messages": [reminder], "told": keys, "request": replace(request, reminded=True)}
    examiner = context.team().examiner if request.awaits_examiner else None
    remarks = examine(examiner, context) if examiner else None
    messages: list[AnyMessage] = [system_note(prompt("replies/examined")), remarks] if remarks else []
    return {"messages": messages, "request": replace(request, awaits_examiner=False)}


def _finish(request: Request, reply: AIMessage, known_gaps: list[str], context: Context) -> State:
    """Close the request with this reply, unless the last checks leave something to do."""
    update = _last_checks(request, known_gaps, context)
    request = replace(update["request"], open=bool(update["messages"]))
    return update | {"messages": [reply, *update["messages"]], "request": request}


def _has_just_written_the_last_part(request: Request, turn: Turn) -> bool:
    results = [result for _, result in last_calls(turn)]
    are_written = all(outcome_of(result) in APPLIED and result.name in WHOLE_DRAFTS for result in results)
    return request.awaits_examiner and bool(results) and are_written and not turn.has_own_tasks


def take_step(state: State, context: Context) -> State:
    """Ask the writer for its next step and count the cost, or stop the request at a limit or a failure."""
    request = request_of(state)
    if reason := _reason_to_stop(request, context.settings):
        return _halt(request, context.progress, reason)
    turn = turn_of(state, context.snapshot(), context)
    is_the_agent = context.writer.reads_briefing
    if is_the_agent and _has_just_written_the_last_part(request, turn):  # Its last word will follow the checks.
        return _last_checks(request, state.get("told", []), context)
    if _is_served_by_edits(turn, owes_a_last_word=is_the_agent and not request.reminded):
        return _finish(request, AIMessage(EDITED, id=uuid.uuid4().hex), state.get("told", []), context)
    tokens_before = context.spending.this_run.tokens
    try:
        reply = context.writer.next_step(turn).model_copy(update={"id": uuid.uuid4().hex})
    except Handover:
        return {"request": replace(request, overflows=0)}
    except ContextOverflow:
        context.progress.notice(overflow_notice(context.window, context.settings))
        return {"request": replace(request, overflows=request.overflows + 1)}
    except NothingWritten:
        return _halt(request, context.progress, NOTHING_WRITTEN)
    except UnusableReply:
        return _halt(request, context.progress, "Le modèle ne renvoie que des réponses vides ou illisibles.")
    tokens = context.spending.this_run.tokens - tokens_before
    request = replace(request, calls=request.calls + 1, tokens=request.tokens + tokens, overflows=0)
    if not reply.tool_calls and is_the_agent and _has_only_talked(request, turn):
        return {"messages": [reply], "request": replace(request, open=False, failed=True, only_talked=True)}
    if not reply.tool_calls:
        return _finish(request, reply, state.get("told", []), context)
    recent = [*request.recent, signature(*reply.tool_calls)][-REPEAT_SPAN:]
    return {"messages": [reply], "request": replace(request, recent=recent)}
