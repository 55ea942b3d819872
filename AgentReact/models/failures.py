"""What each failure of a server means: wait and retry, shorten, or tell the student at once."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import cast

from AgentReact.settings import Settings
from RAG.language.text import clip
from RAG.workspace.errors import RapportError

OVERFLOW = re.compile(
    r"context[ _](?:length|size|window)|maximum context|prompt is too long|too large for model|too many tokens"
    r"|request too large"
    r"|exceeds? (?:the )?(?:configured limit|maximum number of tokens)|reduce the length|input is too long"
    r"|contextwindowexceeded"
)
NO_BALANCE = re.compile(r"insufficient[ _](?:quota|balance|credits?|funds)|credit balance|billing_|payment required")
BAD_KEY = re.compile(r"api[ _]key (?:not valid|is invalid)|(?:invalid|incorrect)[ _]api[ _]key")
NO_TOOLS = re.compile(
    r"(?:tool|function)[^.]{0,60}(?:not (?:supported|enabled|available)|unsupported|requires? )|(?:not support"
    r"|unsupported)[^.]{0,30}(?:tool|function)|support tool use|--jinja"
)
NO_MODEL = re.compile(
    r"model[^.]{0,80}(?:not[ _]found|not exist|unknown|invalid)|(?:invalid|unknown|no such|not a valid)[ _]model"
)


class ContextOverflow(Exception):
    """The server refused the request as too long."""


class UnusableReply(Exception):
    """The model answered, several times, with nothing that can be used."""


class ModelError(RapportError):
    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause} : {advice}, puis relancez : le travail reprendra où il en est.")
        self.cause, self.advice = cause, advice


class Transient(ModelError):
    """It is worth another try."""

    def __init__(self, cause: str, advice: str, wait: float | None = None) -> None:
        super().__init__(cause, advice)
        self.wait = wait or 0


def _retry_after(error: Exception) -> float | None:
    value = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    return None


def interpret(error: Exception, settings: Settings, detail: str) -> Exception:
    """`detail` is the error's text, with our keys masked."""
    status, text, host = getattr(error, "status_code", None), detail.lower(), settings.host
    kinds, cause = "", cast(BaseException | None, error)
    while cause:  # LangChain wraps openai's error, which wraps its HTTP library's.
        kinds, cause = f"{kinds} {type(cause).__name__}", cause.__cause__
    if status == 402 or NO_BALANCE.search(text):
        return ModelError(f"Votre compte chez {host} n'a plus de crédit", "rechargez-le ou passez --offline")
    if status in (401, 403) or BAD_KEY.search(text):
        return ModelError(f"{host} refuse la clé", "corrigez OPENAI_API_KEY dans .env (ou « rapport setup »)")
    if status == 413 or OVERFLOW.search(text):
        return ContextOverflow()
    if NO_TOOLS.search(text):
        advice = "changez LLM_MODEL (avec llama.cpp, ajoutez --jinja)"
        return ModelError("Ce modèle ou ce serveur n'accepte pas les appels d'outils", advice)
    if NO_MODEL.search(text):
        return ModelError(f"{host} ne connaît pas le modèle « {settings.model} »", "corrigez LLM_MODEL dans .env")
    if status in (404, 405):
        return ModelError(f"Adresse introuvable sur {host}", "vérifiez OPENAI_BASE_URL (souvent en /v1) et LLM_MODEL")
    if status == 429:
        return Transient(f"{host} limite le débit", "attendez un peu ou baissez LLM_CONCURRENCY", _retry_after(error))
    if status and status < 500 and status not in (408, 409) and "tool_use_failed" not in text:
        return ModelError(f"{host} a refusé la requête ({clip(detail, 200)})", "vérifiez LLM_MODEL")
    if status:
        return Transient(f"{host} est en panne (erreur {status})", "attendez un peu", _retry_after(error))
    if "Timeout" in kinds:
        return Transient(f"{host} n'a pas répondu en {settings.timeout:g} s", "augmentez LLM_TIMEOUT dans .env")
    if "ConnectError" in kinds:
        return Transient(f"{host} est injoignable", "vérifiez la connexion, que le serveur tourne, et OPENAI_BASE_URL")
    return Transient(f"La réponse de {host} a été coupée", "vérifiez la connexion et OPENAI_BASE_URL")
