"""What is asked and said before the conversation, and before its first request."""

from AgentReact.session.describing import settle_pictures
from AgentReact.session.events import MasksListed
from AgentReact.session.model_setup import offer_a_model, require_the_engine
from AgentReact.session.questions import PickAuthors
from AgentReact.session.reading import read_scans, warn_of_reading
from AgentReact.session.school_rules import offer_rules
from AgentReact.session.sending import settle_what_is_sent
from AgentReact.session.session import Session
from AgentReact.session.stage_form import ALL_FIELDS, ask_for_fields
from AgentReact.session.timeline import settle_timeline
from RAG.language.text import number_ranges
from RAG.workspace.stage import update_stage

MOST_AUTHORS = 20
NO_MODEL = "Sans modèle de langue : brouillon fait de vos propres phrases. Pour en brancher un : « rapport setup »."


def _ask_who_commits(session: Session) -> None:
    authors = session.notes().journal.authors[:MOST_AUTHORS]
    if authors and (own := session.front_end.ask(PickAuthors(authors))) is not None:
        update_stage(session.workspace.stage, "notes", "auteurs", own)


def _welcome(session: Session) -> None:
    journal = session.notes().journal
    missing = f" ; sans notes : {number_ranges(journal.missing)}" if journal.missing else ""
    session.say(f"rapport · {len(journal.weeks)} semaines de notes{missing}")
    if not session.settings.has_model:
        session.say(NO_MODEL)
    elif session.settings.file:
        require_the_engine(session, session.settings, may_ask=session.front_end.is_interactive)
    settle_what_is_sent(session)
    session.front_end.show(MasksListed(dict(session.notes().mask.masked)))


def get_ready(session: Session) -> None:
    """Read the notes, and ask only what must be known before any of them is sent."""
    read_scans(session, is_needed=not session.notes().journal.weeks)
    warn_of_reading(session, with_doubts=False)
    with session.locked():
        offer_a_model(session)
        _welcome(session)


def get_ready_to_write(session: Session) -> None:
    """Before the first request, settle the scans, the weeks, the school's rules, the cover and the pictures."""
    read_scans(session)
    if session.is_attended:
        _ask_who_commits(session)
    settle_timeline(session)
    if session.front_end.is_interactive or session.options.approves_all:
        offer_rules(session)
    if session.is_attended:
        ask_for_fields(session, ALL_FIELDS, "La couverture et le ton")
    settle_pictures(session)
