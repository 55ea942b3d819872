"""The prompt. When nothing was left unfinished, it is shown before the graph is even imported."""

from AgentReact.cli.invocation import Invocation
from AgentReact.evidence.summaries import Summaries
from AgentReact.report.comments import edited_docx
from RAG.workspace.files import read_text, write_text
from RAG.workspace.paths import Workspace


def _state_of_the_store(workspace: Workspace) -> str:
    stats = (path.stat() for path in sorted(workspace.data.glob(f"{workspace.conversation.name}*")))
    return repr([(one.st_size, one.st_mtime_ns) for one in stats])


def note_rest(workspace: Workspace) -> None:
    """The conversation was left at its prompt. That holds for as long as its store is untouched."""
    write_text(workspace.data / "repos", _state_of_the_store(workspace))


def is_at_rest(invocation: Invocation) -> bool:
    workspace = invocation.workspace
    if invocation.arguments.new or read_text(workspace.data / "repos") != _state_of_the_store(workspace):
        return False
    summaries = Summaries(workspace, invocation.notes())
    return summaries.lists_the_tools and not summaries.stale_weeks() and not edited_docx(workspace)


def read_message(invocation: Invocation) -> str | None:
    """Return None if the student leaves."""
    try:
        while (line := invocation.terminal.ask("\nVous › ")) is not None and not line.strip():
            pass
    except KeyboardInterrupt:
        return None
    return line and line.strip()
