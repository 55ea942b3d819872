"""What each refusal of a server means: wait and retry, shorten, or tell the student at once."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

from AgentReact.settings import Settings
from RAG.language.text import clip
from RAG.workspace.errors import RapportError

LONGEST_WAIT = 180  # seconds; a longer wait means a quota, and is not worth sitting through
SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
DURATION = r"(?:[\d.]+(?:ms|s|m|h))+"

# How providers word each kind of refusal. These are searched in `Refusal.text`, which is in lower case.
OVERFLOW = re.compile(
    r"context[ _](?:length|size|window)|maximum context|prompt is too long|too large for model|too many tokens"
    r"|request too large|exceeds? (?:the )?(?:configured limit|maximum number of tokens)|reduce the length"
    r"|input is too long|contextwindowexceeded"
)
STATED_WINDOW = re.compile(
    r'(?:maximum context length is|context length of(?: only)?|"n_ctx":|\(tpm\): limit) (\d{4,})'
)
NO_BALANCE = re.compile(r"insufficient[ _](?:quota|balance|credits?|funds)|credit balance|billing_|payment required")
OUTSIDE_PLAN = re.compile(r"tier_not_allowed|subscription tier|not have access to (?:the )?model|\blimit: 0\b")
DAY_LIMIT = re.compile(r"per[ _-]?day|daily")
MODERATED = re.compile(r"moderation|flagged|content[ _](?:filter|policy)")
BAD_KEY = re.compile(r"api[ _]key (?:not valid|is invalid|expired)|(?:invalid|incorrect)[ _]api[ _]key")
NO_TOOLS = re.compile(
    r"(?:tool|function)[^.]{0,60}(?:not (?:supported|enabled|available)|unsupported|requires? )|(?:not support"
    r"|unsupported)[^.]{0,30}(?:tool|function)|support tool use|--jinja"
)
NO_MODEL = re.compile(
    r"model.{0,80}(?:not[ _]found|not exist|unknown|invalid\b|decommissioned|deprecated|no longer available)"
    r"|(?:invalid|unknown|no such|not a valid)[ _]model"
)


class ContextOverflow(Exception):
    """The server refused the request as too long, or read only part of it."""

    def __init__(self, window: int = 0, is_account_limit: bool = False) -> None:
        self.is_account_limit = is_account_limit  # Such a limit lasts, whereas a server's window may be widened.
        self.window = window  # in tokens, when the server gave it away
        self.has_shrunk = False  # whether our window is now smaller, so that another try may fit


class UnusableReply(Exception):
    """The model answered, at each attempt, with nothing that can be used."""


class RejectedCall(Exception):
    """The server found the model's call malformed, and told us but not the model."""


class ModelError(RapportError):
    """A failure that stops the work, with its cause and what the student can do about it."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause} : {advice}, puis relancez : le travail reprendra où il en est.")
        self.cause, self.advice = cause, advice


class NoTools(ModelError):
    """The model or its server does not take tool calls."""

    def __init__(self) -> None:
        advice = "mettez LLM_MODE=guided dans .env, ou changez LLM_MODEL (avec llama.cpp, ajoutez --jinja)"
        super().__init__("Ce modèle ou ce serveur n'accepte pas les appels d'outils", advice)


class Transient(ModelError):
    """A failure that is worth another try, after at least `wait` seconds."""

    def __init__(self, cause: str, advice: str, wait: float = 0) -> None:
        super().__init__(cause, advice)
        self.wait = wait


class RateLimited(Transient):
    """A limit by the second or the minute."""


def seconds_in(text: str) -> float:
    """Return the seconds in a duration such as `17`, `1m26.4s` or `250ms`, or 0 if it is unreadable."""
    with suppress(ValueError):
        return sum(float(count) * SECONDS[unit or "s"] for count, unit in re.findall(r"([\d.]+)(ms|s|m|h)?", text))
    return 0


def _error_message(body: Any) -> str:
    """Find the message in an error's body, which each provider nests in its own way."""
    if isinstance(body, list) and body:
        return _error_message(body[0])
    if isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        return _error_message(inner)
    return body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)


