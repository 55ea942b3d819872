"""The providers that `setup` knows, and choosing among the models that a server lists today."""

import math
import re
import sys
import tomllib
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from AgentReact.models.failures import ModelError
from AgentReact.models.whereabouts import is_a_cloud_name
from AgentReact.settings import OPENAI_URL, Settings

if TYPE_CHECKING:
    from AgentReact.models.window import Window

NOT_FOR_WRITING = re.compile(
    r"embed|rerank|tts|whisper|audio|voxtral|transcri|realtime|live|image|dall-e|sora|veo|moderation|guard|ocr|code"
    r"|search|robotics"
)
WINDOW_FIELDS = ("max_model_len", "max_context_length", "context_length", "context_window")
STATED_SIZE = re.compile(r"(?i)(?<![a-df-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z])")
LARGE_BILLIONS = 12  # of parameters: below it, a model is not trusted to write or to judge
BYTES_PER_PARAMETER = 0.6  # in the usual four-bit files
TIME_FOR_A_REPORT = timedelta(days=60)


@dataclass(frozen=True)
class Provider:
    """A provider, as `providers.toml` describes it."""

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
    """A model, as its server lists it."""

    name: str
    window: int = 0
    closes_on: date | None = None
    preference: int | None = None  # the index of the first pattern of `Provider.prefers` that it matches
    created: int = 0
    takes_tools: bool = True

    def is_closed_by(self, day: date) -> bool:
        return self.closes_on is not None and self.closes_on <= day


def billions_in(name: str) -> float:
    """Return the billions of parameters that a model's name states, as in `llama-8b` or `SmolLM2-135M`, or 0."""
    sizes = [float(count) / (1 if unit in "bB" else 1000) for count, unit in STATED_SIZE.findall(name)]
    return max(sizes, default=0)


def stated_size(settings: Settings, name: str) -> str:
    """Return `small` or `large`, as the settings, the model's name or its file tell it, or `auto` if none does."""
    billions = billions_in(name)
    if not billions and settings.file and settings.file.is_file():
        billions = settings.file.stat().st_size / BYTES_PER_PARAMETER / 1e9
    if settings.size != "auto" or not billions:
        return settings.size
    return "large" if billions >= LARGE_BILLIONS else "small"


def _closing_day(entry: dict[str, Any]) -> date | None:
    stated = entry.get("shutdown_date") or entry.get("deprecation") or entry.get("expiration_date")
    try:
        return date.fromisoformat(str(stated)[:10])
    except ValueError:
        return None


def _parse_entry(entry: dict[str, Any], preferred: list[str]) -> Listed:
    return Listed(
        name=entry["id"].removeprefix("models/"),
        window=next((entry[name] for name in WINDOW_FIELDS if isinstance(entry.get(name), int)), 0),
        closes_on=_closing_day(entry),
        preference=next((rank for rank, pattern in enumerate(preferred) if re.search(pattern, entry["id"])), None),
        created=entry.get("created") or 0,
        takes_tools="tools" in (entry.get("supported_parameters") or ["tools"]),
    )


def _demerits(model: Listed) -> tuple[float, ...]:
    """Give what counts against a model as a default, the gravest first."""
    return (
        is_a_cloud_name(model.name),
        model.is_closed_by(date.today() + TIME_FOR_A_REPORT),
        math.inf if model.preference is None else model.preference,
        0 < billions_in(model.name) < LARGE_BILLIONS,
        not model.takes_tools,
        -model.created,
    )


def ranked(entries: list[dict[str, Any]], provider: Provider | None) -> list[Listed]:
    """Return the models that can write, with the best default first."""
    models = [_parse_entry(entry, provider.prefers if provider else []) for entry in entries if entry.get("id")]
    models.sort(key=lambda model: model.name, reverse=True)
    open_models = [model for model in models if not model.is_closed_by(date.today())]
    writers = [model for model in open_models if not NOT_FOR_WRITING.search(model.name.lower())]
    return sorted(writers or models, key=_demerits)


def provider_of(settings: Settings) -> Provider | None:
    url = (settings.base_url or OPENAI_URL).replace("//127.0.0.1", "//localhost")
    return next((provider for provider in PROVIDERS if provider.url == url and not settings.file), None)


def overflow_notice(window: "Window", settings: Settings) -> str:
    provider = provider_of(settings)
    ending = f", ou agrandissez-la. {provider.advice}" if provider and provider.advice else "."
    return (
        f"La requête dépasse la fenêtre du modèle : je la raccourcis à {window.tokens} jetons. "
        f"Pour l'éviter, mettez la vraie fenêtre dans LLM_CONTEXT{ending}"
    )


def default_model(entries: list[dict[str, Any]], settings: Settings) -> str:
    """Choose among the models that the server lists, or raise if the student has to choose."""
    listed = ranked(entries, provider_of(settings))
    if not listed:
        raise ModelError(
            f"{settings.host} ne propose aucun modèle", "installez-en un, ou mettez son nom dans LLM_MODEL"
        )
    if len(listed) > 1 and listed[0].preference is None:
        names = ", ".join(model.name for model in listed[:5])
        raise ModelError("Ce serveur a plusieurs modèles", f"mettez dans LLM_MODEL l'un de {names}")
    return listed[0].name
