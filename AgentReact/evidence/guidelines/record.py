"""What was read of the school's guidelines, what the student decided of each rule, and so what is imposed."""

from dataclasses import dataclass, field

from AgentReact.evidence.guidelines.finding import find_rules
from AgentReact.evidence.guidelines.rule import SchoolRule
from RAG.notes import Notes
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

RECORD = "consignes.json"
SET_BY_A_TEMPLATE = ("modele", "police", "taille", "interligne", "marges", "couverture", "en_tete")


@dataclass
class RulesRecord:
    read: dict[str, list[SchoolRule]] = field(default_factory=dict)  # by a model, under the digest of each text
    decided: dict[str, bool] = field(default_factory=dict)  # by the student, under each rule's label

    def holds(self, rule: SchoolRule) -> bool:
        """Tell whether a rule counts: it does unless the student turned it down."""
        return self.decided.get(rule.label, True)


def read_record(workspace: Workspace) -> RulesRecord:
    return read_json(workspace.data / RECORD, RulesRecord)


def write_record(workspace: Workspace, record: RulesRecord) -> None:
    write_json(workspace.data / RECORD, record)


def imposed_settings(workspace: Workspace, notes: Notes) -> dict[str, SchoolRule]:
    """Return the rule behind each setting that the school's guidelines or its template decide."""
    record, template = read_record(workspace), notes.stage.export.modele
    by_template = {key: SchoolRule(key, "", f"le modèle {template}") for key in SET_BY_A_TEMPLATE if template}
    return by_template | {rule.key: rule for rule in find_rules(notes, record.read) if record.holds(rule)}