@dataclass
class Refusal(Exception):
    """An error as the server sent it, in a status or inside a stream."""

    status: int
    body: Any
    headers: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return _error_message(self.body)

    @cached_property
    def text(self) -> str:
        """The whole body in lower case, so that error codes and types are searched along with the message."""
        return json.dumps(self.body, ensure_ascii=False).lower()

    @property
    def wait(self) -> float:
        """The seconds that the server asks us to wait, in a header or in its message, or 0."""
        header = self.headers.get("retry-after", "")
        with suppress(ValueError, TypeError):
            return max(0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
        asked = re.search(rf'(?:"retrydelay": "|(?:try again|retry) in )({DURATION})', self.text)
        return seconds_in(header or (asked[1] if asked else ""))

    @property
    def allows_nothing(self) -> bool:
        """Whether a header states a rate limit of zero."""
        return any(name.startswith("x-ratelimit-limit") and value == "0" for name, value in self.headers.items())


def _rate_limit_error(refusal: Refusal, host: str) -> ModelError:
    if DAY_LIMIT.search(refusal.text):
        return ModelError(f"Le quota du jour est atteint chez {host}", "attendez demain ou changez de modèle")
    if refusal.wait > LONGEST_WAIT:
        return ModelError(f"Un quota est atteint chez {host}", f"attendez {refusal.wait / 60:.0f} minutes")
    return RateLimited(f"{host} limite le débit", "attendez un peu ou baissez LLM_CONCURRENCY", refusal.wait)


def interpret(refusal: Refusal, settings: Settings, message: str) -> Exception:
    """Return the exception that a refusal stands for. `message` is the server's, with our keys masked."""
    status, text, host = refusal.status, refusal.text, settings.host
    if status == 402 or NO_BALANCE.search(text):
        return ModelError(f"Votre compte chez {host} n'a plus de crédit", "rechargez-le ou passez --offline")
    if OUTSIDE_PLAN.search(text) or refusal.allows_nothing:
        cause = f"La clé est bonne, mais votre offre chez {host} ne comprend pas « {settings.model} »"
        return ModelError(cause, "choisissez un autre modèle avec « rapport setup »")
    if "tool_use_failed" in text:
        return RejectedCall(clip(message, 300))
    if MODERATED.search(text):
        return ModelError(f"La modération de {host} a bloqué la requête", "choisissez un autre modèle")
    if status in (401, 403) or BAD_KEY.search(text):
        return ModelError(f"{host} refuse la clé", "corrigez OPENAI_API_KEY dans .env (ou « rapport setup »)")
    says_too_long = "request too large" in text if status == 429 else OVERFLOW.search(text)
    if status == 413 or says_too_long:
        stated = STATED_WINDOW.search(text)
        return ContextOverflow(int(stated[1]) if stated else 0, is_account_limit=status in (413, 429))
    if status == 429:
        return _rate_limit_error(refusal, host)
    if NO_TOOLS.search(text):
        return NoTools()
    if status == 404 and ("no endpoints" in text or "https://" in message):
        return ModelError(f"{host} ne sert pas « {settings.model} » ({clip(message, 400)})", "suivez ce message")
    if NO_MODEL.search(text):
        cause = f"{host} ne connaît pas le modèle « {settings.model} », ou ne le sert plus"
        return ModelError(cause, "corrigez LLM_MODEL dans .env (« rapport setup » liste les modèles)")
    if status in (404, 405):
        return ModelError(f"Adresse introuvable sur {host}", "vérifiez OPENAI_BASE_URL (souvent en /v1) et LLM_MODEL")
    if status < 500 and status not in (408, 409):
        return ModelError(f"{host} a refusé la requête ({clip(message, 200)})", "vérifiez LLM_MODEL")
    detail = f" : {clip(message, 120)}" if message else ""
    cause = f"{host} est en panne (erreur {status}{detail})"
    return Transient(cause, "attendez un peu", min(refusal.wait, LONGEST_WAIT))
