"""Which of the two computed tables an export adds, where the student has not said."""

from AgentReact.report.store import ReportStore
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import ExportChoices


def computed_tables(workspace: Workspace, choices: ExportChoices, student_writes: bool) -> dict[str, bool]:
    """Tell whether `gantt` and `outils` are added.

    A model writes its own table of tools, so ours is for the plain draft. A student who writes gets nothing unasked.
    """
    has_a_writer = student_writes or ReportStore(workspace).was_written_by_a_model()
    defaults = {"gantt": not student_writes, "outils": not has_a_writer}
    return {name: choices.shows(name) if choices.has(name) else is_on for name, is_on in defaults.items()}
