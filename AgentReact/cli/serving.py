"""Putting the graph's pieces together. Importing this takes longer than all that comes before the first prompt."""

from contextlib import ExitStack
from typing import Any

from AgentReact.agent.checkpoints import THREAD, open_conversation
from AgentReact.agent.context import Context
from AgentReact.cli.conversation import Conversation
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.prompting import note_rest
from AgentReact.graph import build_graph
from AgentReact.models.usage import PaidReplies
from RAG.index.indexing import Index
from RAG.workspace import extras
from RAG.workspace.errors import RapportError

TRACING_PART = extras.Extra(["mlflow", "langchain"], ["mlflow>=3.18,<4", "langchain>=1.7,<2"], 600)


def _context(invocation: Invocation, index: Index, prepares: bool) -> Context:
    settings, model, terminal = invocation.settings, invocation.model, invocation.terminal
    teams = invocation.teams()
    return Context(
        settings,
        invocation.workspace,
        invocation.snapshot,
        index,
        terminal,
        invocation.is_attended,
        model.window,
        model.spending,
        teams.current,
        teams.defence,
        prepares,
    )


def _tracer(invocation: Invocation, stack: ExitStack) -> Any:
    if not TRACING_PART.is_installed:
        error = "il n'est pas installé"
        if extras.needs_no_asking():
            invocation.terminal.notice(f"Installation de MLflow ({TRACING_PART.megabytes} Mo, une seule fois)…", "dim")
            error = extras.install(TRACING_PART)
        if error:
            raise RapportError(f"Les traces demandent MLflow : {error}. Lancez : {TRACING_PART.command}")
    from AgentReact.agent.tracing import tracing

    return stack.enter_context(tracing(invocation.workspace, invocation.settings.tracking_uri, invocation.notes().mask))


def serve(invocation: Invocation, index: Index, message: str | None, then_leave: bool, prepares: bool = True) -> int:
    arguments, terminal, workspace = invocation.arguments, invocation.terminal, invocation.workspace
    with ExitStack() as stack:
        saver = stack.enter_context(open_conversation(workspace.conversation, terminal, PaidReplies(workspace).forget))
        if arguments.new:
            saver.delete_thread(THREAD["configurable"]["thread_id"])
        callbacks = [_tracer(invocation, stack)] if arguments.trace or invocation.settings.tracking_uri else []
        conversation = Conversation(invocation, build_graph(saver), _context(invocation, index, prepares), callbacks)
        try:
            conversation.run(message, then_leave)
            has_failed = conversation.has_failed
        finally:
            if invocation.model.spending.this_run.calls:
                terminal.say(f"Cette fois : {invocation.model.spending.this_run}.", "dim")
    note_rest(workspace)
    return int(has_failed and not invocation.is_attended)
