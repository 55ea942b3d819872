"""One call to the model: masked, portable, retried within a bound, counted, and never paid for twice."""

import json
import threading
from collections.abc import Callable
from dataclasses import replace
from time import monotonic, sleep
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from AgentReact.agent.briefing import CHARACTERS_PER_TOKEN, estimate_tokens
from AgentReact.models.failures import RESUME, Transient, interpret
from AgentReact.models.replies import RawReply, tidy
from AgentReact.models.usage import Ledger
from AgentReact.prompts import prompt
from AgentReact.settings import Settings
from AgentReact.writers.base import Listener, UnusableReply
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest

DEFAULT_MODEL = "gpt-4.1-mini"
WAITS = [1, 2, 4]  # seconds, or more if the server says so
LONGEST_WAIT = 90
Tools = list[dict[str, Any]]


def portable(messages: list[AnyMessage], mask: Callable[[Any], Any]) -> list[AnyMessage]:
    """As the strictest providers want them: roles alternate, and no user message follows a tool's."""
    sent: list[AnyMessage] = []
    for message in messages:
        text, previous = mask(message.text), sent[-1] if sent else None
        if isinstance(message, AIMessage):
            calls = [call | {"args": mask(call["args"])} for call in message.tool_calls]
            sent.append(AIMessage(text, tool_calls=calls))
        elif isinstance(message, ToolMessage):
            sent.append(ToolMessage(text, tool_call_id=message.tool_call_id))
        elif isinstance(message, HumanMessage) and isinstance(previous, HumanMessage):
            sent[-1] = HumanMessage(f"{previous.text}\n{text}")
        else:
            bridge = [AIMessage(prompt("replies/bridge"))] if isinstance(previous, ToolMessage) else []
            sent += [*bridge, message.model_copy(update={"content": text})]
    return sent


class ChatClient:
    def __init__(self, settings: Settings, ledger: Ledger, listener: Listener, mask: Callable[[Any], Any]) -> None:
        self._settings, self._ledger, self._listener, self._mask = settings, ledger, listener, mask
        self._chat: Any = None
        self._connecting = threading.Lock()
        self._asks_for_usage = True
        self._warned_of_cut = False
        self.token_scale = 1.0

    @property
    def model_name(self) -> str:
        return self._settings.model or f"un modèle servi par {self._settings.host}"

    def _connected(self) -> Any:
        from AgentReact.models.server import connect, list_models

        with self._connecting:
            if not self._chat:
                settings = self._settings
                served = [] if settings.model or not settings.base_url else list_models(settings)
                if len(served) > 1:
                    raise RapportError(
                        f"Choisissez un modèle avec LLM_MODEL dans .env, par exemple : {', '.join(served[:5])}."
                    )
                self._settings = replace(settings, model=settings.model or next(iter(served), DEFAULT_MODEL))
                self._chat = connect(settings, self._settings.model)
        return self._chat

    def complete(
        self, messages: list[AnyMessage], tools: Tools | None = None, live: bool = False, attempts: int = 3
    ) -> AIMessage:
        sent, tools = portable(messages, self._mask), tools or []
        calls = [call for message in sent if isinstance(message, AIMessage) for call in message.tool_calls]
        key = digest(json.dumps([[message.text for message in sent], calls]))
        if kept := self._ledger.kept_reply(key):
            return AIMessage(**kept)
        for _ in range(attempts):
            raw = self._with_retries(sent, tools, live)
            estimated = estimate_tokens(sent, tools)
            self._compare(raw.read, estimated, estimate_tokens(sent))
            raw.read = raw.read or estimated
            raw.written = raw.written or len(raw.text + str(raw.calls)) // CHARACTERS_PER_TOKEN
            reply = tidy(raw, [tool["function"]["name"] for tool in tools], {call["id"] or "" for call in calls})
            if reply:
                kept = self._mask(reply.model_dump(include={"content", "tool_calls", "response_metadata"}))
                self._ledger.keep_reply(key, kept)
            self._ledger.record(raw.read, raw.written)
            if reply:
                return AIMessage(**kept)
        raise UnusableReply

    def _with_retries(self, sent: list[AnyMessage], tools: Tools, live: bool) -> RawReply:
        waits = list(WAITS)
        while True:
            try:
                return self._stream(sent, tools, live)
            except RapportError:
                raise
            except Exception as error:  # openai, its HTTP library and LangChain each raise their own.
                detail = self._mask(str(error))
                if self._asks_for_usage and "stream_options" in detail:
                    self._asks_for_usage = False
                    continue
                failure = interpret(error, self._settings, detail)
            if not isinstance(failure, Transient):
                raise failure
            if not waits or (failure.wait or 0) > LONGEST_WAIT:
                raise RapportError(f"{failure} : {failure.advice}, {RESUME}")
            wait = max(waits.pop(0), failure.wait or 0)
            self._listener.notice(f"{failure} : nouvel essai dans {wait:.0f} s…")
            sleep(wait)

    def _stream(self, sent: list[AnyMessage], tools: Tools, live: bool) -> RawReply:
        chat, raw, shown = self._connected(), RawReply(), 0
        deadline = monotonic() + self._settings.timeout
        for chunk in chat.stream(sent, stream_usage=self._asks_for_usage, **({"tools": tools} if tools else {})):
            raw.add(chunk)
            if live and chunk.text and len(showable := raw.showable) > shown:
                self._listener.stream(showable[shown:])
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
        self.token_scale = min(2, max(1, reported / estimated))
        at_a_usual_window = any(0 <= 2**power - reported < 16 for power in range(11, 18))
        if reported < estimated * (0.7 if at_a_usual_window else 0.45) and not self._warned_of_cut:
            self._warned_of_cut = True
            drops_tools = not at_a_usual_window and reported > 0.7 * without_tools
            self._listener.notice(
                "Attention : le serveur ne montre pas les outils à ce modèle, qui ne pourra rien écrire. "
                "Changez LLM_MODEL."
                if drops_tools
                else f"Attention : le serveur n'a lu que {reported} jetons sur environ {estimated}, il tronque "
                "les requêtes. "
                "Agrandissez sa fenêtre (Ollama : OLLAMA_CONTEXT_LENGTH=16384 ; llama.cpp : -c 16384) "
                "et donnez la même valeur à LLM_CONTEXT dans .env."
            )
