"""What each line of a school's cover becomes, as a model or the student said."""

from RAG.workspace.files import read_json, remove, write_json
from RAG.workspace.paths import Workspace

RECORD = "couverture.json"
FACTS = ("titre", "etudiant", "entreprise", "tuteur_entreprise", "tuteur_ecole", "dates", "annee", "formation", "ecole")


def decided_lines(workspace: Workspace) -> dict[str, str]:
    """Return each line's new text, with `{titre}` and the like in place of the facts, by its text in the template."""
    return read_json(workspace.data / RECORD, dict[str, str])


def keep_decided_lines(workspace: Workspace, lines: dict[str, str]) -> None:
    write_json(workspace.data / RECORD, decided_lines(workspace) | lines)


def forget_decided_lines(workspace: Workspace) -> None:
    remove(workspace.data / RECORD)
