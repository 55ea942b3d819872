"""`rapport setup`: choose a model, try a whole round with it, and write `.env`."""

import os

from langchain_core.messages import AnyMessage, HumanMessage

from AgentReact.cli.embedding import WHAT_IT_DOES, embedded_settings, fetched_model, require_engine
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.models.client import ChatClient
from AgentReact.models.dialect import Dialects
from AgentReact.models.embedded.engine import require_gguf
from AgentReact.models.failures import ContextOverflow, ModelError, NoTools, UnusableReply
from AgentReact.models.messages import Outcome, result_of
from AgentReact.models.providers import PROVIDERS, Listed, Provider, ranked
from AgentReact.models.usage import PaidReplies
from AgentReact.models.window import CHARACTERS_PER_TOKEN
from AgentReact.prompts.templates import prompt
from AgentReact.settings import LAPTOP_DEFAULTS, Settings, parse_settings, write_settings
from AgentReact.tools.reading import list_files
from RAG.privacy.masking import Masker
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import typed_path

# Fitted to real runs: a part for the sections that every plan has, and a part that grows with the notes.
FIXED_TOKENS, TOKENS_PER_NOTE_TOKEN = 60_000, 6
MOST_LISTED = 12
LARGEST_USEFUL_WINDOW = 128_000
UNCHANGED = ".env n'a pas changé"
GIVEN_UP = f"Configuration abandonnée : {UNCHANGED}."


def _ask(terminal: Terminal, label: str, default: str = "", secret: bool = False) -> str:
    if not terminal.interactive:
        terminal.say(label)
    answer = terminal.ask(f"{label}{f' [{default}]' if default else ''} : ", secret=secret)
    if answer is None:
        raise RapportError(GIVEN_UP)
    return answer.strip() or default


def _provider(terminal: Terminal) -> Provider | None:
    """Return None for the embedded writer."""
    terminal.say(" 0. Le rédacteur intégré (sur cet ordinateur, sans clé ni serveur)")
    for number, provider in enumerate(PROVIDERS, 1):
        terminal.say(f"{number:2}. {provider.name}{f' ({provider.note})' if provider.note else ''}")
    while (choice := _ask(terminal, "Votre choix")) not in map(str, range(len(PROVIDERS) + 1)):
        terminal.notice(f"Tapez un nombre de 0 à {len(PROVIDERS)}.")
    return PROVIDERS[int(choice) - 1] if int(choice) else None


def _client(settings: Settings, invocation: Invocation) -> ChatClient:
    return ChatClient(settings, invocation.workspace, invocation.terminal, lambda: Masker(own_keys=settings.keys))


def _model(provider: Provider, settings: Settings, invocation: Invocation) -> Listed:
    terminal = invocation.terminal
    try:
        listed = ranked(_client(settings, invocation).listed_models(), provider)
    except ModelError as error:
        terminal.notice(f"La liste des modèles est indisponible. {error.cause} : {error.advice}.")
        listed = []
    for number, model in enumerate(listed[:MOST_LISTED], 1):
        terminal.say(f"{number:2}. {model.name}{f' (ferme le {model.closes_on})' if model.closes_on else ''}")
    if len(listed) > MOST_LISTED:
        terminal.say(f"… et {len(listed) - MOST_LISTED} autres, dont vous pouvez taper le nom.", "dim")
    if not (answer := _ask(terminal, "Modèle (numéro ou nom)", listed[0].name if listed else "")):
        raise RapportError(f"Il faut un modèle. {UNCHANGED} : relancez « rapport setup ».")
    chosen = (model for number, model in enumerate(listed, 1) if answer in (str(number), model.name))
    return next(chosen, Listed(answer, 0, "", False))


def _served(provider: Provider, invocation: Invocation) -> dict[str, str]:
    terminal, is_hosted = invocation.terminal, bool(provider.url and provider.keys)
    terminal.say(provider.advice or f"La clé s'obtient ici : {provider.keys}", "dim")
    url = provider.url if is_hosted else _ask(terminal, "Adresse du serveur", provider.url)
    key = _ask(terminal, "Clé (elle ne s'affiche pas)", secret=True) if provider.keys else ""
    if not url or (is_hosted and not key):
        raise RapportError(f"Il faut une {'clé' if url else 'adresse'} : relancez « rapport setup ».")
    values = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": key, "LLM_FILE": ""}
    model = _model(provider, parse_settings(values), invocation)
    context = str(min(model.window or provider.context, LARGEST_USEFUL_WINDOW))
    values["LLM_MODEL"] = model.name
    values["LLM_CONTEXT"] = context if is_hosted else _ask(terminal, "Fenêtre du modèle, en jetons", context)
    return values | (LAPTOP_DEFAULTS if provider.advice else dict.fromkeys(LAPTOP_DEFAULTS, ""))


