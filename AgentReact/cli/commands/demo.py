"""`rapport demo`: the fictional example's report, unattended."""

from AgentReact.cli.commands.chat import converse
from AgentReact.cli.commands.export import export_and_tell
from AgentReact.cli.invocation import Invocation
from AgentReact.settings import PACKAGE
from RAG.sources.listing import list_notes
from RAG.workspace.errors import RapportError
from RAG.workspace.files import write_bytes
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import NotesChoices

EXAMPLE = Workspace(PACKAGE / "example")
REQUEST = "Rédige mon rapport de stage."


def _require_no_other_work(workspace: Workspace) -> None:
    """A copy that was cut short is the example's too."""
    example, present = (list_notes(one, NotesChoices()).files for one in (EXAMPLE, workspace))
    is_example = all(
        name in example and path.read_bytes() == example[name].read_bytes() for name, path in present.items()
    )
    if not is_example or (not present and workspace.report.exists()):
        raise RapportError(
            f"{workspace.root} contient déjà votre travail : donnez à la démo un dossier vide avec --workspace."
        )


def run(invocation: Invocation) -> int:
    workspace, arguments = invocation.workspace, invocation.arguments
    _require_no_other_work(workspace)
    with invocation.locked_index() as index:
        for path in [EXAMPLE.stage, EXAMPLE.complements, *list_notes(EXAMPLE, NotesChoices()).files.values()]:
            if not (target := workspace.root / path.relative_to(EXAMPLE.root)).exists():
                write_bytes(target, path.read_bytes())
        invocation.terminal.say(f"Stage fictif copié dans {workspace.root}")
        arguments.yes, arguments.prompt = True, arguments.prompt or REQUEST
        status = converse(invocation, index, then_leave=True)
        export_and_tell(invocation)
        from AgentReact.cli.commands.defence import prepare_the_defence  # It brings the graph: see `converse`.

        return status or prepare_the_defence(invocation, index)
