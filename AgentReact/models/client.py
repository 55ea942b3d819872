"""One call to the model: masked, paced, retried within a bound, counted, and never paid for twice."""

import json
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from time import sleep
from typing import TYPE_CHECKING, Any, TypeVar, cast

from langchain.messages import AIMessage, AnyMessage, HumanMessage
from pydantic import ValidationError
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
from AgentReact.models.gathering import BROKEN_OFF, RawReply
from AgentReact.models.jobs import ANY_JOB, Job, Opening, has_shape, parsed_as
from AgentReact.models.messages import attachments_of, calls_of, has_pictures, is_cut, portable, question
from AgentReact.models.ollama import loaded_window
from AgentReact.models.pacing import Pace
from AgentReact.models.pasting.chat import Carrier, PastedChat
from AgentReact.models.providers import default_model
from AgentReact.models.replies import showable, tidy
from AgentReact.models.usage import PaidReplies, Spending
from AgentReact.models.window import CHARACTERS_PER_TOKEN, USUAL_COUNT, Schemas, Window, estimate_tokens
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.uses import Use, record_use
from AgentReact.settings import Settings
from RAG.privacy.masking import Masker, in_strings
from RAG.workspace.files import digest
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

if TYPE_CHECKING:
    from AgentReact.models.server import Server

FIRST_WAIT, LONGEST_GUESSED_WAIT = 1, 60  # seconds; the wait doubles, unless the server asks for more
ATTEMPTS = 4
ATTEMPTS_WHEN_LIMITED = 8  # The waits add up to two minutes.
MOST_SHORTENINGS = 3
GREETING_TOKENS = 20
CHUNKS_A_REPORT = 20  # of a reply, between two reports of its progress
SHORTEST_SHOWN_WAIT = 3  # seconds
MALFORMED = (400, 404, 422)  # the HTTP statuses of a refusal that another dialect may avoid
Shape = TypeVar("Shape")
Material = str | Callable[[], str]  # A function is called again, for a shorter text, once the window has shrunk.


def _failure(retry: RetryCallState) -> Transient:
    return cast(Transient, retry.outcome and retry.outcome.exception())


def _retry_delay(retry: RetryCallState) -> float:
    return max(min(FIRST_WAIT * 2 ** (retry.attempt_number - 1), LONGEST_GUESSED_WAIT), _failure(retry).wait)


def _is_last_attempt(retry: RetryCallState) -> bool:
    return retry.attempt_number >= (ATTEMPTS_WHEN_LIMITED if isinstance(_failure(retry), RateLimited) else ATTEMPTS)


def _refusable_fields(messages: list[AnyMessage], dialect: Dialect, optional: dict[str, Any]) -> set[str]:
    """Name the fields of a request that the protocol does not require, and that a server may refuse."""
    names = {"stream_options", *optional, *dialect.stand_ins("message"), *dialect.stand_ins("call")}
    for attached in map(attachments_of, messages):
        names.update(attached.message, *attached.calls.values())
    return names


DECLARED_USES: dict[str, Use] = {
    "interview/alone": "questions",
    "judge": "checking",
    "examiner": "reading",
    "feedback": "reading",
}  # by prompt


