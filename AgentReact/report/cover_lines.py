"""What each line of a school's cover becomes, as a model or the student said."""

from RAG.workspace.files import read_json, remove, write_json
from RAG.workspace.paths import Workspace

RECORD = "couverture.json"
# What a line may become, and how each is offered to the student.
FACTS = {
    "titre": "Mon titre",
    "etudiant": "Mon nom",
    "entreprise": "Mon entreprise",
    "tuteur_entreprise": "Mon tuteur en entreprise",
    "tuteur_ecole": "Mon tuteur à l'école",
    "dates": "Les dates du stage",
    "annee": "L'année universitaire",
    "formation": "Ma formation",
    "ecole": "Mon école",
}


def decided_lines(workspace: Workspace) -> dict[str, str]:
    """Return each line's new text, with `{titre}` and the like in place of the facts, by its text in the template."""
    return read_json(workspace.data / RECORD, dict[str, str])


def keep_decided_lines(workspace: Workspace, lines: dict[str, str]) -> None:
    write_json(workspace.data / RECORD, decided_lines(workspace) | lines)


def forget_decided_lines(workspace: Workspace) -> None:
    remove(workspace.data / RECORD)
