"""The connection to a model's server. Importing it costs over a second, so that is done at the first call."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from time import monotonic
from typing import Any

import httpx2
import openai
from langchain.messages import AIMessageChunk, AnyMessage
from langchain_openai.chat_models.base import OpenAIResponsesServerError
from pydantic import SecretStr

from AgentReact.models.chat_model import Json, ProviderChat
from AgentReact.models.dialect import Dialect
from AgentReact.models.failures import Refusal, Transient
from AgentReact.models.window import Schemas
from AgentReact.settings import OPENAI_URL, Settings

NO_KEY = "none"  # Local servers want none, and the client insists on one.
LISTING = {"timeout": 20, "headers": {"anthropic-version": "2023-06-01"}}  # Other providers ignore that header.
HeaderReader = Callable[[Mapping[str, str]], None]


def _status_in(body: Any) -> int:
    """Return the status that an error carries in its body. Inside a stream, the response's own is 200."""
    codes = [str(body.get(name)) for name in ("status_code", "code")] if isinstance(body, dict) else []
    return next((int(code) for code in codes if code.isdecimal() and 400 <= int(code) < 600), 500)


def _as_a_stream(response: httpx2.Response) -> httpx2.Response:
    """Turn a reply that came whole into a stream of one event, and an answer that is no reply into an error."""
    response.read()
    try:
        body = dict(response.json())
    except (ValueError, TypeError):
        body = {}
    if "choices" not in body and not isinstance(body.get("error"), dict):
        return httpx2.Response(404, content=response.content, request=response.request)
    for choice in body.get("choices") or []:
        choice["delta"] = choice.pop("message", {})
    return httpx2.Response(200, content=f"data: {json.dumps(body)}\n\n", request=response.request)


class _HttpClient(openai.DefaultHttpxClient):
    """An HTTP client that copes with servers that answer whole when asked for a stream."""

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        response = super().send(request, **options)
        is_whole = "event-stream" not in response.headers.get("content-type", "event-stream")
        return _as_a_stream(response) if request.method == "POST" and response.is_success and is_whole else response


class Server:
    """A model's server. Every failure is raised as a `Refusal`, or as a `Transient` when the server said nothing."""

    def __init__(self, settings: Settings, read_headers: HeaderReader) -> None:
        self._host, self._timeout = settings.host, settings.timeout
        self._advice = "vérifiez la connexion, que le serveur tourne, et OPENAI_BASE_URL"
        if settings.file:
            self._host = "le moteur intégré"
            self._advice = "il manque peut-être de mémoire, fermez d'autres programmes"
        self._chat = ProviderChat(
            api_key=SecretStr(settings.api_key or NO_KEY),
            base_url=settings.base_url or OPENAI_URL,
            openai_proxy=None,
            timeout=settings.timeout,
            max_retries=0,  # `ChatClient` retries, and shows each wait.
            http_client=_HttpClient(
                trust_env=not settings.is_local,  # A proxy would take the notes off the machine.
                event_hooks={"response": [lambda response: read_headers(response.headers)]},
            ),
        )

    @property
    def cut(self) -> Transient:
        """The failure to raise when a reply stops before its end."""
        return Transient(f"{self._host} a coupé sa réponse", self._advice)

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            raise Refusal(error.status_code, error.body or "", error.response.headers) from None
        except (openai.APITimeoutError, httpx2.TimeoutException, TimeoutError):
            cause = f"{self._host} n'a pas répondu en {self._timeout:g} s"
            raise Transient(cause, "augmentez LLM_TIMEOUT dans .env") from None
        except (openai.APIConnectionError, httpx2.HTTPError, json.JSONDecodeError) as error:
            if any(isinstance(cause, httpx2.ConnectError) for cause in _causes(error)):
                raise Transient(f"{self._host} est injoignable", self._advice) from None
            raise self.cut from None
        except openai.APIError as error:
            raise Refusal(_status_in(error.body), error.body or error.message) from None
        except (OpenAIResponsesServerError, ValueError) as error:  # LangChain's, for a failure in the Responses API
            raise Refusal(429 if "rate_limit" in str(error) else 500, str(error)) from None

    def models(self) -> list[Json]:
        with self._translated_errors():
            response = self._chat.root_client.get("/models", cast_to=httpx2.Response, options=LISTING)
        try:
            return list(response.json()["data"] or [])
        except (ValueError, KeyError, TypeError):
            raise Refusal(404, response.text) from None

    def stream(
        self, model: str, messages: list[AnyMessage], tools: Schemas, dialect: Dialect, fields: Json
    ) -> Iterator[AIMessageChunk]:
        """Yield the pieces of one reply. `fields` are added to the request as they are."""
        chat = self._chat.model_copy(
            update={
                "model_name": model,
                "dialect": dialect,
                "use_responses_api": dialect.api == "responses",
                "stream_usage": "stream_options" not in dialect.dropped,
                "extra_body": fields or None,
            }
        )
        offered: Json = {"tools": tools} if tools else {}
        deadline = monotonic() + self._timeout
        with self._translated_errors():
            for chunk in chat.stream(messages, {"run_name": "model"}, **offered):
                if monotonic() > deadline:  # The client's own time-out is for each read.
                    raise TimeoutError
                yield chunk


def _causes(error: BaseException) -> Iterator[BaseException]:
    while cause := error.__cause__:
        yield cause
        error = cause
