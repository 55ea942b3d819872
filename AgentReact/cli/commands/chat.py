"""`rapport`: put the pieces together, and hold the conversation."""

from contextlib import ExitStack
from typing import Any

from AgentReact.agent.checkpoints import THREAD, open_conversation
from AgentReact.agent.context import Context
from AgentReact.cli.approvals import Approver, InputEnded
from AgentReact.cli.conversation import Conversation
from AgentReact.cli.interview import interview
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.slash import show_masked
from AgentReact.graph import build_graph
from AgentReact.models.usage import Ledger
from AgentReact.StreamGraph import Detail
from AgentReact.writers.agent import LLMWriter
from AgentReact.writers.base import Writer
from AgentReact.writers.extractive import ExtractiveWriter
from RAG.language.text import number_ranges

APPROVAL_WAITING = 3


def _welcome(invocation: Invocation) -> None:
    settings, terminal, journal = invocation.settings, invocation.terminal, invocation.notes.journal
    missing = f" ; sans notes : {number_ranges(journal.missing)}" if journal.missing else ""
    terminal.say(f"rapport · {len(journal.weeks)} semaines de notes{missing}", "bold")
    if not settings.has_model:
        terminal.say(
            "Sans modèle de langue : brouillon fait de vos propres phrases. Pour en brancher un : « rapport setup »."
        )
    elif settings.is_local:
        terminal.say(f"Modèle sur cette machine ({settings.host}) : vos notes n'en sortent pas.")
    else:
        terminal.notice(
            f"Vos notes seront envoyées à {settings.host}, sans ce qui est masqué. --offline n'envoie rien."
        )
    show_masked(invocation.notes, terminal, most=8)
    if not invocation.arguments.prompt:
        terminal.say("Écrivez « rédige mon rapport » pour commencer, /help pour l'aide, exit pour quitter.", "dim")


def converse(invocation: Invocation, then_leave: bool = False) -> int:
    """The caller holds the workspace's lock."""
    arguments, settings, terminal, notes = (
        invocation.arguments,
        invocation.settings,
        invocation.terminal,
        invocation.notes,
    )
    interactive = terminal.interactive and not arguments.yes
    if interactive:
        interview(notes, terminal)
    _welcome(invocation)

    def mask(value: Any) -> Any:  # `notes.mask` is replaced when stage.toml changes.
        return notes.mask.everywhere(value)

    ledger = Ledger(invocation.workspace)
    writer: Writer = (
        LLMWriter(settings, ledger, terminal, mask) if settings.has_model else ExtractiveWriter(invocation.desk)
    )
    context = Context(settings, invocation.desk, writer, terminal, interactive, settings.context)
    approver = Approver(terminal, notes, arguments.yes, arguments.allow_web)
    detail: Detail = "verbose" if arguments.verbose else "quiet" if arguments.quiet else "normal"
    with ExitStack() as stack:
        stack.callback(notes.close)
        saver = stack.enter_context(
            open_conversation(invocation.workspace.data / "conversation.sqlite", terminal, ledger.forget_replies)
        )
        if arguments.new:
            saver.delete_thread(THREAD["configurable"]["thread_id"])
        callbacks = []
        if arguments.trace or settings.tracking_uri:
            from AgentReact.agent.tracing import tracing

            callbacks.append(stack.enter_context(tracing(invocation.workspace, settings.tracking_uri, mask)))
        try:
            Conversation(build_graph(saver), context, terminal, approver, detail, callbacks).run(
                arguments.prompt, then_leave
            )
        except InputEnded:
            terminal.notice("Une validation attend votre réponse : relancez la même commande, ou ajoutez --yes.")
            return APPROVAL_WAITING
        finally:
            if ledger.this_run.calls:
                terminal.say(f"Cette fois : {ledger.this_run}.", "dim")
    return 0


def run(invocation: Invocation) -> int:
    invocation.warn_of_reading()
    with invocation.workspace.locked():
        return converse(invocation)
