"""`rapport defence`: the slides and the jury's questions."""

from AgentReact.cli.conversing import printed_conversation, show_result
from AgentReact.cli.invocation import Invocation
from AgentReact.session.reading import warn_of_reading
from AgentReact.session.rehearsing import require_a_report


def run(invocation: Invocation) -> int:
    require_a_report(invocation.session)
    warn_of_reading(invocation.session)
    with printed_conversation(invocation, prepares=False) as conversation:
        show_result(conversation.resume(), invocation)
        show_result(conversation.prepare_defence(invocation.arguments.minutes), invocation)
        conversation.leave()
        return int(conversation.has_failed)
