"""What Ollama's own API tells of the chosen model, and its OpenAI-compatible one does not."""

from typing import Any

from AgentReact.settings import Settings

LISTING_SECONDS = 2


def _listed(settings: Settings, path: str) -> list[dict[str, Any]]:
    """Return the chosen model's entries, or all if none is chosen. Any other server gives nothing."""
    import httpx2

    if settings.file or not settings.is_local:
        return []
    try:
        response = httpx2.get(
            f"{settings.base_url.removesuffix('/v1')}{path}", timeout=LISTING_SECONDS, trust_env=False
        )
        models = [dict(model) for model in response.json()["models"]]
    except (httpx2.HTTPError, ValueError, KeyError, TypeError):
        return []
    names = (settings.model, f"{settings.model}:latest")
    return [model for model in models if not settings.model or model.get("name") in names]


def installed_models(settings: Settings) -> list[dict[str, Any]]:
    return _listed(settings, "/api/tags")


def loaded_window(settings: Settings) -> int:
    """Return the window that the model was loaded with, in tokens, or 0. Ollama drops what passes it, in silence."""
    return next((int(model.get("context_length") or 0) for model in _listed(settings, "/api/ps")), 0)
