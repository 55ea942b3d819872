"""Trying a model that the student is setting up, with none of their notes."""

from langchain.messages import AnyMessage, HumanMessage

from AgentReact.models.client import ChatClient
from AgentReact.models.dialect import Dialects
from AgentReact.models.failures import ContextOverflow, ModelError, NoTools, UnusableReply
from AgentReact.models.messages import Outcome, result_of
from AgentReact.models.providers import Listed, Provider, ranked
from AgentReact.models.usage import PaidReplies
from AgentReact.prompts.templates import prompt
from AgentReact.session.session import Session
from AgentReact.settings import UNCHANGED, Settings
from AgentReact.tools.reading import list_files
from RAG.privacy.masking import Masker
from RAG.workspace.errors import RapportError


def _client(session: Session, settings: Settings) -> ChatClient:
    return ChatClient(settings, session.workspace, session.progress, lambda: Masker(own_keys=settings.keys))


def listed_models(session: Session, provider: Provider, settings: Settings) -> list[Listed]:
    try:
        return ranked(_client(session, settings).listed_models(), provider)
    except ModelError as error:
        session.notice(f"La liste des modèles est indisponible. {error.cause} : {error.advice}.")
        return []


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


def try_out(session: Session, settings: Settings) -> bool | None:
    """Send the model a request with no notes. Return whether it drives tools, or None for a file, which is slow."""
    Dialects(session.workspace).forget()
    client = _client(session, settings)
    try:
        if settings.file:
            client.greet()
            return None
        drives_tools = _drives_tools(client)
        client.learn(drives_tools=None if drives_tools else False)
        return drives_tools
    except (UnusableReply, ContextOverflow):
        raise RapportError(f"Ce modèle ne répond rien d'utilisable : choisissez-en un autre. {UNCHANGED}.") from None
    except ModelError as error:
        raise RapportError(f"{error.cause} : {error.advice}. {UNCHANGED}.") from None
    finally:
        PaidReplies(session.workspace).forget()
