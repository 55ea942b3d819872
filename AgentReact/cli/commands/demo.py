"""`rapport demo`: the fictional example's report, unattended."""

from AgentReact.cli.commands.chat import printed_conversation, show_result
from AgentReact.cli.commands.export import export_and_show
from AgentReact.cli.invocation import Invocation
from AgentReact.session.example import copy_the_example
from AgentReact.session.opening import get_ready

REQUEST = "Rédige mon rapport de stage."


def run(invocation: Invocation) -> int:
    message = invocation.arguments.prompt or REQUEST
    copy_the_example(invocation.session)
    invocation.terminal.say(f"Stage fictif copié dans {invocation.root}")
    get_ready(invocation.session)
    with printed_conversation(invocation) as conversation:
        show_result(conversation.resume(), invocation)
        if not conversation.has_just_resumed(message):
            show_result(conversation.send(message), invocation)
        export_and_show(invocation)
        if not conversation.has_failed:
            show_result(conversation.prepare_defence(), invocation)
        conversation.leave()
        return int(conversation.has_failed)
