"""The notes as sources: each week, and each file."""

from collections import defaultdict
from functools import lru_cache

from AgentReact.evidence.sources.readings import described_document
from AgentReact.evidence.sources.source import Role, Source
from AgentReact.report.citations import keys_for, week_key
from RAG.notes import Notes
from RAG.sources.roles import FileRole
from RAG.workspace.paths import Workspace


@lru_cache(maxsize=1)
def sources(workspace: Workspace, notes: Notes) -> list[Source]:
    """Return a source for each week, then a source for each file."""
    noted, texts = defaultdict(list), defaultdict(list)
    undated = set(notes.journal.undated)
    for paragraph in notes.paragraphs:
        for key in {*keys_for(paragraph), paragraph.source}:
            noted[key].append(paragraph)
    for entry in notes.journal.entries:
        texts[entry.source].append(entry.text)
    references = {
        entry.source for entry in notes.journal.entries if entry.role not in (FileRole.JOURNAL, FileRole.SUBJECT)
    }
    citable = []
    for number, week in notes.journal.weeks.items():
        key = week_key(number)
        period = (week.start, week.end) if week.start and week.end else None
        described = {"fr": f"Notes, semaine {number}", "en": f"Notes, week {number}"}
        citable.append(
            Source(key, Role.JOURNAL, week.text, described, f"la semaine {number}", number, period, noted=noted[key])
        )
    for name, parts in texts.items():
        role = Role.JOURNAL
        if name in undated:
            role = Role.REFERENCE if name in references else Role.DOCUMENT
        described = {"fr": f"Notes, fichier {name}", "en": f"Notes, file {name}"}
        reference = described_document(name, notes) if notes.journal.roles.get(name) is FileRole.REFERENCE else None
        citable.append(Source(name, role, "\n\n".join(parts), described, reference=reference, noted=noted[name]))
    return citable
