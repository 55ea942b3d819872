"""`rapport`: the conversation."""

import re
from contextlib import AbstractContextManager, suppress

from AgentReact.cli.commands.export import show_export, show_talk
from AgentReact.cli.commands.status import show_report_state
from AgentReact.cli.findings import show_findings
from AgentReact.cli.imports import show_import
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.slash import run_slash_command
from AgentReact.InterruptPayload import EXITS
from AgentReact.session.conversation import Conversation, RequestResult, open_conversation
from AgentReact.session.opening import get_ready
from AgentReact.session.status import next_in_the_conversation
from AgentReact.StreamGraph import Detail, StreamGraph
from RAG.workspace.errors import RapportError

DEFENCE_COMMAND = re.compile(r"(?i)/soutenance(?: (\d{1,3})(?: ?min\w*)?)?")  # "/soutenance 20 min"


def printed_conversation(invocation: Invocation, prepares: bool = True) -> AbstractContextManager[Conversation]:
    """Open the conversation, with `StreamGraph` printing its messages."""
    arguments = invocation.arguments
    detail: Detail = "normal"
    if arguments.verbose or arguments.quiet:
        detail = "verbose" if arguments.verbose else "quiet"
    printer = StreamGraph(invocation.terminal, detail)
    return open_conversation(invocation.session, printer.follow, arguments.new, prepares)


def show_result(result: RequestResult, invocation: Invocation) -> None:
    terminal = invocation.terminal
    if result.let_through:
        terminal.say("\n--yes a laissé passer ce qui suit.", "red")
        show_findings(terminal, result.let_through, [])
    if result.report:
        show_report_state(result.report, terminal)
    if result.export:
        show_export(result.export, invocation)
    if result.talk:
        show_talk(result.talk, invocation)


def _next_message(conversation: Conversation, invocation: Invocation) -> str:
    """Read the student's next message. The end of the input, and Ctrl-C, count as `exit`."""
    with suppress(KeyboardInterrupt):
        if imported := conversation.offer_import():
            show_import(imported, invocation.terminal)
        while (line := invocation.terminal.ask("\nVous › ")) is not None:
            if line.strip():
                return line.strip()
    return "exit"


def _serve(message: str, conversation: Conversation, invocation: Invocation) -> None:
    if defence := DEFENCE_COMMAND.fullmatch(message):
        show_result(conversation.prepare_defence(int(defence[1] or 0)), invocation)
    elif not message.startswith("/"):
        show_result(conversation.send(message), invocation)
    else:
        try:
            run_slash_command(message, invocation)
        except RapportError as error:
            invocation.terminal.notice(str(error), "red")
        except KeyboardInterrupt:
            invocation.terminal.notice("Interrompu.")


def run(invocation: Invocation) -> int:
    session, message = invocation.session, invocation.arguments.prompt
    get_ready(session)
    if not message:
        hint = next_in_the_conversation(session.snapshot())
        invocation.terminal.say(f"{hint} ; /help pour l'aide, exit pour quitter.", "dim")
    with printed_conversation(invocation) as conversation:
        show_result(conversation.resume(), invocation)
        if not message or conversation.has_just_resumed(message):
            message = _next_message(conversation, invocation)
        while message.strip().lower() not in EXITS:
            _serve(message, conversation, invocation)
            message = _next_message(conversation, invocation)
        conversation.leave()
        return int(conversation.has_failed)
