"""What each failure of a server means: wait and retry, shorten, or tell the student at once."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import cast

from AgentReact.settings import Settings
from AgentReact.writers.base import ContextOverflow
from RAG.language.text import clip
from RAG.workspace.errors import RapportError

OVERFLOW = re.compile(
    r"context[ _](?:length|size|window)|maximum context|prompt is too long|too large for model|too many tokens"
    r"|request too large"
    r"|exceeds? (?:the )?(?:configured limit|maximum number of tokens)|reduce the length|input is too long"
    r"|contextwindowexceeded"
)
NO_BALANCE = re.compile(r"insufficient[ _](?:quota|balance|credits?|funds)|credit balance|billing_|payment required")
NO_TOOLS = re.compile(
    r"(?:tool|function)[^.]{0,60}(?:not (?:supported|enabled|available)|unsupported|requires? )|(?:not support"
    r"|unsupported)[^.]{0,30}(?:tool|function)|support tool use|--jinja"
)
NO_MODEL = re.compile(
    r"model[^.]{0,80}(?:not[ _]found|not exist|unknown|invalid)|(?:invalid|unknown|no such|not a valid)[ _]model"
)
RESUME = "puis relancez : le travail reprendra où il en est."


class Transient(Exception):
    """Worth another try."""

    def __init__(self, cause: str, advice: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.advice, self.wait = advice, wait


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
        return RapportError(f"Votre compte chez {host} n'a plus de crédit : rechargez-le ou passez --offline, {RESUME}")
    if status in (401, 403) or re.search(
        r"api[ _]key (?:not valid|is invalid)|(?:invalid|incorrect)[ _]api[ _]key", text
    ):
        return RapportError(
            f"{host} refuse la clé : corrigez OPENAI_API_KEY dans .env (ou « rapport setup »), {RESUME}"
        )
    if status == 413 or OVERFLOW.search(text):
        return ContextOverflow()
    if NO_TOOLS.search(text):
        return RapportError(
            "Ce modèle ou ce serveur n'accepte pas les appels d'outils : changez LLM_MODEL (avec llama.cpp, ajoutez "
            f"--jinja), {RESUME}"
        )
    if NO_MODEL.search(text):
        return RapportError(
            f"{host} ne connaît pas le modèle « {settings.model} » : corrigez LLM_MODEL dans .env, {RESUME}"
        )
    if status in (404, 405):
        return RapportError(
            f"Adresse introuvable sur {host} : vérifiez OPENAI_BASE_URL (souvent en /v1) et LLM_MODEL, {RESUME}"
        )
    if status == 429:
        return Transient(f"{host} limite le débit", "attendez un peu ou baissez LLM_CONCURRENCY", _retry_after(error))
    if status and status < 500 and status not in (408, 409) and "tool_use_failed" not in text:
        return RapportError(f"{host} a refusé la requête ({clip(detail, 200)}) : vérifiez LLM_MODEL, {RESUME}")
    if status:
        return Transient(f"{host} est en panne (erreur {status})", "attendez un peu", _retry_after(error))
    if "Timeout" in kinds:
        return Transient(f"{host} n'a pas répondu en {settings.timeout:g} s", "augmentez LLM_TIMEOUT dans .env")
    if "ConnectError" in kinds:
        return Transient(f"{host} est injoignable", "vérifiez la connexion, que le serveur tourne, et OPENAI_BASE_URL")
    return Transient(f"La réponse de {host} a été coupée", "vérifiez la connexion et OPENAI_BASE_URL")
