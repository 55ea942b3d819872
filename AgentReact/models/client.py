"""One call to the model: masked, portable, retried within a bound, counted, and never paid for twice."""

import json
import threading
import uuid
from collections.abc import Callable
from time import monotonic, sleep
from typing import Any, cast

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from AgentReact.models.failures import ModelError, Transient, UnusableReply, interpret
from AgentReact.models.messages import calls_of, is_cut
from AgentReact.models.replies import RawReply, tidy
from AgentReact.models.usage import PaidReplies, Spending
from AgentReact.models.window import CHARACTERS_PER_TOKEN, Schemas, Window, estimate_tokens
from AgentReact.prompts import as_data, prompt
from AgentReact.settings import Settings
from RAG.privacy.masking import Masker
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

DEFAULT_MODEL = "gpt-4.1-mini"
ATTEMPTS, FIRST_WAIT, LONGEST_WAIT = 4, 1, 90  # The wait, in seconds, doubles unless the server asks for more.


def portable(messages: list[AnyMessage], mask: Masker) -> list[AnyMessage]:
    """Arrange them as the strictest providers want: roles alternate, and no user message follows a tool's."""
    sent: list[AnyMessage] = []
    for message in messages:
        text, previous = mask(message.text), sent[-1] if sent else None
        if isinstance(message, AIMessage):
            calls = [call | {"args": mask.everywhere(call["args"])} for call in message.tool_calls]
            sent.append(AIMessage(text, tool_calls=calls))
        elif isinstance(message, ToolMessage):
            sent.append(ToolMessage(text, tool_call_id=message.tool_call_id))
        elif isinstance(message, HumanMessage) and isinstance(previous, HumanMessage):
            sent[-1] = HumanMessage(f"{previous.text}\n{text}")
        else:
            bridge = [AIMessage(prompt("replies/bridge"))] if isinstance(previous, ToolMessage) else []
            sent += [*bridge, message.model_copy(update={"content": text, "name": None})]
    return sent


def _wait(retry: RetryCallState) -> float:
    return max(FIRST_WAIT * 2 ** (retry.attempt_number - 1), _failure(retry).wait)


def _failure(retry: RetryCallState) -> Transient:
    return cast(Transient, retry.outcome and retry.outcome.exception())


class ChatClient:
    """Nothing reaches a model, or comes back from one, but through `masker()`."""

    def __init__(
        self, settings: Settings, workspace: Workspace, progress: Progress, masker: Callable[[], Masker]
    ) -> None:
        self._settings, self._progress, self._masker = settings, progress, masker
        self.window, self.spending, self._paid = Window(settings.context), Spending(workspace), PaidReplies(workspace)
        self._chat: Any = None
        self._connecting = threading.Lock()
        self._asks_for_usage = True
        self._warned_of_cut = False

    @property
    def name(self) -> str:
        return self._settings.model or f"un modèle servi par {self._settings.host}"

    def _connected(self) -> Any:
        from AgentReact.models.server import connect, list_models

        with self._connecting:
            if not self._chat:
                settings = self._settings
                served = [] if settings.model or not settings.base_url else list_models(settings)
                if len(served) > 1:
                    raise ModelError(
                        "Ce serveur a plusieurs modèles", f"mettez dans LLM_MODEL l'un de {', '.join(served[:5])}"
                    )
                self._settings = settings.model_copy(
                    update={"model": settings.model or next(iter(served), DEFAULT_MODEL)}
                )
                self._chat = connect(settings, self._settings.model)
        return self._chat

    def ask(self, instructions: str, text: str, **values: object) -> str:
        """Put one question, with none of the conversation. `instructions` names a prompt."""
        rules = prompt(instructions, anti_injection=prompt("anti_injection"), **values)
        reply = self.complete([SystemMessage(rules), HumanMessage(as_data(text))], attempts=1)
        if not reply.text or is_cut(reply):
            raise UnusableReply
        return reply.text

    def complete(
        self, messages: list[AnyMessage], tools: Schemas = (), live: bool = False, attempts: int = 3
    ) -> AIMessage:
        mask = self._masker()
        sent = portable(messages, mask)
        calls = [call for message in sent for call in calls_of(message)]
        key = digest(json.dumps([[message.text for message in sent], calls]))
        if kept := self._paid.kept(key):
            return AIMessage(**kept)
        retrying = Retrying(
            sleep=sleep,
            retry=retry_if_exception(lambda error: isinstance(error, Transient) and error.wait <= LONGEST_WAIT),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_wait,
            before_sleep=lambda one: self._progress.notice(
                f"{_failure(one).cause} : nouvel essai dans {_wait(one):.0f} s…"
            ),
            reraise=True,
        )
        for _ in range(attempts):
            raw = retrying(self._attempt, sent, tools, live)
            estimated = estimate_tokens(sent, tools)
            self._compare(raw.read, estimated, estimate_tokens(sent))
            raw.read = raw.read or estimated
            raw.written = raw.written or len(raw.text + str(raw.calls)) // CHARACTERS_PER_TOKEN
            if reply := tidy(raw, [tool["function"]["name"] for tool in tools], {call["id"] or "" for call in calls}):
                kept = mask.everywhere(reply.model_dump()) | {"id": uuid.uuid4().hex}
                self._paid.keep(key, kept)
            self.spending.record(raw.read, raw.written)
            if kept:
                return AIMessage(**kept)
        raise UnusableReply

    def _attempt(self, sent: list[AnyMessage], tools: Schemas, live: bool) -> RawReply:
        try:
            return self._stream(sent, tools, live)
        except RapportError:
            raise
        except Exception as error:  # openai, its HTTP library and LangChain each raise their own.
            detail = self._masker()(str(error))
            if not (self._asks_for_usage and "stream_options" in detail):
                raise interpret(error, self._settings, detail) from None
        self._asks_for_usage = False
        return self._attempt(sent, tools, live)

    def _stream(self, sent: list[AnyMessage], tools: Schemas, live: bool) -> RawReply:
        chat, raw, shown = self._connected(), RawReply(), 0
        deadline = monotonic() + self._settings.timeout
        for chunk in chat.stream(sent, stream_usage=self._asks_for_usage, **({"tools": tools} if tools else {})):
            raw.add(chunk)
            if live and chunk.text and len(showable := raw.showable) > shown:
                self._progress.stream(showable[shown:])
                shown = len(showable)
            if monotonic() > deadline and not raw.finish:  # The client's own time-out is for each read.
                raise TimeoutError
        if not raw.finish:
            raise ConnectionError
        return raw

    def _compare(self, reported: int, estimated: int, without_tools: int) -> None:
        """Correct our estimate by the server's count, and notice a server that reads only part of the request."""
        if not reported or estimated < 1000:
            return
        self.window.scale = min(2, max(1, reported / estimated))
        at_a_usual_window = any(0 <= 2**power - reported < 16 for power in range(11, 18))
        if reported < estimated * (0.7 if at_a_usual_window else 0.45) and not self._warned_of_cut:
            self._warned_of_cut = True
            drops_tools = not at_a_usual_window and reported > 0.7 * without_tools
            self._progress.notice(
                "Attention : le serveur ne montre pas les outils à ce modèle, qui ne pourra rien écrire. "
                "Changez LLM_MODEL."
                if drops_tools
                else f"Attention : le serveur n'a lu que {reported} jetons sur environ {estimated}, il tronque "
                "les requêtes. "
                "Agrandissez sa fenêtre (Ollama : OLLAMA_CONTEXT_LENGTH=16384 ; llama.cpp : -c 16384) "
                "et donnez la même valeur à LLM_CONTEXT dans .env."
            )
