"""A change to the layout in `stage.toml`: reading it, holding it to the school's rules, and saving it."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

import tomlkit
from pydantic import ValidationError

from AgentReact.evidence.guidelines.compliance import allows
from AgentReact.evidence.guidelines.record import imposed_settings
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.fitting import Settings, fitting_settings, with_settings
from AgentReact.report.pages import MOST_PAGES, PageCounter
from RAG.workspace.errors import BadInput
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import ExportChoices, update_stage

SWITCHES = {"oui": "true", "non": "false"}
TABLE_OF = dict.fromkeys(ExportChoices.model_fields, "export") | {"pages": "rapport", "logos": "stage"}


def parse_settings(lines: str) -> Settings:
    """Read lines such as `interligne = 1.5`. Raise `BadInput` for a key or a value that `stage.toml` would refuse."""
    try:
        settings = tomllib.loads(re.sub(r"(?m)= *(oui|non) *$", lambda word: f"= {SWITCHES[word[1]]}", lines))
        ExportChoices.model_validate(settings)
    except (tomllib.TOMLDecodeError, ValidationError):
        raise BadInput('chaque réglage s\'écrit clé = valeur, comme taille = 11 ou police = "Arial".') from None
    if unknown := settings.keys() - TABLE_OF.keys():
        raise BadInput(f"réglage inconnu : {', '.join(sorted(unknown))}. Il y a : {', '.join(TABLE_OF)}.")
    pages = settings.get("pages", 1)
    if type(pages) is not int or not 1 <= pages <= MOST_PAGES or not isinstance(settings.get("logos", []), list):
        raise BadInput(f"pages va de 1 à {MOST_PAGES}, et logos est une liste.")
    return settings


def of_export(settings: Settings) -> Settings:
    return {key: value for key, value in settings.items() if TABLE_OF[key] == "export"}


def _present_value(key: str, snapshot: Snapshot) -> Any:
    stage = snapshot.notes.stage
    if key in ("sauts_de_page", "gantt", "outils") and not stage.export.has(key):
        return None  # Unless they are set, these depend on the report, so setting one is always a change.
    return getattr(getattr(stage, TABLE_OF[key]), key)


@dataclass(frozen=True)
class LayoutChange:
    """The settings that differ from the present ones, and the pages before and after."""

    settings: Settings
    before: int
    after: int  # 0 if there is no report to lay out yet

    @property
    def title(self) -> str:
        pages = f"{self.after} pages au lieu de {self.before}" if self.after != self.before else f"{self.after} pages"
        return f"Changer la mise en page : {pages}" if self.after else "Changer la mise en page"

    @property
    def text(self) -> str:
        return tomlkit.dumps(self.settings).strip()


def layout_change(workspace: Workspace, snapshot: Snapshot, count: PageCounter, wanted: Settings) -> LayoutChange:
    """Add to the `wanted` settings those that reach their `pages`. Raise `BadInput` if the school forbids one."""
    imposed, choices = imposed_settings(workspace, snapshot.notes), snapshot.notes.stage.export
    for key, value in wanted.items():
        rule = imposed.get(key)
        if rule and not (allows(rule, value) if key == "pages" else value == rule.value):
            raise BadInput(f"L'école en décide autrement ({key}) : « {rule.sentence} ».")
    if "pages" in wanted and not snapshot.is_unfinished:
        start = with_settings(choices, of_export(wanted))
        not_to_change = {*imposed, *wanted}
        wanted = wanted | fitting_settings(wanted["pages"], start, not_to_change, count)
    changed = {key: value for key, value in wanted.items() if value != _present_value(key, snapshot)}
    return LayoutChange(changed, count(choices).body, count(with_settings(choices, of_export(changed))).body)


def save_settings(workspace: Workspace, settings: Settings) -> None:
    for key, value in settings.items():
        update_stage(workspace.stage, TABLE_OF[key], key, value)
