"""Where a model really runs. A server on this machine may pass each request on to another."""

import re
from enum import Enum, auto
from typing import Any

from AgentReact.settings import Settings

CLOUD_NAME = re.compile(r"(?i)[-:]cloud$")  # Ollama runs such a model on its own servers.
LISTING_SECONDS = 2


class Whereabouts(Enum):
    THIS_MACHINE = auto()
    ELSEWHERE = auto()
    UNKNOWN = auto()  # behind a local port, which may be a gateway


def _models_of_ollama(settings: Settings) -> list[dict[str, Any]]:
    """Return the list that Ollama's own API gives, or nothing if the server is another."""
    import httpx2

    try:
        address = f"{settings.base_url.removesuffix('/v1')}/api/tags"
        return [dict(model) for model in httpx2.get(address, timeout=LISTING_SECONDS, trust_env=False).json()["models"]]
    except (httpx2.HTTPError, ValueError, KeyError, TypeError):
        return []


def _is_relayed(model: dict[str, Any]) -> bool:
    return bool(model.get("remote_host") or CLOUD_NAME.search(str(model.get("name"))))


def whereabouts(settings: Settings) -> Whereabouts:
    """Say `THIS_MACHINE` only of a file that we run ourselves, or of weights that Ollama has on the disk."""
    if settings.file:
        return Whereabouts.THIS_MACHINE
    if not settings.is_local or CLOUD_NAME.search(settings.model):
        return Whereabouts.ELSEWHERE
    names = (settings.model, f"{settings.model}:latest")
    candidates = [model for model in _models_of_ollama(settings) if not settings.model or model.get("name") in names]
    if any(map(_is_relayed, candidates)):
        return Whereabouts.ELSEWHERE
    return Whereabouts.THIS_MACHINE if candidates else Whereabouts.UNKNOWN
