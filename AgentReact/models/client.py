"""One call to the model: masked, paced, retried within a bound, counted, and never paid for twice."""

import json
import threading
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from time import sleep
from typing import TYPE_CHECKING, Any, TypeVar, cast

import json_repair
from langchain_core.callbacks import CallbackManager
from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.outputs import ChatGeneration, LLMResult
from langchain_core.runnables import ensure_config
from pydantic import TypeAdapter, ValidationError
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from AgentReact.models.dialect import Dialect, Dialects
from AgentReact.models.failures import (
    ContextOverflow,
    NoTools,
    RateLimited,
    Refusal,
    RejectedCall,
    Transient,
    UnusableReply,
    interpret,
)
from AgentReact.models.messages import calls_of, is_cut, portable
from AgentReact.models.pacing import Pace
from AgentReact.models.protocols import APIS, fields_in
from AgentReact.models.providers import default_model
from AgentReact.models.replies import RawReply, tidy
from AgentReact.models.usage import PaidReplies, Spending
from AgentReact.models.window import CHARACTERS_PER_TOKEN, Schemas, Window, estimate_tokens
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.settings import Settings
from RAG.privacy.masking import Masker, in_strings
from RAG.workspace.files import digest
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

if TYPE_CHECKING:
    from AgentReact.models.server import Server

FIRST_WAIT, LONGEST_GUESSED_WAIT = 1, 60  # seconds; the wait doubles, unless the server asks for more
ATTEMPTS, ATTEMPTS_WHEN_LIMITED = 4, 8  # The latter's waits add up to two minutes.
SHORTEST_SHOWN_WAIT = 3
MALFORMED = (400, 404, 422)
Options = dict[str, Any]  # fields that a server may refuse, and then goes without
Shape = TypeVar("Shape")


def _failure(retry: RetryCallState) -> Transient:
    return cast(Transient, retry.outcome and retry.outcome.exception())


def _wait(retry: RetryCallState) -> float:
    return max(min(FIRST_WAIT * 2 ** (retry.attempt_number - 1), LONGEST_GUESSED_WAIT), _failure(retry).wait)


def _is_last(retry: RetryCallState) -> bool:
    return retry.attempt_number >= (ATTEMPTS_WHEN_LIMITED if isinstance(_failure(retry), RateLimited) else ATTEMPTS)


