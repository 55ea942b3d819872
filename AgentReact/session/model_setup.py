"""Choosing a model, and writing `.env`. Its trial is imported late, since it brings LangChain."""

import os
from dataclasses import dataclass
from pathlib import Path

from AgentReact.models.embedded import engine
from AgentReact.models.providers import PROVIDERS, Listed, Provider, stated_size
from AgentReact.session.questions import Choose, FillIn
from AgentReact.session.session import Session
from AgentReact.session.stage_form import set_who_writes
from AgentReact.settings import (
    EMBEDDED_DEFAULTS,
    LAPTOP_DEFAULTS,
    UNCHANGED,
    Settings,
    parse_settings,
    read_settings,
    write_settings,
)
from RAG.workspace.errors import RapportError
from RAG.workspace.files import write_bytes
from RAG.workspace.paths import typed_path

# Fitted to real runs of the agent. Every call reads the notes, which a provider's cache serves after the first.
USUAL_CALLS, OTHER_TOKENS_A_CALL, OTHER_FRESH_TOKENS = 14, 12_000, 70_000
MOST_LISTED = 12
LARGEST_USEFUL_WINDOW = 128_000
OWN_CHAT = "Votre chat habituel (par copier-coller, sans clé)"
OWN_FILE = "Un fichier GGUF (sur cet ordinateur, 12 milliards de paramètres au moins)"
NO_MODEL = "Aucun modèle (un brouillon fait de vos propres phrases)"
WRITING_ALONE = "J'écris moi-même, sans modèle (le plan, les questions, la vérification et la mise en page restent)"
A_KEY = "Un modèle en ligne (avec une clé)"
A_LOCAL_MODEL = "Un modèle sur cet ordinateur (Ollama, LM Studio : 16 Go de mémoire au moins)"
MODEL_SETTINGS = ("OPENAI_BASE_URL", "OPENAI_API_KEY", "LLM_MODEL", "LLM_FILE")
OFFERED = "modele_propose"


@dataclass(frozen=True)
class ModelSetUp:
    path: Path  # of the `.env` that was written
    overridden: list[str]  # the settings that the environment sets otherwise
    pastes: bool
    drives_tools: bool | None  # None if it was not tried
    is_small: bool
    note_tokens: int
    report_tokens: int  # that a whole report would read
    fresh_tokens: int  # of those, the ones that no provider can cache


def _fill_in(session: Session, label: str, default: str = "", is_secret: bool = False) -> str:
    if (answer := session.front_end.ask(FillIn(label, default, is_secret))) is None:
        raise RapportError(f"Configuration abandonnée : {UNCHANGED}.")
    return answer or default


def require_the_engine(session: Session, settings: Settings, may_ask: bool) -> None:
    """Make sure that `LLM_FILE` is a model, and that its engine is installed if the model will be used."""
    assert settings.file
    engine.require_gguf(settings.file)
    is_left_unused = stated_size(settings, settings.file.stem) == "small" and settings.mode != "agent"
    if engine.ENGINE_PART.is_installed or is_left_unused:
        return
    need = f"LLM_FILE demande le moteur {engine.ENGINE} ({engine.ENGINE_PART.megabytes} Mo)"
    if not (session.options.approves_all or (may_ask and session.confirms(f"{need}. L'installer ?"))):
        raise RapportError(f"{need} : relancez avec --yes pour l'installer.")
    engine.install(session.progress)


def _choice(session: Session, title: str, labels: list[str], first: int) -> int:
    if (index := session.front_end.ask(Choose(title, labels, first))) is None:
        raise RapportError(f"Configuration abandonnée : {UNCHANGED}.")
    return index


def _chosen_writer(session: Session) -> Provider | str:
    """Return a provider, or else `OWN_CHAT`, `OWN_FILE` or `NO_MODEL`."""
    labels = [f"{provider.name} ({provider.note})" if provider.note else provider.name for provider in PROVIDERS]
    choices: list[Provider | str] = [OWN_CHAT, *PROVIDERS, OWN_FILE, NO_MODEL]
    return choices[_choice(session, "Quel modèle doit rédiger ?", [OWN_CHAT, *labels, OWN_FILE, NO_MODEL], first=0)]


def _chosen_model(session: Session, provider: Provider, settings: Settings) -> Listed:
    from AgentReact.session.model_trial import listed_models

    listed = listed_models(session, provider, settings)
    for number, model in enumerate(listed[:MOST_LISTED], 1):
        session.say(f"{number:2}. {model.name}{f' (ferme le {model.closes_on})' if model.closes_on else ''}")
    if len(listed) > MOST_LISTED:
        session.say(f"… et {len(listed) - MOST_LISTED} autres, dont vous pouvez taper le nom.", "aside")
    if not (answer := _fill_in(session, "Modèle (numéro ou nom)", listed[0].name if listed else "")):
        raise RapportError(f"Il faut un modèle. {UNCHANGED} : relancez « rapport setup ».")
    chosen = (model for number, model in enumerate(listed, 1) if answer in (str(number), model.name))
    return next(chosen, Listed(answer))


