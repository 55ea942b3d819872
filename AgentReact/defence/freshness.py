"""Which slides rest on something that the report no longer says."""

from dataclasses import dataclass, field

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from AgentReact.report.slides import Deck, Slide, as_checked
from RAG.language.terms import terms
from RAG.workspace.files import digest, read_json, write_json
from RAG.workspace.paths import Workspace

RETOLD = 0.5  # the share of a slide's sentence that the report's has


@dataclass(frozen=True)
class Footings:
    """By a slide's digest, the report's sentences that it retold when it was written or last edited."""

    slides: dict[str, list[str]] = field(default_factory=dict)


def _footing(slide: Slide, told: dict[str, frozenset[str]]) -> list[str]:
    found = []
    for said in (terms(one.text) for one in claims(Outline(as_checked(slide.text)))):
        best = max(told, key=lambda text: (len(said & told[text]), -len(told[text])), default="")
        found += [digest(best)] if best and len(said & told[best]) >= max(2, RETOLD * len(said)) else []
    return sorted(set(found))


def note_footings(workspace: Workspace, now: Snapshot) -> None:
    known = read_json(path := workspace.data / "soutenance.json", Footings).slides
    told = {one.text: terms(one.text) for one in claims(now.report)}
    slides = {digest(one.text): one for one in Deck(now.slides).slides}
    write_json(
        path, Footings({key: known[key] if key in known else _footing(one, told) for key, one in slides.items()})
    )


def outdated(workspace: Workspace, now: Snapshot) -> dict[int, Slide]:
    """Return them by their number."""
    known = read_json(workspace.data / "soutenance.json", Footings).slides
    told = {digest(one.text) for one in claims(now.report)} if known else set()
    return {
        number: one
        for number, one in enumerate(Deck(now.slides).slides, 1)
        if not told.issuperset(known.get(digest(one.text), ()))
    }
