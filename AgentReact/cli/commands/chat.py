"""`rapport`: the conversation. Its first prompt does not wait for the graph, which takes seconds to import."""

import importlib
import threading

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.prompt import read_message
from AgentReact.InterruptPayload import EXITS
from AgentReact.session.opening import get_ready
from AgentReact.session.rest import is_at_rest, next_in_the_conversation

PROMPT_SHOWN_SECONDS = 0.3


def _first_message(invocation: Invocation) -> str:
    """Read a message, and import the graph while the student types."""
    loading = threading.Timer(PROMPT_SHOWN_SECONDS, importlib.import_module, ["AgentReact.cli.conversing"])
    loading.start()
    try:
        return read_message(invocation.terminal)
    finally:
        loading.cancel()
        loading.join()


def run(invocation: Invocation) -> int:
    session, message = invocation.session, invocation.arguments.prompt
    get_ready(session)
    with session.locked():
        if not message:
            hint = next_in_the_conversation(session)
            invocation.terminal.say(f"{hint} ; /help pour l'aide, exit pour quitter.", "dim")
            if not invocation.arguments.new and is_at_rest(session):
                message = _first_message(invocation)
                if message.lower() in EXITS:
                    return 0
        from AgentReact.cli.conversing import converse

        return converse(invocation, message)
