"""The facts of `stage.toml`."""

from AgentReact.evidence.sources.source import Role, Source
from RAG.notes import Notes
from RAG.workspace.paths import Workspace


def sources(workspace: Workspace, notes: Notes) -> list[Source]:
    facts = "\n".join(f"{name.replace('_', ' ')} : {value}" for name, value in notes.facts.items())
    return [Source(workspace.stage.name, Role.COVER, facts, label="la couverture")]
