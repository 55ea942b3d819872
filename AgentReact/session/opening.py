"""What is asked and said before the conversation, and before any note goes to a model."""

from AgentReact.models.whereabouts import Whereabouts, whereabouts
from AgentReact.session.describing import settle_pictures
from AgentReact.session.events import MasksListed, Title
from AgentReact.session.model_setup import offer_a_model, require_the_engine
from AgentReact.session.questions import PickAuthors
from AgentReact.session.reading import read_scans, warn_of_reading
from AgentReact.session.school_rules import offer_rules
from AgentReact.session.session import Session
from AgentReact.session.stage_form import ALL_FIELDS, CONFIDENTIAL_FIELDS, ask_for_fields
from AgentReact.session.timeline import settle_timeline
from RAG.language.text import number_ranges, words
from RAG.workspace.files import write_bytes
from RAG.workspace.stage import update_stage

MOST_AUTHORS = 20
CHAT_MAY_KEEP = (
    "Vous collerez vos notes dans votre chat, sans ce qui est masqué. Un chat gratuit peut les garder, et s'en servir "
    "pour s'entraîner : voyez ses réglages, et demandez l'accord de l'entreprise."
)
NO_MODEL = "Sans modèle de langue : brouillon fait de vos propres phrases. Pour en brancher un : « rapport setup »."


def _ask_who_commits(session: Session) -> None:
    authors = session.notes().journal.authors[:MOST_AUTHORS]
    if authors and (own := session.front_end.ask(PickAuthors(authors))) is not None:
        update_stage(session.workspace.stage, "notes", "auteurs", own)


def _named_people(session: Session) -> list[str]:
    """List the people of the notes and of the cover. A first name is left out when a whole name has it."""
    notes = session.notes()
    stated = [name for key, name in notes.facts.items() if key.startswith(("tuteur", "etudiant"))]
    names = list(dict.fromkeys(stated + [topic.name for topic in notes.topics.names if topic.kind == "person"]))
    return [name for name in names if not any(set(words(name)) < set(words(other)) for other in names)]


def _offer_to_hide_people(session: Session) -> None:
    if not session.settings.has_model or session.notes().stage.confidentialite.has("personnes"):
        return
    if whereabouts(session.settings) is Whereabouts.ELSEWHERE and (names := _named_people(session)):
        session.front_end.show(Title("Les personnes de vos notes"))
        session.say(f"{', '.join(names)}.\nCette liste peut en oublier : complétez « personnes » dans stage.toml.")
        is_wanted = session.confirms("Cacher ces noms au modèle en ligne ? Le rapport les retrouvera.")
        update_stage(session.workspace.stage, "confidentialite", "personnes", names if is_wanted else [])


def _tell_of_the_chat(session: Session) -> None:
    """Say once what a chat may do with the notes."""
    if not (told := session.workspace.data / "chat_explique").exists():
        session.notice(CHAT_MAY_KEEP)
        write_bytes(told, b"")


def tell_who_receives_notes(session: Session) -> None:
    settings = session.settings
    if not settings.has_model:
        return
    if settings.pastes:
        _tell_of_the_chat(session)
        return
    place = whereabouts(settings)
    if place is Whereabouts.THIS_MACHINE:
        session.say("Le modèle tourne sur cette machine : vos notes n'en sortent pas.")
    elif place is Whereabouts.UNKNOWN:
        session.say(f"Vos notes vont au serveur de {settings.host}. S'il les relaie en ligne, je ne le vois pas.")
    else:
        recipient = f"un service en ligne, par {settings.host}" if settings.is_local else settings.host
        session.notice(f"Vos notes seront envoyées à {recipient}, sans ce qui est masqué. --offline n'envoie rien.")


def _ask_what_must_be_hidden(session: Session) -> None:
    """Offer a model and, if there is one, ask what it must not read."""
    if not session.is_attended:
        return
    offer_a_model(session)
    if session.settings.has_model:
        ask_for_fields(session, CONFIDENTIAL_FIELDS, "Avant tout envoi")
        _offer_to_hide_people(session)


def settle_what_is_sent(session: Session) -> None:
    """Before a job outside the conversation, ask what must be hidden from the model, and say where it is."""
    _ask_what_must_be_hidden(session)
    tell_who_receives_notes(session)


def _welcome(session: Session) -> None:
    journal = session.notes().journal
    missing = f" ; sans notes : {number_ranges(journal.missing)}" if journal.missing else ""
    session.say(f"rapport · {len(journal.weeks)} semaines de notes{missing}")
    if not session.settings.has_model:
        session.say(NO_MODEL)
    elif session.settings.file:
        require_the_engine(session, session.settings, may_ask=session.front_end.is_interactive)
    tell_who_receives_notes(session)
    session.front_end.show(MasksListed(dict(session.notes().mask.masked)))


def get_ready(session: Session) -> None:
    """Read the notes, and ask only what must be known before any of them is sent."""
    read_scans(session, is_needed=not session.notes().journal.weeks)
    warn_of_reading(session, with_doubts=False)
    with session.locked():
        _ask_what_must_be_hidden(session)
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
