"""What is asked and said before the conversation."""

from AgentReact.session.events import MasksListed
from AgentReact.session.model_setup import offer_a_model, require_the_engine
from AgentReact.session.reading import read_scans, warn_of_reading
from AgentReact.session.sending import settle_what_is_sent
from AgentReact.session.session import Session
from RAG.language.text import number_ranges

NO_MODEL = "Sans modèle de langue : brouillon fait de vos propres phrases. Pour en brancher un : « rapport setup »."
WRITING_ALONE = "C'est vous qui écrivez : je ne rédige aucune phrase."


def _welcome(session: Session) -> None:
    journal = session.notes().journal
    missing = (
        f" ; rien pour {'les semaines' if journal.missing[1:] else 'la semaine'} {number_ranges(journal.missing)}"
        if journal.missing
        else ""
    )
    session.say(f"rapport · {len(journal.weeks)} semaines de notes{missing}")
    if session.notes().stage.student_writes:
        session.say(WRITING_ALONE)
    elif not session.settings.has_model:
        session.say(NO_MODEL)
    if session.settings.has_model and session.settings.file:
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
