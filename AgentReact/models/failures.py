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

LONGEST_WAIT = 180  # seconds; a limit that lasts longer is not a minute's
SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
DURATION = r"(?:[\d.]+(?:ms|s|m|h))+"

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

    def __init__(self, window: int = 0, is_the_plans_limit: bool = False) -> None:
        self.is_the_plans_limit = is_the_plans_limit  # It will be the same tomorrow, where a window may be widened.
        self.window = window  # in tokens, when the server gave it away
        self.has_shrunk = False  # whether our window is now smaller, so that another try may fit


class UnusableReply(Exception):
    """The model answered, at each attempt, with nothing that can be used."""


class RejectedCall(Exception):
    """The server found the model's call malformed, and told us but not the model."""


class ModelError(RapportError):
    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause} : {advice}, puis relancez : le travail reprendra où il en est.")
        self.cause, self.advice = cause, advice


class NoTools(ModelError):
    def __init__(self) -> None:
        advice = "mettez LLM_MODE=guided dans .env, ou changez LLM_MODEL (avec llama.cpp, ajoutez --jinja)"
        super().__init__("Ce modèle ou ce serveur n'accepte pas les appels d'outils", advice)


class Transient(ModelError):
    """It is worth another try."""

    def __init__(self, cause: str, advice: str, wait: float = 0) -> None:
        super().__init__(cause, advice)
        self.wait = wait


class RateLimited(Transient):
    """A limit by the second or the minute."""


def seconds_in(text: str) -> float:
    """Read `17`, `1m26.4s` or `250ms`."""
    with suppress(ValueError):
        return sum(float(count) * SECONDS[unit or "s"] for count, unit in re.findall(r"([\d.]+)(ms|s|m|h)?", text))
    return 0


def _message(body: Any) -> str:
    """Each provider nests it in its own way."""
    if isinstance(body, list) and body:
        return _message(body[0])
    inner = isinstance(body, dict) and next((body[key] for key in ("error", "message") if body.get(key)), None)
    return _message(inner) if inner else body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)


@dataclass
class Refusal(Exception):
    """An error as the server sent it, in a status or inside a stream."""

    status: int
    body: Any
    headers: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return _message(self.body)

    @cached_property
    def text(self) -> str:
        """Codes and types are only in the body, so all of it is searched."""
        return json.dumps(self.body, ensure_ascii=False).lower()

    @property
    def wait(self) -> float:
        header = self.headers.get("retry-after", "")
        with suppress(ValueError, TypeError):
            return max(0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
        asked = re.search(rf'(?:"retrydelay": "|(?:try again|retry) in )({DURATION})', self.text)
        return seconds_in(header or (asked[1] if asked else ""))

    @property
    def allows_nothing(self) -> bool:
        return any(name.startswith("x-ratelimit-limit") and value == "0" for name, value in self.headers.items())


def _limit(refusal: Refusal, host: str) -> ModelError:
    if DAY_LIMIT.search(refusal.text):
        return ModelError(f"Le quota du jour est atteint chez {host}", "attendez demain ou changez de modèle")
    if refusal.wait > LONGEST_WAIT:
        return ModelError(f"Un quota est atteint chez {host}", f"attendez {refusal.wait / 60:.0f} minutes")
    return RateLimited(f"{host} limite le débit", "attendez un peu ou baissez LLM_CONCURRENCY", refusal.wait)


def interpret(refusal: Refusal, settings: Settings, said: str) -> Exception:
    """`said` is the server's message, with our keys masked."""
    status, text, host = refusal.status, refusal.text, settings.host
    if status == 402 or NO_BALANCE.search(text):
        return ModelError(f"Votre compte chez {host} n'a plus de crédit", "rechargez-le ou passez --offline")
    if OUTSIDE_PLAN.search(text) or refusal.allows_nothing:
        cause = f"La clé est bonne, mais votre offre chez {host} ne comprend pas « {settings.model} »"
        return ModelError(cause, "choisissez un autre modèle avec « rapport setup »")
    if "tool_use_failed" in text:
        return RejectedCall(clip(said, 300))
    if MODERATED.search(text):
        return ModelError(f"La modération de {host} a bloqué la requête", "choisissez un autre modèle")
    if status in (401, 403) or BAD_KEY.search(text):
        return ModelError(f"{host} refuse la clé", "corrigez OPENAI_API_KEY dans .env (ou « rapport setup »)")
    if status == 413 or ("request too large" in text if status == 429 else OVERFLOW.search(text)):
        stated = STATED_WINDOW.search(text)
        return ContextOverflow(int(stated[1]) if stated else 0, is_the_plans_limit=status in (413, 429))
    if status == 429:
        return _limit(refusal, host)
    if NO_TOOLS.search(text):
        return NoTools()
    if status == 404 and ("no endpoints" in text or "https://" in said):
        return ModelError(f"{host} ne sert pas « {settings.model} » ({clip(said, 400)})", "suivez ce message")
    if NO_MODEL.search(text):
        cause = f"{host} ne connaît pas le modèle « {settings.model} », ou ne le sert plus"
        return ModelError(cause, "corrigez LLM_MODEL dans .env (« rapport setup » liste les modèles)")
    if status in (404, 405):
        return ModelError(f"Adresse introuvable sur {host}", "vérifiez OPENAI_BASE_URL (souvent en /v1) et LLM_MODEL")
    if status < 500 and status not in (408, 409):
        return ModelError(f"{host} a refusé la requête ({clip(said, 200)})", "vérifiez LLM_MODEL")
    cause = f"{host} est en panne (erreur {status}{f' : {clip(said, 120)}' if said else ''})"
    return Transient(cause, "attendez un peu", min(refusal.wait, LONGEST_WAIT))
