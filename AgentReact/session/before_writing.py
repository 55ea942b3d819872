"""What is settled at the first request, since only writing needs it."""

from AgentReact.session.describing import settle_pictures
from AgentReact.session.questions import PickAuthors
from AgentReact.session.reading import read_scans
from AgentReact.session.school_rules import offer_rules
from AgentReact.session.session import Session
from AgentReact.session.stage_form import ALL_FIELDS, ask_for_fields
from AgentReact.session.timeline import settle_timeline
from RAG.workspace.stage import update_stage

MOST_AUTHORS = 20


def _ask_who_commits(session: Session) -> None:
    authors = session.notes().journal.authors[:MOST_AUTHORS]
    if authors and (own := session.front_end.ask(PickAuthors(authors))) is not None:
        update_stage(session.workspace.stage, "notes", "auteurs", own)


def get_ready_to_write(session: Session) -> None:
    """Before the first request, settle the scans, the weeks, the school's rules, the cover and the pictures."""
    read_scans(session)
    if session.is_attended:
        _ask_who_commits(session)
    settle_timeline(session)
    if session.front_end.is_interactive or session.options.approves_all:  # The rules are then all taken.
        offer_rules(session)
    if session.is_attended:
        ask_for_fields(session, ALL_FIELDS, "La couverture et le ton")
    settle_pictures(session)
