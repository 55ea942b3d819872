"""The student's pictures that would suit a section. Only their words are ever given to a model."""

from dataclasses import replace

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Section
from RAG.language.terms import terms
from RAG.weeks.pictures import NotePicture

MOST_OFFERED = 8


def _home(picture: NotePicture, snapshot: Snapshot) -> str:
    """It is the mission of its week whose notes share most with its words; with no week, any section that does."""
    said = terms(f"{picture.caption} {picture.around} {picture.text} {picture.path}")
    groups = snapshot.allocator.allocate(snapshot.plan)
    shared = {
        title: max(len(said & terms(one.text)) for one in near)
        for title, group in groups.items()
        if (near := [one for one in group if picture.week in (None, *one.weeks)])
    }
    best = max(shared, key=shared.__getitem__, default="")
    company = next((one.title for one in snapshot.plan if one.kind == Kind.COMPANY), "")
    return best if best and (picture.week is not None or shared[best] > 2) else company


def pictures_for(section: Section, snapshot: Snapshot) -> list[NotePicture]:
    """Leave out those that the report shows, and those whose very name must be masked."""
    mask, shown = snapshot.notes.mask, snapshot.report.text
    free = (one for one in snapshot.notes.journal.pictures if one.path not in shown and mask(one.path) == one.path)
    own = [one for one in free if _home(one, snapshot) == section.title][:MOST_OFFERED]
    return [replace(one, caption=mask(one.caption), around=mask(one.around), text=mask(one.text)) for one in own]
