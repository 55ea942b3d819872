"""The connection to a server. Importing this costs half a second, so it is done at the first call."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from time import monotonic
from typing import Any

import httpx2
import openai

from AgentReact.models.failures import Refusal, Transient
from AgentReact.settings import OPENAI_URL, Settings

NO_KEY = "none"  # Local servers want none, and the client insists on one.
LISTING_SECONDS = 20


def _status_in(body: Any) -> int:
    """An error inside a stream has the stream's status, 200, and may carry its own."""
    codes = [body.get(name) for name in ("status_code", "code")] if isinstance(body, dict) else []
    return next((int(str(code)) for code in codes if str(code).isdecimal() and 400 <= int(str(code)) < 600), 500)


def _whole(response: httpx2.Response, expected: str) -> dict[str, Any]:
    response.read()
    try:
        body = response.json()
    except ValueError:
        body = response.text
    if not isinstance(body, dict) or expected not in body:
        error = body.get("error") if isinstance(body, dict) else None
        raise Refusal(_status_in(error) if isinstance(error, dict) else response.status_code, body)
    return body


class Server:
    """Every failure leaves it as a `Refusal`, or as a `Transient` when the server said nothing."""

    def __init__(self, settings: Settings) -> None:
        self._host, self._timeout = settings.host, settings.timeout
        self._advice = "vérifiez la connexion, que le serveur tourne, et OPENAI_BASE_URL"
        if settings.file:
            self._host, self._advice = "le moteur intégré", "il manque peut-être de mémoire, fermez d'autres programmes"
        self._client = openai.OpenAI(
            api_key=settings.api_key or NO_KEY,
            base_url=settings.base_url or OPENAI_URL,
            timeout=settings.timeout,
            max_retries=0,  # Ours are visible.
            # A proxy would take the notes off the machine.
            http_client=openai.DefaultHttpxClient(trust_env=not settings.is_local),
        )

    @property
    def cut(self) -> Transient:
        return Transient(f"{self._host} a coupé sa réponse", self._advice)

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            raise Refusal(error.status_code, error.body or "", error.response.headers) from None
        except (openai.APITimeoutError, httpx2.TimeoutException, TimeoutError):
            cause = f"{self._host} n'a pas répondu en {self._timeout:g} s"
            raise Transient(cause, "augmentez LLM_TIMEOUT dans .env") from None
        except (openai.APIConnectionError, httpx2.HTTPError, ValueError) as error:
            if not isinstance(error.__cause__, httpx2.ConnectError):
                raise self.cut from None
            raise Transient(f"{self._host} est injoignable", self._advice) from None
        except openai.APIError as error:
            raise Refusal(_status_in(error.body), error.body or error.message) from None

    def models(self) -> list[dict[str, Any]]:
        with self._translated():
            response = self._client.get("/models", cast_to=httpx2.Response, options={"timeout": LISTING_SECONDS})
            return _whole(response, "data")["data"] or []

    def events(self, path: str, body: dict[str, Any], heed: Callable[[Mapping[str, str]], None]) -> Iterator[Any]:
        deadline = monotonic() + self._timeout
        with self._translated():
            stream = self._client.post(
                path, body=body | {"stream": True}, cast_to=object, stream=True, stream_cls=openai.Stream[object]
            )
            with closing(stream):
                heed(stream.response.headers)
                is_whole = "event-stream" not in stream.response.headers.get("content-type", "event-stream")
                for event in [_whole(stream.response, "choices")] if is_whole else stream:
                    if monotonic() > deadline:  # The client's own time-out is for each read.
                        raise TimeoutError
                    yield event
