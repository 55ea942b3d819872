"""The providers that `setup` knows, and choosing among the models that a server lists today."""

import re
import sys
import tomllib
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from AgentReact.models.failures import ModelError
from AgentReact.models.whereabouts import CLOUD_NAME
from AgentReact.models.window import Window
from AgentReact.settings import OPENAI_URL, Settings

NOT_FOR_WRITING = re.compile(
    r"embed|rerank|tts|whisper|audio|voxtral|transcri|realtime|live|image|dall-e|sora|veo|moderation|guard|ocr|code"
    r"|search|robotics"
)
WINDOW_FIELDS = ("max_model_len", "max_context_length", "context_length", "context_window")
TIME_FOR_A_REPORT = timedelta(days=60)


@dataclass(frozen=True)
class Provider:
    name: str
    url: str = ""
    context: int = 128_000  # when the server does not say
    keys: str = ""  # where to get one; a local server needs none
    prefers: list[str] = field(default_factory=list)  # patterns, held against the server's own list
    note: str = ""
    start: dict[str, str] = field(default_factory=dict)  # how to run a local server, by `sys.platform`

    @property
    def advice(self) -> str:
        return self.start.get(sys.platform) or self.start.get("other", "")


PROVIDERS = [
    Provider(**values)
    for values in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["provider"]
]


@dataclass(frozen=True)
class Listed:
    name: str
    window: int
    closes_on: str
    is_preferred: bool


def _closing_day(entry: dict[str, Any]) -> str:
    return str(entry.get("shutdown_date") or entry.get("deprecation") or entry.get("expiration_date") or "")[:10]


def _can_write(entry: dict[str, Any]) -> bool:
    is_closed = "" < _closing_day(entry) <= date.today().isoformat()
    return not is_closed and not NOT_FOR_WRITING.search(entry["id"].lower())


def ranked(entries: list[dict[str, Any]], provider: Provider | None) -> list[Listed]:
    """Put first the models that are not relayed and will last, then the provider's preferred kinds, then the newest."""
    patterns, soon = provider.prefers if provider else [], (date.today() + TIME_FOR_A_REPORT).isoformat()

    def preference(entry: dict[str, Any]) -> int:
        return next((rank for rank, one in enumerate(patterns) if re.search(one, entry["id"])), len(patterns))

    def order(entry: dict[str, Any]) -> tuple[bool, bool, int, int]:
        return (
            bool(CLOUD_NAME.search(entry["id"])),
            "" < _closing_day(entry) < soon,
            preference(entry),
            -(entry.get("created") or 0),
        )

    named = sorted((one for one in entries if one.get("id")), key=lambda one: one["id"], reverse=True)
    return [
        Listed(
            entry["id"].removeprefix("models/"),
            next((entry[name] for name in WINDOW_FIELDS if isinstance(entry.get(name), int)), 0),
            _closing_day(entry),
            preference(entry) < len(patterns),
        )
        for entry in sorted(list(filter(_can_write, named)) or named, key=order)
    ]


def provider_of(settings: Settings) -> Provider | None:
    url = (settings.base_url or OPENAI_URL).replace("//127.0.0.1", "//localhost")
    return next((one for one in PROVIDERS if one.url == url and not settings.file), None)


def overflow_notice(window: Window, settings: Settings) -> str:
    advice = provider.advice if (provider := provider_of(settings)) else ""
    return (
        f"La requête dépasse la fenêtre du modèle : je la raccourcis à {window.tokens} jetons. "
        f"Pour l'éviter, mettez la vraie fenêtre dans LLM_CONTEXT{f', ou agrandissez-la. {advice}' if advice else '.'}"
    )


def default_model(entries: list[dict[str, Any]], settings: Settings) -> str:
    listed = ranked(entries, provider_of(settings))
    if not listed:
        raise ModelError(
            f"{settings.host} ne propose aucun modèle", "installez-en un, ou mettez son nom dans LLM_MODEL"
        )
    if len(listed) > 1 and not listed[0].is_preferred:
        names = ", ".join(one.name for one in listed[:5])
        raise ModelError("Ce serveur a plusieurs modèles", f"mettez dans LLM_MODEL l'un de {names}")
    return listed[0].name
