"""What a report may cite. Each kind of source is a module with `sources(workspace, notes)`, named in `KINDS`."""

from collections.abc import Callable
from dataclasses import replace

from AgentReact.evidence.sources import complements, cover, journal, pictures, readings, web
from AgentReact.evidence.sources.source import Source
from RAG.notes import Notes
from RAG.workspace.paths import Workspace

KINDS: list[Callable[[Workspace, Notes], list[Source]]] = [
    journal.sources,
    complements.sources,
    cover.sources,
    pictures.sources,
    web.sources,
    readings.sources,
]


def read_sources(workspace: Workspace, notes: Notes) -> tuple[Source, ...]:
    """Read the sources of every kind, and mask them here so that no kind has to. The notes come already masked."""
    sources = (source for read in KINDS for source in read(workspace, notes) if source.text.strip())
    return tuple(source if source.noted else replace(source, text=notes.mask(source.text)) for source in sources)
