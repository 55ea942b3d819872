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
class SlideSources:
    """By a slide's digest, the report's sentences that it retold when it was written or last edited."""

    slides: dict[str, list[str]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)  # of the printed slides that each took


def _footing(slide: Slide, told: dict[str, frozenset[str]]) -> list[str]:
    found = []
    for said in (terms(one.text) for one in claims(Outline(as_checked(slide.text)))):
        best = max(told, key=lambda text: (len(said & told[text]), -len(told[text])), default="")
        found += [digest(best)] if best and len(said & told[best]) >= max(2, RETOLD * len(said)) else []
    return sorted(set(found))


def record_slide_sources(workspace: Workspace, snapshot: Snapshot, counts: list[int]) -> None:
    known = read_json(path := workspace.data / "soutenance.json", SlideSources).slides
    told = {one.text: terms(one.text) for one in claims(snapshot.report)}
    slides = Deck(snapshot.slides).slides
    keyed = {digest(one.text): one for one in slides}
    footings = {key: known[key] if key in known else _footing(one, told) for key, one in keyed.items()}
    write_json(
        path, SlideSources(footings, {digest(one.text): count for one, count in zip(slides, counts, strict=False)})
    )


def printed_numbers(workspace: Workspace, snapshot: Snapshot) -> dict[int, int]:
    """Give each printed number its slide's place in the file: one that did not fit has several."""
    counts = read_json(workspace.data / "soutenance.json", SlideSources).counts
    places = (at for at, one in enumerate(Deck(snapshot.slides).slides) for _ in range(counts.get(digest(one.text), 1)))
    return dict(enumerate(places, 1))


def outdated(workspace: Workspace, snapshot: Snapshot) -> dict[int, Slide]:
    """Return them by their printed number."""
    known, slides = read_json(workspace.data / "soutenance.json", SlideSources).slides, Deck(snapshot.slides).slides
    told = {digest(one.text) for one in claims(snapshot.report)} if known else set()
    numbered = {number: slides[at] for number, at in printed_numbers(workspace, snapshot).items()}
    return {number: one for number, one in numbered.items() if not told.issuperset(known.get(digest(one.text), ()))}