class ChatClient:
    """The gate to the model: nothing reaches it, or comes back from it, without being masked here."""

    def __init__(
        self,
        settings: Settings,
        workspace: Workspace,
        progress: Progress,
        masker: Callable[[], Masker],
        carrier: Carrier | None = None,
    ) -> None:
        self._given = settings
        self.progress = progress
        self._masker = masker
        self._workspace, self._dialects = workspace, Dialects(workspace)
        self._dialect_lock = threading.Lock()
        self._pace = Pace()
        self._origin = digest(f"{settings.file or settings.base_url} {settings.model}")
        self._paid = PaidReplies(workspace)
        self._chat = (
            PastedChat(record_path=workspace.data / "echange.json", carrier=carrier)
            if settings.pastes and carrier
            else None
        )
        self.opening: Opening | None = None  # the agent's, while it is the writer
        self.spending = Spending(workspace)
        self.window = Window(min(settings.context, self.dialect.request_limit or settings.context))
        # Naming the model is not worth a request: one that the server chooses is named once it is known.
        self.name = settings.file.stem if settings.file else settings.model or f"un modèle servi par {settings.host}"
        if self._chat:
            self.name = "assistant conversationnel"

    @property
    def is_by_hand(self) -> bool:
        """Whether the student carries each request to their own chat, so that every call costs them some trouble."""
        return self._chat is not None

    @cached_property
    def _server(self) -> "Server":
        from AgentReact.models.embedded.engine import start_engine
        from AgentReact.models.server import Server

        settings = start_engine(self._given, self.progress) if self._given.file else self._given
        return Server(settings, self._pace.heed)

    @cached_property
    def _settings(self) -> Settings:
        """Return the settings with a model's name, chosen from the server's list if the student gave none."""
        if self._given.model or self._given.file:
            return self._given
        model = self.name = default_model(self.listed_models(), self._given)
        self.progress.notice(f"LLM_MODEL est vide : je prends « {model} », que {self._given.host} propose.", "dim")
        return self._given.model_copy(update={"model": model})

    @cached_property
    def _loaded_window(self) -> int:
        """Return the window that Ollama reports. It is read after a first reply, since the model is loaded then."""
        return 0 if self._chat else loaded_window(self._settings)

    @property
    def dialect(self) -> Dialect:
        return self._dialects.of(self._origin)

    def learn(self, **facts: Any) -> None:
        """Store these fields of the model's dialect, for later requests and runs."""
        with self._dialect_lock:
            self._dialects.remember(self._origin, replace(self.dialect, **facts))

    def listed_models(self) -> list[dict[str, Any]]:
        try:
            return self._server.models()
        except Refusal as refusal:
            raise interpret(refusal, self._given, self._masker()(str(refusal))) from None

    def ask(
        self, instructions: str, material: Material, sources: Material = "", job: Job = ANY_JOB, **values: object
    ) -> str:
        """Put one question, with none of the conversation. `instructions` names a prompt.

        `sources`, if they are given, open the request. If no whole answer can be had, tell the student why, and
        raise `UnusableReply` or `ContextOverflow`.
        """
        task = prompt(instructions, **values)
        if instructions in DECLARED_USES:
            record_use(self._workspace, DECLARED_USES[instructions], self.name)
        shortenings = 0
        while True:
            text, start = (given() if callable(given) else given for given in (material, sources))
            had_a_cap = self.dialect.needs_a_cap
            try:
                reply = self._answer(task, as_data(text) if text or not start else "", start, job)
            except ContextOverflow as overflow:
                self.progress.notice(f"La requête dépasse ce que le modèle accepte ({self.window.tokens} jetons).")
                shortenings += 1
                if (
                    (callable(material) or callable(sources))
                    and overflow.has_shrunk
                    and shortenings <= MOST_SHORTENINGS
                ):
                    continue
                raise
            except UnusableReply:
                self.progress.notice(
                    "Je me passe de cette réponse." if self._chat else "Le modèle a renvoyé une réponse vide."
                )
                raise
            if not is_cut(reply):
                return reply.text
            # A cut reply is asked for again only if it has just shown that requests need a cap.
            if had_a_cap or not self.dialect.needs_a_cap:
                raise UnusableReply

    def _answer(self, task: str, data: str, sources: str, job: Job) -> AIMessage:
        """Ask behind the agent's opening, so that the sources are paid for once, unless its tools get in the way."""
        if sources and (opening := self.opening):
            with suppress(NoTools):
                reply = self.complete(question(task, data, sources, opening.rules), opening.tools, attempts=1)
                if not reply.tool_calls:
                    return reply
            self.opening = None
        return self.complete(question(task, data, sources), attempts=1, job=job)

    def ask_for(
        self,
        shape: type[Shape],
        instructions: str,
        material: Material,
        sources: Material = "",
        job: Job = ANY_JOB,
        **values: object,
    ) -> Shape | None:
        """Ask for JSON of this shape. If the reply cannot be used, tell the student and return None."""
        try:
            reply = self.ask(instructions, material, sources, replace(job, fits=partial(has_shape, shape)), **values)
            return parsed_as(shape, reply)
        except ValidationError:
            self.progress.notice("La réponse du modèle n'a pas la forme demandée : je m'en passe.")
        except (UnusableReply, ContextOverflow):
            pass
        return None

    def greet(self) -> None:
        """Send the smallest request, to learn whether the model answers at all."""
        self.complete([HumanMessage(prompt("replies/greeting"))], cap=GREETING_TOKENS)

    def complete(
        self,
        messages: list[AnyMessage],
        tools: Schemas = (),
        live: int = 0,
        attempts: int = 3,
        cap: int = 0,
        job: Job = ANY_JOB,
    ) -> AIMessage:
        """Return the model's next message. `live` is how many of its characters may be shown as they come."""
        try:
            reply = self._usable_reply(messages, tools, live, attempts, cap, job)
        except ContextOverflow as overflow:
            overflow.has_shrunk = self.window.shrink_below(estimate_tokens(messages, tools), overflow.window)
            if overflow.is_account_limit:
                self.learn(request_limit=self.window.tokens)
            raise
        if is_cut(reply) and not cap:
            is_filtered = reply.response_metadata["finish_reason"] == "content_filter"
            cause = "son filtre de contenu" if is_filtered else "sa limite de longueur"
            self.progress.notice(f"La réponse du modèle a été coupée par {cause}.")
            if not is_filtered:
                self.learn(needs_a_cap=True)
        return reply

    def _usable_reply(
        self, messages: list[AnyMessage], tools: Schemas, live: int, attempts: int, cap: int, job: Job
    ) -> AIMessage:
        """Return the reply that was already paid for, or else ask until a reply can be used."""
        mask = self._masker()
        if mask.people:
            live = 0  # Their names are put back once the reply is whole.
        sent = portable(messages, mask, self._origin)
        calls = [call for message in sent for call in calls_of(message)]
        key = digest(json.dumps([[message.content for message in sent], calls]))
        if kept := self._paid.kept(key):
            return AIMessage(**kept)
        tool_names = [tool["function"]["name"] for tool in tools]
        used_ids = {call["id"] or "" for call in calls}
        for _ in range(attempts):
            try:
                if self._chat:
                    raw = RawReply(self._chat.invoke(sent, job=job).text, finish="stop")
                else:
                    raw = self._send_with_retries(sent, tools, live, cap)
            except RejectedCall as fault:
                self.progress.notice("Le serveur a rejeté un appel mal formé : le modèle en est averti.", "dim")
                warned = f"{sent[-1].text}\n\n{prompt('replies/rejected', fault=fault)}"
                sent = [*sent[:-1], sent[-1].model_copy(update={"content": warned})]
                continue
            try:
                self._require_all_was_read(raw, sent, tools)
                if reply := tidy(raw, tool_names, used_ids, self._origin):
                    return self._mask_and_store(key, reply, mask)
            finally:
                written = len(raw.text + str(raw.calls)) // CHARACTERS_PER_TOKEN
                self.spending.record(raw.input_tokens or estimate_tokens(sent, tools), raw.output_tokens or written)
        raise UnusableReply

    def _require_all_was_read(self, raw: RawReply, sent: list[AnyMessage], tools: Schemas) -> None:
        """Raise if the server dropped the tools, or a part of the messages, without saying so."""
        if any(map(has_pictures, sent)):  # Providers count a picture as anything from 85 to 2,000 tokens.
            return
        estimate = estimate_tokens(sent, tools)
        if self._loaded_window:
            if estimate * USUAL_COUNT > self._loaded_window:
                raise ContextOverflow(self._loaded_window)
            self.window.tokens = min(self.window.tokens, self._loaded_window)
        if tools and not raw.calls and self.window.ignored_tools(raw.input_tokens, sent, estimate):
            raise NoTools
        if real_window := self.window.detect_truncation(raw.input_tokens, estimate):
            raise ContextOverflow(real_window)

    def _mask_and_store(self, key: str, reply: AIMessage, mask: Masker) -> AIMessage:
        """Mask the reply, give people their names back, and store it until the conversation's next checkpoint."""
        # What the provider attached is its own, and a signature looks like a secret.
        fields = mask.everywhere(in_strings(mask.people.restored, reply.model_dump(exclude={"additional_kwargs"})))
        fields |= {"id": uuid.uuid4().hex, "additional_kwargs": reply.additional_kwargs}
        if reply.tool_calls or not is_cut(reply) or self.dialect.needs_a_cap:  # Any other may be asked for again.
            self._paid.keep(key, fields)
        return AIMessage(**fields)

    def _pause(self, reason: str, seconds: float) -> None:
        with self.progress.countdown(reason, seconds):
            sleep(seconds)

    def _send_with_retries(self, sent: list[AnyMessage], tools: Schemas, live: int, cap: int) -> RawReply:
        retrying = Retrying(
            retry=retry_if_exception_type(Transient),
            stop=_is_last_attempt,
            wait=_retry_delay,
            before_sleep=lambda retry: self._pause(f"{_failure(retry).cause} : nouvel essai", _retry_delay(retry)),
            sleep=lambda _: None,
            reraise=True,
        )
        return retrying(self._send_adapting_dialect, sent, tools, live, cap)

    def _send_adapting_dialect(self, sent: list[AnyMessage], tools: Schemas, live: int, cap: int) -> RawReply:
        """Send the request, and change it for as long as a refusal says how. Only what worked is remembered."""
        dialect = self.dialect
        if dialect.needs_a_cap:
            cap = cap or self.window.room_for_a_reply(estimate_tokens(sent, tools))
        while True:
            optional = dialect.optional_fields(cap)
            self._wait_for_a_turn(estimate_tokens(sent, tools))
            try:
                raw = self._stream_reply(sent, tools, dialect, optional, live)
            except Refusal as refusal:
                failure = interpret(refusal, self._settings, self._masker()(str(refusal)))
                may_adapt = refusal.status in MALFORMED and not isinstance(failure, ContextOverflow | RejectedCall)
                if may_adapt and (adapted := dialect.adapted_to(refusal, _refusable_fields(sent, dialect, optional))):
                    dialect = adapted
                    continue
                if isinstance(failure, RateLimited):
                    self._pace.slow_down()
                raise failure from None
            self.learn(api=dialect.api, added=dialect.added, dropped=dialect.dropped, required=dialect.required)
            return raw

    def _wait_for_a_turn(self, tokens: int) -> None:
        wait = self._pace.reserve(tokens)
        if wait >= SHORTEST_SHOWN_WAIT:
            self._pause(f"{self._given.host} limite le débit : prochain appel", wait)
        elif wait:
            sleep(wait)

    def _stream_reply(
        self, sent: list[AnyMessage], tools: Schemas, dialect: Dialect, optional: dict[str, Any], live: int
    ) -> RawReply:
        raw, shown = RawReply(), 0
        chunks = self._server.stream(self._settings.model, sent, tools, dialect, optional)
        with self.progress.waiting():
            for count, chunk in enumerate(chunks, 1):
                raw.add(chunk)
                if count % CHUNKS_A_REPORT == 0:
                    self.progress.received(raw.words)
                text = showable(raw.text)[:live] if shown < live else ""
                if len(text) > shown:
                    self.progress.stream(text[shown:])
                    shown = len(text)
        if not raw.finish or raw.finish in BROKEN_OFF:
            raise self._server.cut
        return raw