def _embedded(invocation: Invocation) -> dict[str, str]:
    invocation.terminal.say(WHAT_IT_DOES)
    if typed := _ask(invocation.terminal, "Votre propre fichier GGUF (Entrée pour en télécharger un)").strip("\"'"):
        require_gguf(file := typed_path(typed).absolute())
        require_engine(invocation)
        return embedded_settings(file)
    if not (fetched := fetched_model(invocation)):
        raise RapportError(GIVEN_UP)
    return embedded_settings(fetched)


def _drives_tools(client: ChatClient) -> bool:
    """Try a call, its result and the answer: some providers fail only at the second request."""
    exchange: list[AnyMessage] = [HumanMessage(prompt("replies/trial"))]
    try:
        reply = client.complete(exchange, [list_files.definition])
    except NoTools:
        reply = client.complete(exchange)
    if results := [result_of(call, prompt("replies/trial_result"), Outcome.DONE) for call in reply.tool_calls]:
        client.complete([*exchange, reply, *results], [list_files.definition])
    return bool(results)


def _tried(settings: Settings, invocation: Invocation) -> bool:
    """Return whether the model drives tools."""
    Dialects(invocation.workspace).forget()
    client = _client(settings, invocation)
    try:
        if settings.file:
            client.complete([HumanMessage(prompt("replies/greeting"))], options={"max_tokens": 20})
            return False
        client.learn(drives_tools=None if (drives_tools := _drives_tools(client)) else False)
        return drives_tools
    except (UnusableReply, ContextOverflow):
        raise RapportError(f"Ce modèle ne répond rien d'utilisable : choisissez-en un autre. {UNCHANGED}.") from None
    except ModelError as error:
        raise RapportError(f"{error.cause} : {error.advice}. {UNCHANGED}.") from None
    finally:
        PaidReplies(invocation.workspace).forget()


def _tell_cost(invocation: Invocation) -> None:
    terminal = invocation.terminal
    if size := sum(len(entry.text) for entry in invocation.notes().journal.entries) // CHARACTERS_PER_TOKEN:
        total = round(FIXED_TOKENS + TOKENS_PER_NOTE_TOKEN * size, -4)
        counts = (
            f"Vos notes font environ {round(size, -2) or size:_} jetons ; un rapport complet en lira environ {total:_}"
        )
        terminal.say(f"{counts.replace('_', ' ')}, en 35 appels.")
    else:
        terminal.say(f"Placez vos notes dans {invocation.workspace.notes} : comptez 140 000 jetons pour 25 semaines.")
    terminal.say(
        "Si votre offre permet peu d'appels par jour, mettez LLM_MODE=guided dans .env : il en faut une douzaine.",
        "dim",
    )


def run(invocation: Invocation) -> int:
    terminal, path = invocation.terminal, invocation.workspace.root / ".env"
    if invocation.settings.offline:
        raise RapportError("« rapport setup » essaie le modèle : relancez-le sans --offline.")
    terminal.rule("Quel modèle doit rédiger ?")
    provider = _provider(terminal)
    values = {"LLM_MODE": "", "LLM_SIZE": ""} | (_served(provider, invocation) if provider else _embedded(invocation))
    settings = parse_settings(values)
    terminal.say("Essai du modèle, sans aucune de vos notes…")
    with invocation.workspace.locked():
        drives_tools = _tried(settings, invocation)
    write_settings(path, values)
    terminal.say(f"Le modèle répond. Réglages écrits dans {path}.", "green")
    if overriding := [name for name, value in values.items() if os.environ.get(name, value) != value]:
        terminal.notice(
            f"Votre environnement définit déjà {', '.join(overriding)}, qui l'emporte sur .env : retirez "
            "cette définition."
        )
    if drives_tools:
        _tell_cost(invocation)
    elif provider:
        terminal.say("Il n'appelle pas les outils : la rédaction sera guidée, le programme choisissant chaque étape.")
    return 0
