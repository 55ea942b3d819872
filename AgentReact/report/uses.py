"""What a model has done for this report besides drafting, which the report's « Note sur la rédaction » declares."""

from typing import Literal

from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

Use = Literal["questions", "plan", "checking", "reading"]  # The last is an examiner's or a tutor's.
RECORD = "usages.json"


def model_uses(workspace: Workspace) -> dict[Use, list[str]]:
    """Return the names of the models that did each job."""
    return read_json(workspace.data / RECORD, dict[Use, list[str]])


def record_use(workspace: Workspace, use: Use, model: str) -> None:
    uses = model_uses(workspace)
    if model not in uses.get(use, []):
        write_json(workspace.data / RECORD, uses | {use: [*uses.get(use, []), model]})
