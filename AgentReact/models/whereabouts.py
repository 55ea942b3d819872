"""Where a model really runs. A server on this machine may pass each request on to another."""

import re
from enum import Enum, auto
from typing import Any

from AgentReact.models.ollama import installed_models
from AgentReact.settings import Settings

CLOUD_NAME = re.compile(r"(?i)[-:]cloud$")  # Ollama runs such a model on its own servers.


class Whereabouts(Enum):
    """Where a model runs."""

    THIS_MACHINE = auto()
    ELSEWHERE = auto()
    UNKNOWN = auto()  # behind a local port, which may be a gateway


def _is_relayed(model: dict[str, Any]) -> bool:
    return bool(model.get("remote_host") or CLOUD_NAME.search(str(model.get("name"))))


def whereabouts(settings: Settings) -> Whereabouts:
    """Tell where the model runs. Only a file that we run, or weights on Ollama's disk, count as this machine."""
    if settings.file:
        return Whereabouts.THIS_MACHINE
    if settings.pastes or not settings.is_local or CLOUD_NAME.search(settings.model):
        return Whereabouts.ELSEWHERE
    candidates = installed_models(settings)
    if any(map(_is_relayed, candidates)):
        return Whereabouts.ELSEWHERE
    return Whereabouts.THIS_MACHINE if candidates else Whereabouts.UNKNOWN
