"""`rapport setup`: choose a model, try one tool call, and write `.env`."""

import os
from dataclasses import dataclass

from langchain_core.messages import HumanMessage

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.models.client import DEFAULT_MODEL, ChatClient
from AgentReact.models.failures import ContextOverflow, ModelError, UnusableReply
from AgentReact.models.usage import PaidReplies
from AgentReact.models.window import CHARACTERS_PER_TOKEN
from AgentReact.prompts import prompt
from AgentReact.settings import OPENAI_URL, Settings, parse_settings, write_settings
from AgentReact.tools.reading import list_files
from RAG.privacy.masking import Masker
from RAG.workspace.errors import RapportError

# Fitted to two real runs: a part for the sections that every plan has, and a part that grows with the notes.
FIXED_TOKENS, TOKENS_PER_NOTE_TOKEN = 80_000, 8


@dataclass(frozen=True)
class Provider:
    name: str
    url: str = ""
    model: str = ""
    context: int = 128_000
    keys: str = ""  # where to get one; a local server needs none
    advice: str = ""


PROVIDERS = [
    Provider("OpenAI", OPENAI_URL, DEFAULT_MODEL, keys="https://platform.openai.com/api-keys"),
    Provider("Mistral", "https://api.mistral.ai/v1", "mistral-medium-latest", keys="https://console.mistral.ai"),
    Provider(
        "Ollama, sur cette machine",
        "http://localhost:11434/v1",
        "",
        16_384,
        advice="OLLAMA_CONTEXT_LENGTH=16384 ollama serve",
    ),
    Provider(
        "llama.cpp, sur cette machine",
        "http://localhost:8080/v1",
        "",
        16_384,
        advice="llama-server --jinja -c 16384 -m MODELE.gguf",
    ),
    Provider(
        "Un autre serveur compatible OpenAI",
        context=32_000,
        keys="auprès de son fournisseur ; Entrée s'il n'en faut pas",
    ),
]


def _ask(terminal: Terminal, label: str, default: str = "", secret: bool = False) -> str:
    if not terminal.interactive:
        terminal.say(label)
    answer = terminal.ask(f"{label}{f' [{default}]' if default else ''} : ", secret=secret)
    if answer is None:
        raise RapportError("Configuration abandonnée : .env n'a pas changé.")
    return answer.strip() or default


def _choose(terminal: Terminal) -> dict[str, str]:
    for number, provider in enumerate(PROVIDERS, 1):
        terminal.say(f"{number}. {provider.name}")
    while (choice := _ask(terminal, "Votre choix")) not in map(str, range(1, len(PROVIDERS) + 1)):
        terminal.notice(f"Tapez un nombre de 1 à {len(PROVIDERS)}.")
    provider = PROVIDERS[int(choice) - 1]
    terminal.say(
        f"Lancez d'abord le serveur : {provider.advice}"
        if provider.advice
        else f"La clé s'obtient ici : {provider.keys}",
        "dim",
    )
    url = provider.url if provider.model else _ask(terminal, "Adresse du serveur", provider.url)
    key = _ask(terminal, "Clé (elle ne s'affiche pas)", secret=True) if provider.keys else ""
    if not url or (provider.model and not key):
        raise RapportError(f"Il faut une {'clé' if url else 'adresse'} : relancez « rapport setup ».")
    model = _ask(terminal, "Modèle" if provider.model else "Modèle (Entrée si le serveur n'en a qu'un)", provider.model)
    context = (
        str(provider.context)
        if provider.model
        else _ask(terminal, "Fenêtre du modèle, en jetons", str(provider.context))
    )
    values = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": key, "LLM_MODEL": model, "LLM_CONTEXT": context}
    # A laptop answers one request at a time, and slowly.
    return values | {"LLM_CONCURRENCY": "1" if provider.advice else "", "LLM_TIMEOUT": "900" if provider.advice else ""}


def _try(settings: Settings, invocation: Invocation) -> str:
    """Return the model's name, once it has made a tool call."""
    client = ChatClient(settings, invocation.workspace, invocation.terminal, lambda: Masker(own_keys=settings.keys))
    try:
        calls = client.complete([HumanMessage(prompt("replies/trial"))], [list_files.definition]).tool_calls
    except (UnusableReply, ContextOverflow):
        calls = []
    except ModelError as error:
        raise RapportError(f"{error.cause}. .env n'a pas changé : relancez « rapport setup ».") from None
    finally:
        PaidReplies(invocation.workspace).forget()
    if not calls:
        raise RapportError(
            "Ce modèle répond, mais n'appelle pas les outils : choisissez-en un autre. .env n'a pas changé."
        )
    return client.name


def run(invocation: Invocation) -> int:
    terminal, path = invocation.terminal, invocation.workspace.root / ".env"
    if invocation.settings.offline:
        raise RapportError("« rapport setup » essaie le modèle : relancez-le sans --offline.")
    terminal.rule("Quel modèle doit rédiger ?")
    values = _choose(terminal)
    settings = parse_settings(values)
    terminal.say(f"Essai d'un appel d'outil chez {settings.host}, sans aucune de vos notes…")
    with invocation.workspace.locked():
        values["LLM_MODEL"] = _try(settings.model_copy(update={"timeout": min(settings.timeout, 180)}), invocation)
    write_settings(path, values)
    terminal.say(f"Le modèle répond. Réglages écrits dans {path}.", "green")
    if overriding := [name for name, value in values.items() if os.environ.get(name, value) != value]:
        terminal.notice(
            f"Votre environnement définit déjà {', '.join(overriding)}, qui l'emporte sur .env : retirez "
            "cette définition."
        )
    if size := sum(len(entry.text) for entry in invocation.notes().journal.entries) // CHARACTERS_PER_TOKEN:
        total = round(FIXED_TOKENS + TOKENS_PER_NOTE_TOKEN * size, -4)
        terminal.say(
            f"Vos notes font environ {round(size, -2) or size:_} jetons ; un rapport complet en lira "
            f"environ {total:_}.".replace("_", " ")
        )
    else:
        terminal.say(f"Placez vos notes dans {invocation.workspace.notes} : comptez 200 000 jetons pour 25 semaines.")
    return 0
