"""`rapport index`: bring the index up to date."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.recognition import read_scans


def run(invocation: Invocation) -> int:
    read_scans(invocation)
    invocation.warn_of_reading()
    passages = invocation.notes().passages
    with invocation.locked_index() as index:
        changes = index.update(passages)
        if changes.added:
            index.encoders.prepare_reranker()
        else:
            index.use(passages, lambda: index.vectors)  # Opening them shows any damage.
    invocation.terminal.say(
        f"Index à jour : {changes.total} passages ({changes.added} ajoutés, {changes.removed} retirés)."
    )
    return 0