class ChatClient:
    """Nothing reaches a model, or comes back from one, but through `masker()`."""

    def __init__(
        self, settings: Settings, workspace: Workspace, progress: Progress, masker: Callable[[], Masker]
    ) -> None:
        self._given, self._progress, self._masker = settings, progress, masker
        self.window, self.spending, self._paid = Window(settings.context), Spending(workspace), PaidReplies(workspace)
        self._dialects, self._learning, self._pace = Dialects(workspace), threading.Lock(), Pace()
        self._origin = digest(f"{settings.file or settings.base_url} {settings.model}")
        # Naming the model is not worth a request: one that the server chooses is named once it is known.
        self.name = settings.file.stem if settings.file else settings.model or f"un modèle servi par {settings.host}"

    @cached_property
    def _server(self) -> "Server":
        from AgentReact.models.embedded.engine import started
        from AgentReact.models.server import Server

        return Server(started(self._given, self._progress) if self._given.file else self._given)

    @cached_property
    def _settings(self) -> Settings:
        if self._given.model or self._given.file:
            return self._given
        model = self.name = default_model(self.listed_models(), self._given)
        self._progress.notice(f"LLM_MODEL est vide : je prends « {model} », que {self._given.host} propose.", "dim")
        return self._given.model_copy(update={"model": model})

    @property
    def dialect(self) -> Dialect:
        return self._dialects.of(self._origin)

    def learn(self, **facts: Any) -> None:
        with self._learning:
            self._dialects.remember(self._origin, replace(self.dialect, **facts))

    def listed_models(self) -> list[dict[str, Any]]:
        try:
            return self._server.models()
        except Refusal as refusal:
            raise interpret(refusal, self._given, self._masker()(str(refusal))) from None

    def ask(self, instructions: str, text: str, **values: object) -> str:
        """Put one question, with none of the conversation. `instructions` names a prompt."""
        rules = prompt(instructions, **values)
        reply = self.complete([SystemMessage(rules), HumanMessage(as_data(text))], attempts=1)
        if not reply.text or is_cut(reply):
            raise UnusableReply
        return reply.text

    def ask_for(self, shape: type[Shape], instructions: str, text: str, **values: object) -> Shape | None:
        """Ask for JSON. Return None if the reply cannot be used."""
        try:
            return TypeAdapter(shape).validate_python(json_repair.loads(self.ask(instructions, text, **values)))
        except (UnusableReply, ContextOverflow, ValidationError):
            return None

    def complete(
        self,
        messages: list[AnyMessage],
        tools: Schemas = (),
        live: int = 0,
        attempts: int = 3,
        options: Options | None = None,
    ) -> AIMessage:
        """`live` is how many characters of the reply may be shown as they come."""
        try:
            return self._usable(messages, tools, live, attempts, options or {})
        except ContextOverflow as overflow:
            overflow.has_shrunk = self.window.shrink_below(estimate_tokens(messages, tools), overflow.window)
            raise

    def _usable(
        self, messages: list[AnyMessage], tools: Schemas, live: int, attempts: int, options: Options
    ) -> AIMessage:
        mask = self._masker()
        live = 0 if mask.people else live  # Their names are put back once the reply is whole.
        sent = portable(messages, mask, self._origin)
        calls = [call for message in sent for call in calls_of(message)]
        key = digest(json.dumps([[message.text for message in sent], calls]))
        if kept := self._paid.kept(key):
            return AIMessage(**kept)
        for _ in range(attempts):
            try:
                raw = self._retried(sent, tools, live, options)
            except RejectedCall as fault:
                self._progress.notice("Le serveur a rejeté un appel mal formé : le modèle en est averti.", "dim")
                told = f"{sent[-1].text}\n\n{prompt('replies/rejected', fault=fault)}"
                sent = [*sent[:-1], sent[-1].model_copy(update={"content": told})]
                continue
            counted, estimated = raw.read, estimate_tokens(sent, tools)
            raw.read = raw.read or estimated
            raw.written = raw.written or len(raw.text + str(raw.calls)) // CHARACTERS_PER_TOKEN
            hides_tools = bool(tools) and not raw.calls and self.window.counts_only(counted, sent, estimated)
            real_window = 0 if hides_tools else self.window.cut_at(counted, estimated)
            names, used_ids = [tool["function"]["name"] for tool in tools], {call["id"] or "" for call in calls}
            if not (hides_tools or real_window) and (reply := tidy(raw, names, used_ids, self._origin)):
                # What the provider attached is its own, and a signature looks like a secret.
                kept = mask.everywhere(
                    in_strings(mask.people.restored, reply.model_dump(exclude={"additional_kwargs"}))
                )
                kept |= {"id": uuid.uuid4().hex, "additional_kwargs": reply.additional_kwargs}
                self._paid.keep(key, kept)
            self.spending.record(raw.read, raw.written)
            if hides_tools or real_window:
                raise NoTools if hides_tools else ContextOverflow(real_window)
            if kept:
                return AIMessage(**kept)
        raise UnusableReply

    def _pause(self, reason: str, seconds: float) -> None:
        with self._progress.countdown(reason, seconds):
            sleep(seconds)

    def _retried(self, sent: list[AnyMessage], tools: Schemas, live: int, options: Options) -> RawReply:
        retrying = Retrying(
            retry=retry_if_exception_type(Transient),
            stop=_is_last,
            wait=_wait,
            before_sleep=lambda retry: self._pause(f"{_failure(retry).cause} : nouvel essai", _wait(retry)),
            sleep=lambda _: None,
            reraise=True,
        )
        return retrying(self._adapted, sent, tools, live, options)

    def _adapted(self, sent: list[AnyMessage], tools: Schemas, live: int, options: Options) -> RawReply:
        """Change the request for as long as a refusal says how. Only what worked is remembered."""
        dialect = self.dialect
        while True:
            body = {"model": self._settings.model, **APIS[dialect.api].body(sent, tools, dialect, options)}
            try:
                raw = self._traced(sent, body, dialect, live)
            except Refusal as refusal:
                failure = interpret(refusal, self._settings, self._masker()(str(refusal)))
                may_teach = refusal.status in MALFORMED and not isinstance(failure, ContextOverflow | RejectedCall)
                if may_teach and (taught := dialect.taught_by(refusal, fields_in(body))):
                    dialect = taught
                    continue
                if isinstance(failure, RateLimited):
                    self._pace.slow_down()
                raise failure from None
            self.learn(api=dialect.api, added=dialect.added, dropped=dialect.dropped, required=dialect.required)
            return raw

    def _traced(self, sent: list[AnyMessage], body: Options, dialect: Dialect, live: int) -> RawReply:
        if (wait := self._pace.reserve(estimate_tokens(sent, body.get("tools", ())))) >= SHORTEST_SHOWN_WAIT:
            self._pause(f"{self._given.host} limite le débit : prochain appel", wait)
        elif wait:
            sleep(wait)
        tracers = CallbackManager.configure(ensure_config().get("callbacks"))
        asked = {name: body[name] for name in ("model", "tools") if name in body}
        (span,) = tracers.on_chat_model_start({}, [list[BaseMessage](sent)], name="model", invocation_params=asked)
        try:
            with self._progress.waiting():
                raw = self._streamed(body, dialect, live)
        except BaseException as error:
            span.on_llm_error(error)
            raise
        span.on_llm_end(LLMResult(generations=[[ChatGeneration(message=raw.as_received())]]))
        return raw

    def _streamed(self, body: Options, dialect: Dialect, live: int) -> RawReply:
        api, raw, shown = APIS[dialect.api], RawReply(), 0
        for event in self._server.events(api.path, body, self._pace.heed):
            api.read(event, raw)
            if shown < live and len(showable := raw.showable[:live]) > shown:
                self._progress.stream(showable[shown:])
                shown = len(showable)
        if not raw.finish:
            raise self._server.cut
        return raw
