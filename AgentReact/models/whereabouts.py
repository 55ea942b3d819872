"""Where a model really runs. A server on this machine may pass each request on to another."""

from enum import Enum, auto
from typing import Any

from AgentReact.models.ollama import installed_models
from AgentReact.settings import Settings


class Whereabouts(Enum):
    """Where a model runs."""

    THIS_MACHINE = auto()
    ELSEWHERE = auto()
    UNKNOWN = auto()  # behind a local port, which may be a gateway


def is_a_cloud_name(name: str) -> bool:
    """Tell whether Ollama runs the model of this name on its own servers."""
    return name.lower().endswith(("-cloud", ":cloud"))


def _is_relayed(model: dict[str, Any]) -> bool:
    return bool(model.get("remote_host") or is_a_cloud_name(str(model.get("name"))))


def whereabouts(settings: Settings) -> Whereabouts:
    """Tell where the model runs. Only a file that we run, or weights on Ollama's disk, count as this machine."""
    if settings.file:
        return Whereabouts.THIS_MACHINE
    if settings.pastes or not settings.is_local or is_a_cloud_name(settings.model):
        return Whereabouts.ELSEWHERE
    candidates = installed_models(settings)
    if any(map(_is_relayed, candidates)):
        return Whereabouts.ELSEWHERE
    return Whereabouts.THIS_MACHINE if candidates else Whereabouts.UNKNOWN
