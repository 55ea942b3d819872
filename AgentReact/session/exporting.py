"""Writing the files to hand in: the report's, and the talk's."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from AgentReact.check.verdicts import Checked, Finding
from AgentReact.defence.freshness import record_slide_sources
from AgentReact.report.citations import GAP
from AgentReact.report.pages import Pages
from AgentReact.report.slides import QUESTIONS_FILE, SLIDES_FILE, Deck, as_checked
from AgentReact.report.store import ReportStore
from AgentReact.report.stray_files import StrayFile, stray_files
from AgentReact.session.finishing import offer_fit, offer_logos
from AgentReact.session.importing import ImportResult, offer_import
from AgentReact.session.leftovers import Leftovers, left_in_the_text, quick_check, with_the_pages
from AgentReact.session.pictures import with_pictures_brought_in
from AgentReact.session.school_cover import ask_about_the_cover
from AgentReact.session.session import Session
from AgentReact.session.status import outdated_slides

if TYPE_CHECKING:
    from AgentReact.publish.export import Copy


@dataclass(frozen=True)
class ExportResult:
    written: list[Path]
    left: Leftovers
    warnings: list[str]  # that concern this copy alone
    stray_files: list[StrayFile]
    pages: Pages  # of the copy to hand in
    imported: ImportResult | None  # the edits made in Word, if the student took them first


@dataclass(frozen=True)
class TalkResult:
    written: list[Path]
    findings: list[Finding]
    warnings: list[str]
    stray_files: list[StrayFile]
    outdated_slides: dict[int, str]
    slides: int
    spoken_minutes: float


def export_report(session: Session, copy: "Copy" = "rapport", offers_fit: bool = True) -> ExportResult:
    """Write the copy to hand in, the review copy or the answer to the tutor. It can run beside a conversation."""
    from AgentReact.publish.export import export

    workspace = session.workspace
    with workspace.locked("export"):
        imported = offer_import(session) if session.front_end.is_interactive else None
        if session.is_attended:  # A model may have written the path.
            store = ReportStore(workspace)
            store.apply("", with_pictures_brought_in(store.text(), session))
        if copy == "rapport" and session.snapshot().report.parts:
            ask_about_the_cover(session)
            offer_logos(session)
            if offers_fit:
                offer_fit(session)
        checked = quick_check(session) if copy == "relecture" else Checked()
        snapshot = session.snapshot()
        with ThreadPoolExecutor(1) as pool:  # Typesetting leaves Python free to check the text.
            in_the_text = pool.submit(left_in_the_text, session)
            written, pages, warnings = export(workspace, snapshot, copy, checked.findings + checked.doubts)
    pages = session.pages() if copy == "relecture" else pages  # Its footnotes make it longer.
    left = with_the_pages(session, in_the_text.result(), pages)
    return ExportResult(written, left, warnings, stray_files(workspace), pages, imported)


def _what_is_left(deck: Deck, minutes_asked: int) -> list[str]:
    unfilled = [
        f"« {title} »" for title in dict.fromkeys(slide.title for slide in deck.slides if GAP.search(slide.text))
    ]
    warnings = [f"À compléter dans {SLIDES_FILE} : {', '.join(unfilled)}."] if unfilled else []
    if minutes_asked and deck.minutes and minutes_asked != deck.minutes:
        advice = f"« /soutenance {minutes_asked} » la refait pour cette durée"
        warnings.append(f"stage.toml prévoit {minutes_asked} minutes : {advice}.")
    return warnings + deck.remarks(deck.minutes or round(deck.spoken_minutes))


def export_talk(session: Session) -> TalkResult | None:
    """Write the PPTX and the PDF of `soutenance.md`, and check it. Return None if there is no talk."""
    from AgentReact.publish.slides.export import export_slides

    if session.snapshot().slides.strip():
        offer_logos(session)
    workspace, checker = session.workspace, session.checker()
    snapshot = checker.snapshot
    if not (deck := Deck(snapshot.slides)).text.strip():
        return None
    written, warnings, counts = export_slides(workspace, snapshot)
    record_slide_sources(workspace, snapshot, counts)
    sources = [workspace.report.with_name(name) for name in (SLIDES_FILE, QUESTIONS_FILE)]
    return TalkResult(
        written=[path for path in sources if path.exists()] + written,
        findings=checker.check(snapshot.draft(as_checked(deck.text))).findings,
        warnings=warnings + _what_is_left(deck, snapshot.notes.stage.soutenance.minutes),
        stray_files=stray_files(workspace),
        outdated_slides=outdated_slides(session),
        slides=sum(counts[: len(deck.talk)]),
        spoken_minutes=deck.spoken_minutes,
    )
