"""Configuration, read once: the environment, then the workspace's `.env`, then `AgentReact/.env`."""

import io
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_text

PACKAGE = Path(__file__).resolve().parent
OPENAI_URL = "https://api.openai.com/v1"
SMALLEST_CONTEXT = 4_000


@dataclass(frozen=True)
class Settings:
    api_key: str = field(default="", repr=False)
    base_url: str = ""
    model: str = ""
    timeout: float = 180
    context: int = 128_000
    concurrency: int = 4
    max_calls: int = 600
    max_tokens: int = 6_000_000
    tavily_key: str = field(default="", repr=False)
    tavily_url: str = ""
    language: str = "fr"
    tracking_uri: str = ""
    offline: bool = False

    @property
    def has_model(self) -> bool:
        return bool(self.api_key or self.base_url) and not self.offline

    @property
    def has_web(self) -> bool:
        return bool(self.tavily_key) and not self.offline

    @property
    def host(self) -> str:
        return urlsplit(self.base_url or OPENAI_URL).hostname or ""

    @property
    def is_local(self) -> bool:
        return self.host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.\d+){3}", self.host))

    @property
    def keys(self) -> list[str]:
        return [self.api_key, self.tavily_key]


def _read_env(path: Path) -> dict[str, str]:
    from dotenv.parser import parse_stream

    values = {}
    for binding in parse_stream(io.StringIO(read_text(path) if path.is_file() else "")):
        # The line is not quoted: it may hold a key.
        if binding.error or (binding.key and binding.value is None):
            blank = len(binding.original.string) - len(binding.original.string.lstrip("\n"))
            raise RapportError(
                f"{path}, ligne {binding.original.line + blank} : écrivez NOM=valeur, ou commencez la ligne par #."
            )
        if binding.key and binding.value is not None and not binding.value.startswith("#"):
            values[binding.key.upper()] = binding.value.strip("“”«»‘’ \u00a0")
    return values


def _number(values: dict[str, str], name: str, default: float, least: float) -> float:
    text = re.sub(r"[\s_]|[.,](?=\d{3}$)", "", values.get(name, "")).replace(",", ".").lower()
    if not text:
        return default
    if (
        not (match := re.fullmatch(r"(\d{1,12}(?:\.\d+)?)(k?)s?", text))
        or float(match[1]) * (1000 if match[2] else 1) < least
    ):
        raise RapportError(
            f"{name} doit être un nombre, {least:g} au moins (par exemple {default:.0f}) : corrigez-le dans .env."
        )
    return float(match[1]) * (1000 if match[2] else 1)


def _url(values: dict[str, str], name: str) -> str:
    url = values.get(name, "").rstrip("/").removesuffix("/chat/completions")
    if url and not re.fullmatch(r"https?://(?:[^\s/@]+@)?(?:[\w.-]+|\[[\d:a-f]+\])(?::\d{1,5})?(?:/\S*)?", url):
        raise RapportError(f"{name} doit être une adresse en http:// ou https:// : corrigez-la dans .env.")
    return url


def _key(values: dict[str, str], name: str) -> str:
    key = values.get(name, "")
    if not (key.isascii() and key.isprintable()):
        raise RapportError(f"{name} contient un caractère qui n'est pas celui d'une clé : recopiez-la dans .env.")
    return key


def read_settings(workspace: Path, offline: bool = False) -> Settings:
    shared, own = _read_env(PACKAGE / ".env"), _read_env(workspace / ".env")
    # An empty line of the template sets nothing. Beside another server's address, it means that this one takes no key.
    is_keyless = bool(own.get("OPENAI_BASE_URL"))
    own = {name: value for name, value in own.items() if value or (is_keyless and name == "OPENAI_API_KEY")}
    return replace(parse_settings(shared | own | dict(os.environ)), offline=offline)


def parse_settings(values: dict[str, str]) -> Settings:
    values = {name: value.strip() for name, value in values.items()}
    language = values.get("REPORT_LANGUAGE", "").lower() or "fr"
    if language not in ("fr", "en"):
        raise RapportError("REPORT_LANGUAGE vaut fr ou en : corrigez-le dans .env.")
    return Settings(
        api_key=_key(values, "OPENAI_API_KEY"),
        base_url=_url(values, "OPENAI_BASE_URL"),
        model=values.get("LLM_MODEL", ""),
        timeout=_number(values, "LLM_TIMEOUT", Settings.timeout, 0.1),
        context=int(_number(values, "LLM_CONTEXT", Settings.context, SMALLEST_CONTEXT)),
        concurrency=int(_number(values, "LLM_CONCURRENCY", Settings.concurrency, 1)),
        max_calls=int(_number(values, "LLM_MAX_CALLS", Settings.max_calls, 1)),
        max_tokens=int(_number(values, "LLM_MAX_TOKENS", Settings.max_tokens, 1)),
        tavily_key=_key(values, "TAVILY_API_KEY"),
        tavily_url=_url(values, "TAVILY_BASE_URL"),
        language=language,
        tracking_uri=values.get("MLFLOW_TRACKING_URI", ""),
    )
