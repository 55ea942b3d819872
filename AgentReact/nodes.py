"""The graph's nodes, and the routes between them. Nodes never print, and never ask what the writer is."""

import shutil
import uuid
from dataclasses import replace
from typing import Literal, TypeVar, cast

from langchain.messages import AnyMessage, HumanMessage, RemoveMessage
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from AgentReact.agent.briefing import mirrored_todo, turn_of
from AgentReact.agent.calls import next_call
from AgentReact.agent.context import Context
from AgentReact.agent.preparation import prepare
from AgentReact.agent.reviewing import review_call
from AgentReact.agent.running import run_call
from AgentReact.agent.shortening import shorten
from AgentReact.agent.step import take_step
from AgentReact.InterruptPayload import EXITS, InterruptPayload, PromptPause
from AgentReact.interview.interview import Interview
from AgentReact.models.messages import Outcome, result_of, unanswered_calls
from AgentReact.prompts.templates import prompt
from AgentReact.state import Request, State, request_of
from AgentReact.writers.phrases import documented_defence_order
from RAG.workspace.files import digest

Pause = TypeVar("Pause", bound=InterruptPayload)


def _ask(pause: Pause) -> Pause:
    """Pause the graph, and return the same payload with the student's answer."""
    return cast(Pause, InterruptPayload.fromJSON(interrupt(pause.toJSON())))


def _context(state: State, runtime: Runtime[Context]) -> Context:
    """Return the services for the current request, with the defence's team if the request is for the defence."""
    request = request_of(state)
    return runtime.context.for_the_defence() if request.open and request.defence else runtime.context


def _interview(context: Context) -> Interview:
    return Interview(context.workspace, context.snapshot(), context.team().tutor)


def preparation(state: State, runtime: Runtime[Context]) -> State:
    """Summarise the weeks of notes that are new or changed."""
    context = _context(state, runtime)
    return {"preparing": prepare(state.get("preparing", {}), context) if context.prepares else {}, "pending": None}


def user_prompt(state: State, runtime: Runtime[Context]) -> State:
    """Wait for the student's next message, and open a request for it."""
    text = _ask(PromptPause()).answer
    if text.strip().lower() in EXITS:
        return {"stop": True}
    # A call that will never run needs a result all the same, or the history would not be valid.
    interrupted = unanswered_calls(state.get("messages", []))
    results = [result_of(call, prompt("replies/interrupted"), Outcome.ERROR) for call in interrupted]
    snapshot = runtime.context.snapshot()
    private = list(map(digest, snapshot.notes.mask.withheld.sentences))
    update: State = {"messages": [*results, HumanMessage(text)], "private": private}
    if not set(private) <= set(state.get("private", private)):
        # Earlier messages may retell what has just become private, in words that no mask would find.
        forget = cast(AnyMessage, RemoveMessage(REMOVE_ALL_MESSAGES))
        update |= {"messages": [forget, HumanMessage(text)], "lastSummarizedMessage": ""}
        shutil.rmtree(runtime.context.workspace.offloaded, ignore_errors=True)
    request = Request(text, open=True, id=uuid.uuid4().hex, defence=documented_defence_order(text))
    return update | {"todo": mirrored_todo(state, snapshot), "request": request}


def interview(state: State, runtime: Runtime[Context]) -> State:
    """Ask the student the next question that the notes do not answer."""
    questions = _interview(runtime.context)
    questions.prepare(runtime.context.snapshot().remaining)
    if question := questions.next():
        questions.take(_ask(question))
    return {}


def context_shortener(state: State, runtime: Runtime[Context]) -> State:
    """Shorten the conversation so that it fits the model's window."""
    turn = turn_of(state, runtime.context.snapshot(), runtime.context)
    return shorten(turn, state.get("lastSummarizedMessage", ""), _context(state, runtime))


def agent(state: State, runtime: Runtime[Context]) -> State:
    """Let the writer choose its next step: tool calls, or a last word to the student."""
    return take_step(state, _context(state, runtime))


def review(state: State, runtime: Runtime[Context]) -> State:
    """Work out and check the next call's proposal. It is costly, so it is not in `approval`, which runs twice."""
    call = next_call(state)
    return review_call(call, _context(state, runtime)) if call else {}


def approval(state: State) -> State:
    """Wait for the student's decision on the pending call."""
    pending = state["pending"]
    return {"pending": replace(pending, payload=_ask(pending.payload)) if pending else None}


def tools(state: State, runtime: Runtime[Context]) -> State:
    """Run the next call, or record its refusal."""
    call = next_call(state)
    return run_call(call, _context(state, runtime)) if call else {}


def _node_for_next_call(state: State) -> Literal["review", "tools"] | None:
    if not (call := next_call(state)):
        return None
    return "review" if call.needs_approval else "tools"


def after_preparation(state: State) -> Literal["review", "tools", "context_shortener", "user_prompt"]:
    if state.get("preparing") and (node := _node_for_next_call(state)):
        return node
    return "context_shortener" if request_of(state).open else "user_prompt"


def after_prompt(state: State) -> Literal["preparation", "__end__"]:
    return "__end__" if state.get("stop") else "preparation"


def after_shortening(state: State, runtime: Runtime[Context]) -> Literal["interview", "agent"]:
    return "interview" if _context(state, runtime).interactive and _interview(runtime.context).is_due else "agent"


def after_agent(state: State) -> Literal["review", "tools", "context_shortener", "user_prompt"]:
    if not request_of(state).open:
        return "user_prompt"
    return _node_for_next_call(state) or "context_shortener"


def after_call(state: State) -> Literal["review", "tools", "preparation", "context_shortener"]:
    if node := _node_for_next_call(state):
        return node
    return "preparation" if state.get("preparing") else "context_shortener"


def after_review(state: State) -> Literal["approval", "review", "tools", "preparation", "context_shortener"]:
    return "approval" if state.get("pending") else after_call(state)
