"""`rapport index`: bring the index up to date."""

from AgentReact.cli.invocation import Invocation
from AgentReact.session.reading import update_index


def run(invocation: Invocation) -> int:
    changes = update_index(invocation.session)
    counts = f"{changes.total} passages ({changes.added} ajoutés, {changes.removed} retirés)"
    invocation.terminal.say(f"Index à jour : {counts}.")
    return 0
