"""`rapport`: put the pieces together, and hold the conversation."""

from contextlib import ExitStack

from AgentReact.agent.checkpoints import THREAD, open_conversation
from AgentReact.agent.context import Context
from AgentReact.cli.asking.opening import OF_THE_SCHOOL, QUESTIONS, interview
from AgentReact.cli.asking.people import ask_who_commits, offer_to_hide_people
from AgentReact.cli.asking.rules import offer_rules
from AgentReact.cli.conversation import Conversation
from AgentReact.cli.embedding import announce, offer_once
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.recognition import read_scans
from AgentReact.cli.views import show_masked
from AgentReact.graph import build_graph
from AgentReact.models.usage import PaidReplies
from AgentReact.writers.team import Teams
from RAG.index.indexing import Index
from RAG.language.text import number_ranges


def _welcome(invocation: Invocation) -> None:
    settings, terminal, journal = invocation.settings, invocation.terminal, invocation.notes().journal
    missing = f" ; sans notes : {number_ranges(journal.missing)}" if journal.missing else ""
    terminal.say(f"rapport · {len(journal.weeks)} semaines de notes{missing}", "bold")
    if not settings.has_model:
        terminal.say(
            "Sans modèle de langue : brouillon fait de vos propres phrases. Pour en brancher un : « rapport setup »."
        )
    elif settings.file:
        announce(invocation)
    elif settings.is_local:
        terminal.say(f"Modèle sur cette machine ({settings.host}) : vos notes n'en sortent pas.")
    invocation.warn_of_a_remote_model()
    show_masked(invocation.notes().mask, terminal, most=8)


def _context(invocation: Invocation, index: Index, prepares: bool) -> Context:
    settings, model, terminal = invocation.settings, invocation.model, invocation.terminal
    teams = Teams(settings, model, invocation.workspace, terminal)
    return Context(
        settings,
        invocation.workspace,
        invocation.snapshot,
        index,
        terminal,
        terminal.interactive and not invocation.arguments.yes,
        model.window,
        model.spending,
        teams.current,
        teams.defence,
        prepares,
    )


def converse(invocation: Invocation, index: Index, then_leave: bool = False) -> int:
    arguments, terminal, workspace = invocation.arguments, invocation.terminal, invocation.workspace
    interactive = terminal.interactive and not arguments.yes
    if interactive:
        interview(workspace, terminal, QUESTIONS)
        offer_once(invocation)
        offer_to_hide_people(invocation)
    _welcome(invocation)
    if terminal.interactive or arguments.yes:
        offer_rules(invocation)  # A model may read them, so they come after what must be masked.
    if interactive:
        interview(workspace, terminal, OF_THE_SCHOOL)
    if not arguments.prompt:
        terminal.say("Écrivez « rédige mon rapport » pour commencer, /help pour l'aide, exit pour quitter.", "dim")
    return serve(invocation, index, arguments.prompt, then_leave)


def serve(invocation: Invocation, index: Index, message: str | None, then_leave: bool, prepares: bool = True) -> int:
    arguments, terminal, workspace = invocation.arguments, invocation.terminal, invocation.workspace
    with ExitStack() as stack:
        store = open_conversation(workspace.data / "conversation.sqlite", terminal, PaidReplies(workspace).forget)
        saver, callbacks = stack.enter_context(store), []
        if arguments.new:
            saver.delete_thread(THREAD["configurable"]["thread_id"])
        if arguments.trace or invocation.settings.tracking_uri:
            from AgentReact.agent.tracing import tracing

            callbacks.append(
                stack.enter_context(tracing(workspace, invocation.settings.tracking_uri, invocation.notes().mask))
            )
        conversation = Conversation(invocation, build_graph(saver), _context(invocation, index, prepares), callbacks)
        try:
            conversation.run(message, then_leave)
            return int(conversation.has_failed and not terminal.interactive)
        finally:
            if invocation.model.spending.this_run.calls:
                terminal.say(f"Cette fois : {invocation.model.spending.this_run}.", "dim")


def run(invocation: Invocation) -> int:
    read_scans(invocation)
    if invocation.terminal.interactive and not invocation.arguments.yes:
        ask_who_commits(invocation)
    invocation.warn_of_reading()
    with invocation.locked_index() as index:
        return converse(invocation, index)
