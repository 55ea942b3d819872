"""The student's pictures, as a writer is told of them: by their words."""

from dataclasses import replace

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.pictures import own_caption
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Section
from RAG.language.terms import terms
from RAG.language.text import clip
from RAG.weeks.pictures import NotePicture

MOST_OFFERED = 8
LONGEST_CONTEXT = 160  # characters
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
    for picture in shareable_pictures(snapshot):
        if picture.path in snapshot.report.text:
            continue
        if _best_section_title(picture, snapshot) == section.title:
            caption, around, text = map(mask, (picture.caption, picture.around, picture.text))
            offered.append(replace(picture, caption=caption, around=around, text=text))
    return offered[:MOST_OFFERED]


def is_known(picture: NotePicture, snapshot: Snapshot) -> bool:
    """Tell whether anything but its file's name says what the picture shows."""
    return bool(picture.path in snapshot.descriptions or own_caption(picture) or picture.around or picture.text)


def picture_line(picture: NotePicture, snapshot: Snapshot) -> str:
    """Give a picture's path and week, with all that is known of what it shows."""
    description = snapshot.descriptions.get(picture.path, "")
    known = {
        "montre": description,
        "légende dans les notes": own_caption(picture),
        "texte voisin": "" if description else clip(picture.around, LONGEST_CONTEXT),
        "texte lu dessus": "" if description else clip(picture.text, LONGEST_CONTEXT),
    }
    told = " ; ".join(f"{label} : {text}" for label, text in known.items() if text) or "contenu inconnu"
    week = f" (semaine {picture.week})" if picture.week is not None else ""
    return snapshot.notes.mask(f"{picture.path}{week}, {told}")


def shareable_pictures(snapshot: Snapshot) -> list[NotePicture]:
    """Return the pictures whose path a model may read."""
    return [picture for picture in snapshot.notes.journal.pictures if snapshot.notes.mask(picture.path) == picture.path]