def _settings_of_a_server(session: Session, provider: Provider) -> dict[str, str]:
    is_hosted = bool(provider.url and provider.keys)
    session.say(provider.advice or f"La clé s'obtient ici : {provider.keys}", "aside")
    url = provider.url if is_hosted else _fill_in(session, "Adresse du serveur", provider.url)
    key = _fill_in(session, "Clé (elle ne s'affiche pas)", is_secret=True) if provider.keys else ""
    if not url or (is_hosted and not key):
        raise RapportError(f"Il faut une {'clé' if url else 'adresse'} : relancez « rapport setup ».")
    values = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": key, "LLM_FILE": ""}
    model = _chosen_model(session, provider, parse_settings(values))
    context = str(min(model.window or provider.context, LARGEST_USEFUL_WINDOW))
    values["LLM_MODEL"] = model.name
    values["LLM_CONTEXT"] = context if is_hosted else _fill_in(session, "Fenêtre du modèle, en jetons", context)
    return values | (LAPTOP_DEFAULTS if provider.advice else dict.fromkeys(LAPTOP_DEFAULTS, ""))


def _settings_of_a_file(session: Session) -> dict[str, str]:
    """Ask for the file. Nothing of a former provider must stay, here or in the shared `.env`."""
    if not (typed := _fill_in(session, "Le chemin du fichier GGUF").strip("\"'")):
        raise RapportError(f"Il faut un fichier. {UNCHANGED} : relancez « rapport setup ».")
    former = dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_KEY", "LLM_MODEL"), "")
    values = former | EMBEDDED_DEFAULTS | {"LLM_MODE": "auto", "LLM_FILE": typed_path(typed).absolute().as_posix()}
    require_the_engine(session, parse_settings(values), may_ask=True)
    return values


def _overrule_a_model_set_elsewhere(session: Session) -> None:
    """The student wants none, but an empty value does not cancel a key in the environment or the shared `.env`."""
    if read_settings(session.workspace.root).has_model:
        write_settings(session.workspace.root / ".env", {"LLM_MODE": "none"})


def set_up_a_model(session: Session) -> ModelSetUp:
    from AgentReact.models.window import CHARACTERS_PER_TOKEN
    from AgentReact.session.model_trial import try_out

    if session.settings.offline:
        raise RapportError("« rapport setup » essaie le modèle : relancez-le sans --offline.")
    writer = _chosen_writer(session)
    values = {"LLM_MODE": "", "LLM_SIZE": ""}
    if isinstance(writer, Provider):
        values |= _settings_of_a_server(session, writer)
    elif writer == OWN_FILE:
        values |= _settings_of_a_file(session)
    elif writer == OWN_CHAT:
        values["LLM_MODE"] = "paste"
    else:
        values |= dict.fromkeys(MODEL_SETTINGS, "")
    settings = parse_settings(values)
    is_small = stated_size(settings, settings.file.stem if settings.file else settings.model) == "small"
    drives_tools = None
    if settings.has_model and not settings.pastes and not (settings.file and is_small):
        session.say("Essai du modèle, sans aucune de vos notes…")
        with session.locked():
            drives_tools = try_out(session, settings)
    write_settings(path := session.workspace.root / ".env", values)
    if not settings.has_model:
        _overrule_a_model_set_elsewhere(session)
    overridden = [name for name, value in values.items() if os.environ.get(name, value) != value]
    note_tokens = sum(len(entry.text) for entry in session.notes().journal.entries) // CHARACTERS_PER_TOKEN
    report_tokens = USUAL_CALLS * (note_tokens + OTHER_TOKENS_A_CALL)
    fresh_tokens = note_tokens + OTHER_FRESH_TOKENS
    return ModelSetUp(
        path, overridden, settings.pastes, drives_tools, is_small, note_tokens, report_tokens, fresh_tokens
    )


def choose_a_model(session: Session) -> None:
    """Ask how the report is to be written, and take up the settings that follow."""
    choices = [OWN_CHAT, A_KEY, A_LOCAL_MODEL, NO_MODEL, WRITING_ALONE]
    choice = choices[_choice(session, "Avec quel modèle travailler ?", choices, first=1)]
    if choice == WRITING_ALONE:
        set_who_writes(session, student_writes=True)
        choice = NO_MODEL
    if choice == OWN_CHAT:
        write_settings(session.workspace.root / ".env", {"LLM_MODE": "paste"})
    elif choice != NO_MODEL:
        set_up_a_model(session)
    elif session.settings.has_model:
        write_settings(session.workspace.root / ".env", dict.fromkeys(("LLM_MODE", *MODEL_SETTINGS), ""))
        _overrule_a_model_set_elsewhere(session)
    write_bytes(session.workspace.data / OFFERED, b"")
    session.reload_settings()
    if choice == OWN_CHAT:  # The environment may have another LLM_MODE.
        session.settings = read_settings(session.workspace.root, paste=True)
    elif choice == NO_MODEL:
        session.settings = session.settings.model_copy(update={"mode": "none"})


def offer_a_model(session: Session) -> None:
    """With no model, offer one, once."""
    is_settled = session.settings.has_model or session.settings.offline or (session.workspace.data / OFFERED).exists()
    if session.is_attended and not is_settled:
        choose_a_model(session)
