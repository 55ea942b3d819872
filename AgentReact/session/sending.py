"""What is settled before any note goes to a model: what to hide from it, and where it is."""

from AgentReact.models.whereabouts import Whereabouts, whereabouts
from AgentReact.session.events import Title
from AgentReact.session.session import Session
from AgentReact.session.stage_form import CONFIDENTIAL_FIELDS, ask_for_fields
from RAG.language.text import words
from RAG.workspace.files import write_bytes
from RAG.workspace.stage import update_stage

CHAT_MAY_KEEP = (
    "Vous collerez vos notes dans votre chat, sans ce qui est masqué. Un chat gratuit peut les garder, et s'en servir "
    "pour s'entraîner : voyez ses réglages, et demandez l'accord de l'entreprise."
)


def _named_people(session: Session) -> list[str]:
    """List the people of the notes and of the cover. A first name is left out when a whole name has it."""
    notes = session.notes()
    noted = [topic.name for topic in notes.topics.names if topic.kind == "person"]
    names = list(dict.fromkeys(notes.stage.people + noted))
    return [name for name in names if not any(set(words(name)) < set(words(other)) for other in names)]


def _offer_to_hide_people(session: Session) -> None:
    if session.notes().stage.confidentialite.has("personnes"):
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


def _tell_who_receives_notes(session: Session) -> None:
    settings = session.settings
    if settings.pastes:
        _tell_of_the_chat(session)
        return
    place = whereabouts(settings)
    if place is Whereabouts.THIS_MACHINE:
        session.notice("Le modèle tourne sur cette machine : vos notes n'en sortent pas.", "plain")
    elif place is Whereabouts.UNKNOWN:
        relayed = "S'il les relaie en ligne, je ne le vois pas."
        session.notice(f"Vos notes vont au serveur de {settings.host}. {relayed}", "plain")
    else:
        recipient = f"un service en ligne, par {settings.host}" if settings.is_local else settings.host
        session.notice(f"Vos notes seront envoyées à {recipient}, sans ce qui est masqué. --offline n'envoie rien.")


def settle_what_is_sent(session: Session) -> None:
    """Ask what to hide, and say where the notes go. It acts once for each model that is set."""
    if not session.settings.has_model or session.has_settled_what_is_sent:
        return
    if session.is_attended:
        with session.locked():
            ask_for_fields(session, CONFIDENTIAL_FIELDS, "Avant tout envoi")
            _offer_to_hide_people(session)
    _tell_who_receives_notes(session)
    session.has_settled_what_is_sent = True
