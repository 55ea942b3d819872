"""Which slides rest on something that the report no longer says."""

from dataclasses import dataclass, field
from pathlib import Path

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline
from AgentReact.report.slides import Deck, Slide, as_checked
from RAG.language.terms import terms
from RAG.workspace.files import digest, read_json, write_json
from RAG.workspace.paths import Workspace

RETOLD = 0.5  # the share of its terms that a slide's sentence has in common with the report's that it retells


@dataclass(frozen=True)
class SlideSources:
    """By a slide's digest, the report's sentences that it retold when it was written or last edited."""

    slides: dict[str, list[str]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)  # how many printed slides each took


def _record_path(workspace: Workspace) -> Path:
    return workspace.data / "soutenance.json"


def _retold_sentences(slide: Slide, report_terms: dict[str, frozenset[str]]) -> list[str]:
    """Return the digests of the report's sentences that a slide retells. `report_terms` has each one's terms."""
    digests = set()
    for claim in claims(Outline(as_checked(slide.text))):
        wanted = terms(claim.text)
        shared = {text: len(wanted & held) for text, held in report_terms.items()}
        best = max(shared, key=lambda text: (shared[text], -len(report_terms[text])), default="")
        if best and shared[best] >= max(2, RETOLD * len(wanted)):
            digests.add(digest(best))
    return sorted(digests)


def record_slide_sources(workspace: Workspace, snapshot: Snapshot, counts: list[int]) -> None:
    """Save what each new or edited slide retells, and the `counts` of printed slides that each slide took."""
    known = read_json(_record_path(workspace), SlideSources).slides
    report_terms = {claim.text: terms(claim.text) for claim in claims(snapshot.report)}
    slides = Deck(snapshot.slides).slides
    by_digest = {digest(slide.text): slide for slide in slides}
    sources = {
        key: known[key] if key in known else _retold_sentences(slide, report_terms) for key, slide in by_digest.items()
    }
    printed = {digest(slide.text): count for slide, count in zip(slides, counts, strict=False)}
    write_json(_record_path(workspace), SlideSources(sources, printed))


def printed_numbers(workspace: Workspace, snapshot: Snapshot) -> dict[int, int]:
    """Map each printed number to its slide's index in the file. A slide that did not fit has several numbers."""
    counts = read_json(_record_path(workspace), SlideSources).counts
    indexes = []
    for index, slide in enumerate(Deck(snapshot.slides).slides):
        indexes += [index] * counts.get(digest(slide.text), 1)
    return dict(enumerate(indexes, 1))


def outdated(workspace: Workspace, snapshot: Snapshot) -> dict[int, Slide]:
    """Return the slides that retell a sentence which the report no longer has, by their printed number."""
    known = read_json(_record_path(workspace), SlideSources).slides
    slides = Deck(snapshot.slides).slides
    current = {digest(claim.text) for claim in claims(snapshot.report)} if known else set()
    numbered = {number: slides[index] for number, index in printed_numbers(workspace, snapshot).items()}
    return {
        number: slide for number, slide in numbered.items() if not current.issuperset(known.get(digest(slide.text), ()))
    }
