"""Where the work stands: the plan, the length, what is not covered, and what to do next."""

from dataclasses import dataclass

from AgentReact.defence.freshness import outdated
from AgentReact.evidence.coverage import Gaps, find_gaps, unused_answers
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.usage import Spending, Usage
from AgentReact.report.citations import GAP, without_citations
from AgentReact.report.outline import Outline, Part
from AgentReact.report.pages import Pages
from AgentReact.report.plan.length import Length, prose_words
from AgentReact.report.store import ReportStore
from AgentReact.report.stray_files import StrayFile, stray_files
from AgentReact.report.titles import title_key
from AgentReact.session.leftovers import Leftovers, gaps_to_show, left_in_the_text, with_the_pages
from AgentReact.session.session import Session


@dataclass(frozen=True)
class PlanLine:
    """A part of the report, or a section of the plan that is still to write."""

    label: str
    is_written: bool = False
    depth: int = 0
    size: str = ""  # in words and, for a chapter, in pages


@dataclass(frozen=True)
class Coverage:
    gaps: Gaps  # the weeks and subjects that the notes have and the draft does not
    weeks_without_notes: list[int]
    places_to_fill: int


@dataclass(frozen=True)
class ReportState:
    """What the student should know each time that the report has changed."""

    pages: Pages | None  # if the report has any part
    short_parts: list[Length]
    unused_answers: int
    coverage: Coverage


@dataclass(frozen=True)
class Status:
    weeks: int
    files: int
    words: int
    problem: str
    plan: list[PlanLine]
    report: ReportState
    left: Leftovers
    comments: list[tuple[str, bool]]  # each task, and whether it is done
    outdated_slides: dict[int, str]  # their titles, by number
    stray_files: list[StrayFile]
    spent: Usage
    next_step: str


def _word_count(text: str) -> int:
    return len(without_citations(text).split())


def plan_lines(snapshot: Snapshot, pages: Pages | None = None) -> list[PlanLine]:
    """List the written parts, with each unwritten section at its place in the plan."""
    report, unwritten = snapshot.report, list(snapshot.remaining)
    lengths = {length.title: length for length in snapshot.lengths}
    rank = {title_key(section.title): position for position, section in enumerate(snapshot.plan)}

    def comes_before(title: str, part: Part) -> bool:
        return not part.parent and rank[title_key(title)] < rank.get(title_key(part.title), -1)

    lines = []
    for part in report.parts:
        while unwritten and comes_before(unwritten[0].title, part):
            lines.append(PlanLine(unwritten.pop(0).line()))
        depth = max(1, part.level - report.top_level) if part.parent else 0
        length = None if part.parent else lengths.get(part.title)
        sizes = (
            [str(length), pages.of(part.title) if pages else ""] if length else [f"{prose_words(report, part)} mots"]
        )
        lines.append(PlanLine(part.label, True, depth, ", ".join(filter(None, sizes))))
    return lines + [PlanLine(section.line()) for section in unwritten]


def coverage_of(draft: Outline, snapshot: Snapshot, gaps: Gaps | None = None) -> Coverage:
    gaps = gaps or find_gaps(draft, snapshot.corpus)
    return Coverage(gaps, snapshot.notes.journal.missing, len(GAP.findall(draft.text)))


def report_state(session: Session) -> ReportState:
    snapshot = session.snapshot()
    coverage = coverage_of(snapshot.report, snapshot, gaps_to_show(session))
    pages = session.pages() if snapshot.report.parts else None
    is_long_enough = pages and pages.asked and pages.excess >= 0
    return ReportState(
        pages,
        [length for length in snapshot.lengths if length.is_far_below and not is_long_enough],
        len(unused_answers(snapshot)),
        coverage,
    )


def outdated_slides(session: Session) -> dict[int, str]:
    return {number: slide.title for number, slide in outdated(session.workspace, session.snapshot()).items()}


def read_part(session: Session, name: str) -> tuple[str, str]:
    """Return a part's label and its text, unmasked. A chapter that is shown counts as read."""
    store = ReportStore(session.workspace, session.snapshot().specs)
    report = store.read()
    part = report.require(name)
    if not part.parent:
        store.mark_as_read(part.title)
    return part.label, report.body(part)


def _next_step(session: Session, snapshot: Snapshot) -> str:
    if snapshot.open_comments:
        return "lancez « rapport » et écrivez « traite les commentaires », puis « /export réponse »."
    if snapshot.is_unfinished:
        return f"lancez « rapport » et écrivez « {'continue' if snapshot.plan else 'rédige mon rapport'} »."
    if GAP.search(snapshot.report.text):
        return "remplissez les « À compléter » de rapport/rapport.md, puis « rapport check » et « rapport export »."
    report = session.workspace.report
    pdf = report.with_suffix(".pdf")
    if not pdf.exists() or pdf.stat().st_mtime < report.stat().st_mtime:
        return "« rapport check », puis « rapport export »."
    if snapshot.slides:
        return "relisez rapport/rapport.pdf, et répétez avec « rapport rehearse »."
    return "relisez rapport/rapport.pdf, et préparez la soutenance avec « rapport defence »."


def status(session: Session) -> Status:
    snapshot, report = session.snapshot(), report_state(session)
    return Status(
        weeks=len(snapshot.corpus.weeks),
        files=len(snapshot.notes.journal.sources),
        words=_word_count(snapshot.report.text),
        problem=snapshot.notes.stage.rapport.problematique,
        plan=plan_lines(snapshot, report.pages),
        report=report,
        left=with_the_pages(session, left_in_the_text(session), report.pages) if report.pages else Leftovers([], []),
        comments=[(comment.task(snapshot.report), bool(comment.answer)) for comment in snapshot.comments],
        outdated_slides=outdated_slides(session),
        stray_files=stray_files(session.workspace),
        spent=Spending(session.workspace).total,
        next_step=_next_step(session, snapshot),
    )
