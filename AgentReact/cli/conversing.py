"""The open conversation in the terminal: each message, and what it leads to."""

import re
from contextlib import AbstractContextManager

from AgentReact.cli.commands.export import show_export, show_talk
from AgentReact.cli.commands.status import show_report_state
from AgentReact.cli.findings import show_findings
from AgentReact.cli.imports import show_import
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.prompt import read_message
from AgentReact.cli.slash import run_slash_command
from AgentReact.InterruptPayload import EXITS
from AgentReact.session.conversation import Conversation, RequestResult, open_conversation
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
    try:
        if imported := conversation.offer_import():
            show_import(imported, invocation.terminal)
    except KeyboardInterrupt:
        return "exit"
    return read_message(invocation.terminal)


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


def converse(invocation: Invocation, message: str) -> int:
    """Serve `message`, if there is one, and then those that the student types. Return the exit status."""
    with printed_conversation(invocation) as conversation:
        show_result(conversation.resume(), invocation)
        if not message or conversation.has_just_resumed(message):
            message = _next_message(conversation, invocation)
        while message.strip().lower() not in EXITS:
            _serve(message, conversation, invocation)
            message = _next_message(conversation, invocation)
        conversation.leave()
        return int(conversation.has_failed)
