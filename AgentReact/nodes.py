"""The graph's nodes, the routes between them, and their limits. Nodes never print, and never ask what the writer is."""

import uuid
from dataclasses import replace
from typing import Literal

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from AgentReact.agent.briefing import Turn, mirrored_todo
from AgentReact.agent.calls import NextCall, interrupted_calls, signature
from AgentReact.agent.context import Context
from AgentReact.agent.preparation import Preparation
from AgentReact.agent.shortening import shorten
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.prompts import prompt
from AgentReact.report.complements import open_questions, record_answer
from AgentReact.state import Request, State, Update, system_note, unanswered_calls
from AgentReact.tools import TOOLS
from AgentReact.writers.base import ContextOverflow, UnusableReply

EXITS = ("exit", "/exit", "quit", "/quit")
MOST_REPEATS = 4  # of one same turn, among the last few
REPEAT_SPAN = 12
MOST_OVERFLOWS = 4
SMALLEST_WINDOW = 3_000  # The rules and the tools alone take most of it.
SHRINK = 0.85  # The new window, as a share of the request that the server refused.


def _ask(payload: InterruptPayload) -> InterruptPayload:
    return InterruptPayload.fromJSON(interrupt(payload.toJSON()))


def _turn(state: State, context: Context) -> Turn:
    return Turn(state, context.desk, [tool.schema for tool in TOOLS.values()], context.window)


def preparation(state: State, runtime: Runtime[Context]) -> Update:
    runtime.context.desk.notes.refresh()
    return Preparation(state, runtime.context).run()


def user_prompt(state: State, runtime: Runtime[Context]) -> Update:
    text = _ask(InterruptPayload("prompt")).answer
    if text.strip().lower() in EXITS:
        return {"stop": True}
    messages = [*interrupted_calls(state.get("messages", [])), HumanMessage(text)]
    return {"messages": messages, "todo": mirrored_todo(state, runtime.context.desk)} | Request(
        text, open=True
    ).update()


def _open_questions(context: Context) -> dict[str, str]:
    left = context.desk.remaining if context.interactive else []
    return open_questions(context.desk.workspace, left[0].kind) if left else {}


def interview(state: State, runtime: Runtime[Context]) -> Update:
    """Asks one thing that only the student can say, when its section comes."""
    for heading, question in list(_open_questions(runtime.context).items())[:1]:
        answer = _ask(InterruptPayload("question", heading, text=question))
        record_answer(runtime.context.desk.workspace, answer.title, answer.answer)
    return {}


def context_shortener(state: State, runtime: Runtime[Context]) -> Update:
    return shorten(_turn(state, runtime.context), runtime.context)


def _reason_to_stop(request: Request, context: Context) -> str:
    if request.calls >= context.settings.max_calls or request.tokens >= context.settings.max_tokens:
        return (
            f"Cette demande a atteint son budget ({request.calls} appels, {request.tokens} jetons : voir "
            "LLM_MAX_CALLS et LLM_MAX_TOKENS)."
        )
    if request.recent and request.recent.count(request.recent[-1]) >= MOST_REPEATS:
        return "Le modèle tourne en rond : il répète le même appel."
    if request.overflows >= MOST_OVERFLOWS:
        return (
            "Même raccourcie, la requête dépasse la fenêtre du modèle : agrandissez-la, et réglez LLM_CONTEXT "
            "à sa valeur."
        )
    return ""


def _halt(request: Request, context: Context, reason: str) -> Update:
    context.listener.notice(f"{reason} Je m'arrête : écrivez « continue », ou donnez une autre consigne.")
    return request.update(open=False)


def _finish(state: State, context: Context, request: Request, reply: AIMessage) -> Update:
    """The writer has stopped. If it wrote parts and left some of the notes out, it is told, once."""
    if request.added_parts and not request.reminded:
        gaps = context.desk.gaps()
        if not set(gaps.names) <= set(state.get("told", [])):
            reminder = system_note(prompt("replies/coverage", gaps="\n".join(gaps.lines())))
            return {"messages": [reply, reminder], "told": gaps.names} | request.update(reminded=True)
    return {"messages": [reply]} | request.update(open=False)


def agent(state: State, runtime: Runtime[Context]) -> Update:
    context, request = runtime.context, Request.of(state)
    if reason := _reason_to_stop(request, context):
        return _halt(request, context, reason)
    turn = _turn(state, context)
    try:
        reply = context.writer.next_step(turn).model_copy(update={"id": uuid.uuid4().hex})
    except ContextOverflow:
        refused = min(context.window, turn.tokens() * context.writer.token_scale)
        context.window = max(SMALLEST_WINDOW, int(refused * SHRINK))
        context.listener.notice(
            "La requête dépasse la fenêtre du modèle : je la raccourcis (réglez LLM_CONTEXT pour l'éviter)."
        )
        return request.update(overflows=request.overflows + 1)
    except UnusableReply:
        return _halt(request, context, "Le modèle ne renvoie que des réponses vides ou illisibles.")
    tokens = request.tokens + reply.response_metadata.get("tokens", 0)
    request = replace(request, calls=request.calls + 1, tokens=tokens, overflows=0)
    if not reply.tool_calls:
        return _finish(state, context, request, reply)
    return {"messages": [reply]} | request.update(recent=[*request.recent, signature(*reply.tool_calls)][-REPEAT_SPAN:])


def review(state: State, runtime: Runtime[Context]) -> Update:
    """The costly work before an approval, which must not be done again when the graph resumes."""
    runtime.context.desk.notes.refresh()
    next_call = NextCall(state, runtime.context, state["messages"], TOOLS)
    result = next_call.review()
    return {"pending": result} if isinstance(result, dict) else {"messages": [result]} | next_call.call.update


def approval(state: State) -> Update:
    pending = state["pending"] or {}
    return {"pending": pending | {"payload": _ask(InterruptPayload.fromJSON(pending["payload"])).toJSON()}}


def tools(state: State, runtime: Runtime[Context]) -> Update:
    next_call = NextCall(state, runtime.context, state["messages"], TOOLS)
    result = next_call.run()
    update = next_call.call.update
    todo = mirrored_todo({"todo": update.get("todo", state.get("todo", []))}, runtime.context.desk)
    return update | {"messages": [result], "pending": None, "todo": todo}


def after_preparation(state: State) -> Literal["approval", "context_shortener", "user_prompt"]:
    if state.get("pending"):
        return "approval"
    return "context_shortener" if Request.of(state).open else "user_prompt"


def after_prompt(state: State) -> Literal["preparation", "__end__"]:
    return "__end__" if state.get("stop") else "preparation"


def after_shortening(state: State, runtime: Runtime[Context]) -> Literal["interview", "agent"]:
    return "interview" if _open_questions(runtime.context) else "agent"


def after_call(state: State) -> Literal["review", "tools", "context_shortener"]:
    calls = unanswered_calls(state["messages"])
    if not calls:
        return "context_shortener"
    return "review" if calls[0]["name"] in TOOLS and TOOLS[calls[0]["name"]].is_guarded else "tools"


def after_agent(state: State) -> Literal["review", "tools", "context_shortener", "user_prompt"]:
    return after_call(state) if Request.of(state).open else "user_prompt"


def after_review(state: State) -> Literal["approval", "review", "tools", "context_shortener"]:
    return "approval" if state.get("pending") else after_call(state)


def after_approval(state: State) -> Literal["preparation", "tools"]:
    return "preparation" if state.get("preparing") else "tools"
