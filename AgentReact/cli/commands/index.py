"""`rapport index`: bring the index up to date."""

from AgentReact.cli.invocation import Invocation


def run(invocation: Invocation) -> int:
    invocation.warn_of_reading()
    notes = invocation.notes
    with invocation.workspace.locked():
        changes = notes.update_index()
        if changes.added:
            notes.encoders.prepare_reranker()
        else:
            notes.index.repairing(lambda: notes.index.vectors)
        notes.close()
    invocation.terminal.say(
        f"Index à jour : {changes.total} passages ({changes.added} ajoutés, {changes.removed} retirés)."
    )
    return 0
