"""The student's pictures that would suit a section. Only their words are ever given to a model."""

from dataclasses import replace

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Section
from RAG.language.terms import terms
from RAG.weeks.pictures import NotePicture

MOST_OFFERED = 8
LEAST_SHARED_TERMS = 3  # between a mission's notes and a picture that has no week


def _best_section_title(picture: NotePicture, snapshot: Snapshot) -> str:
    """Name the mission whose notes of the picture's week share most terms with it, or else the company's section."""
    picture_terms = terms(f"{picture.caption} {picture.around} {picture.text} {picture.path}")
    shared = {}
    for title, paragraphs in snapshot.allocator.allocate(snapshot.plan).items():
        same_week = [paragraph for paragraph in paragraphs if picture.week is None or picture.week in paragraph.weeks]
        if same_week:
            shared[title] = max(len(picture_terms & terms(paragraph.text)) for paragraph in same_week)
    best = max(shared, key=lambda title: shared[title], default="")
    if best and (picture.week is not None or shared[best] >= LEAST_SHARED_TERMS):
        return best
    return next((section.title for section in snapshot.plan if section.kind == Kind.COMPANY), "")


def pictures_for(section: Section, snapshot: Snapshot) -> list[NotePicture]:
    """Return the section's pictures, masked. Skip any that the report shows or whose name must be masked."""
    mask = snapshot.notes.mask
    offered = []
    for picture in snapshot.notes.journal.pictures:
        if picture.path in snapshot.report.text or mask(picture.path) != picture.path:
            continue
        if _best_section_title(picture, snapshot) == section.title:
            caption, around, text = map(mask, (picture.caption, picture.around, picture.text))
            offered.append(replace(picture, caption=caption, around=around, text=text))
    return offered[:MOST_OFFERED]
