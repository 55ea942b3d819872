"""Bringing a workspace of an older format up to date, once, when it is opened."""

from RAG.workspace.paths import FORMAT_VERSION, Workspace


def migrate(workspace: Workspace) -> None:
    """Upgrade the workspace if it needs it. Each step can run again, so one that was cut short goes on next time."""
    if workspace.stored_format() == FORMAT_VERSION:
        return
    from AgentReact.session import old_conversations, old_records

    with workspace.locked():
        old_records.upgrade(workspace)
        old_conversations.upgrade(workspace.conversation)
        workspace.mark_format()
