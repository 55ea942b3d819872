"""Configuration, read once: the environment, then the workspace's `.env`, then `AgentReact/.env`."""

import io
import os
import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from dotenv import set_key
from dotenv.parser import parse_stream
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from RAG.workspace.errors import RapportError
from RAG.workspace.files import move, patiently, read_text, write_bytes
from RAG.workspace.paths import typed_path

PACKAGE = Path(__file__).resolve().parent
OPENAI_URL = "https://api.openai.com/v1"
UNCHANGED = ".env n'a pas changé"  # told when a setup is given up
LAPTOP_DEFAULTS = {"LLM_CONCURRENCY": "1", "LLM_TIMEOUT": "900"}  # A laptop serves one request at a time, slowly.
EMBEDDED_DEFAULTS = LAPTOP_DEFAULTS | {"LLM_CONTEXT": "8192"}
SERVER_SETTINGS = ("OPENAI_BASE_URL", "LLM_MODEL", "LLM_FILE", "LLM_SIZE", "LLM_CONTEXT")
# An HTTP address such as `http://localhost:11434/v1`, or nothing.
ADDRESS = r"^(?:https?://(?:[^\s/@]+@)?(?:[\w.-]+|\[[\d:a-f]+\])(?::\d{1,5})?(?:/\S*)?)?$"


def _parse_number(value: Any) -> float:
    """Read a number as people type it: `32 000`, `32k` or `1,5 s`."""
    text = re.sub(r"[\s_]|[.,](?=\d{3}$)|s$", "", str(value).lower()).replace(",", ".")
    return float(text.replace("k", "e3"))


def _base_url(value: str) -> str:
    return value.rstrip("/").removesuffix("/chat/completions")


Key = Annotated[str, Field(pattern=r"^[ -~]*$", repr=False, description="une clé, sans accent ni caractère invisible")]
Url = Annotated[
    str, Field(pattern=ADDRESS, description="une adresse en http:// ou https://"), BeforeValidator(_base_url)
]
Count = Annotated[int, Field(ge=1, description="un nombre entier, 1 au moins"), BeforeValidator(_parse_number)]
Seconds = Annotated[float, Field(ge=0.1, lt=1e9, description="un nombre de secondes"), BeforeValidator(_parse_number)]


class Settings(BaseModel, frozen=True):
    """The validated settings. A field's alias is its name in `.env`, and its description words the error."""

    api_key: Key = Field("", alias="OPENAI_API_KEY")
    base_url: Url = Field("", alias="OPENAI_BASE_URL")
    model: str = Field("", alias="LLM_MODEL")
    file: Annotated[Path | None, BeforeValidator(typed_path)] = Field(None, alias="LLM_FILE")
    mode: Annotated[Literal["auto", "agent", "guided", "paste", "none"], BeforeValidator(str.lower)] = Field(
        "auto", alias="LLM_MODE", description="auto, agent, guided, paste ou none"
    )
    size: Annotated[Literal["auto", "small", "large"], BeforeValidator(str.lower)] = Field(
        "auto", alias="LLM_SIZE", description="auto, small ou large"
    )
    timeout: Seconds = Field(180, alias="LLM_TIMEOUT")
    context: Annotated[int, Field(ge=4_000), BeforeValidator(_parse_number)] = Field(
        128_000, alias="LLM_CONTEXT", description="un nombre de jetons, 4000 au moins"
    )
    concurrency: Count = Field(4, alias="LLM_CONCURRENCY")
    max_calls: Count = Field(600, alias="LLM_MAX_CALLS")
    max_tokens: Count = Field(6_000_000, alias="LLM_MAX_TOKENS")
    tavily_key: Key = Field("", alias="TAVILY_API_KEY")
    tavily_url: Url = Field("", alias="TAVILY_BASE_URL")
    language: Annotated[Literal["fr", "en"], BeforeValidator(str.lower)] = Field(
        "fr", alias="REPORT_LANGUAGE", description="fr ou en"
    )
    embedder: str = Field("", alias="SEARCH_EMBEDDER")
    reranker: str = Field("", alias="SEARCH_RERANKER")
    tracking_uri: str = Field("", alias="MLFLOW_TRACKING_URI")
    offline: bool = Field(False, alias="--offline")

    @property
    def has_model(self) -> bool:
        is_set = bool(self.api_key or self.base_url or self.file or self.pastes)
        return is_set and not self.offline and self.mode != "none"

    @property
    def pastes(self) -> bool:
        """Whether the model is the student's own chat, which they reach by copy and paste."""
        return self.mode == "paste"

    @property
    def has_web(self) -> bool:
        return bool(self.tavily_key) and not self.offline

    @property
    def host(self) -> str:
        return "127.0.0.1" if self.file else urlsplit(self.base_url or OPENAI_URL).hostname or ""

    @property
    def is_local(self) -> bool:
        return self.host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.\d+){3}", self.host))

    @property
    def keys(self) -> list[str]:
        return [self.api_key, self.tavily_key]


def _read_env(path: Path) -> dict[str, str]:
    """Read a `.env` file, if it exists. Raise `RapportError` at a line that is not `NAME=value`."""
    values = {}
    for binding in parse_stream(io.StringIO(read_text(path) if path.is_file() else "")):
        # The line is not quoted: it may hold a key.
        if binding.error or (binding.key and binding.value is None):
            blank_lines = len(binding.original.string) - len(binding.original.string.lstrip("\n"))
            line = binding.original.line + blank_lines
            raise RapportError(f"{path}, ligne {line} : écrivez NOM=valeur, ou commencez la ligne par #.")
        if binding.key and binding.value is not None and not binding.value.startswith("#"):
            values[binding.key.upper()] = binding.value.strip("“”«»‘’ \u00a0")
    return values


def read_settings(workspace: Path, offline: bool = False, paste: bool = False) -> Settings:
    """Merge the settings from all three places, and resolve their paths against the workspace."""
    shared, local = _read_env(PACKAGE / ".env"), _read_env(workspace / ".env")
    # An empty value sets nothing. But if the workspace names a server, an empty key or file cancels the shared one.
    may_be_empty = ("OPENAI_API_KEY", "LLM_FILE") if local.get("OPENAI_BASE_URL") else ()
    local = {name: value for name, value in local.items() if value or name in may_be_empty}
    flags = {"--offline": str(offline)} | ({"LLM_MODE": "paste"} if paste else {})
    values = shared | local | dict(os.environ) | flags
    if values.get("LLM_MODE", "").strip().lower() == "paste":  # Whatever was set for a server does not apply.
        values = {name: value for name, value in values.items() if name not in SERVER_SETTINGS}
    settings = parse_settings(values)
    paths: dict[str, Path | str] = {"file": workspace / settings.file} if settings.file else {}
    for field, name in (("embedder", settings.embedder), ("reranker", settings.reranker)):
        if name and (folder := workspace / typed_path(name)).is_dir():
            paths[field] = str(folder)
    return settings.model_copy(update=paths)


def parse_settings(values: dict[str, str]) -> Settings:
    """Validate the values that are not blank. Raise `RapportError` for the first wrong setting."""
    given = {name: value.strip() for name, value in values.items() if value.strip()}
    try:
        return Settings.model_validate(EMBEDDED_DEFAULTS | given if "LLM_FILE" in given else given)
    except ValidationError as error:
        name = error.errors()[0]["loc"][0]
        expected = next(field.description for field in Settings.model_fields.values() if field.alias == name)
        raise RapportError(f"{name} doit être {expected} : corrigez ce réglage dans .env.") from None


def write_settings(path: Path, values: dict[str, str]) -> None:
    """Set values in a `.env` file, and keep its other lines.

    The file changes in one step, so that an old key never stands beside a new address.
    """
    draft = path.with_name(".env.nouveau")
    write_bytes(draft, read_text(path).encode(), mode=0o600)
    for name, value in values.items():
        quotes = "never" if re.fullmatch(r"[\w./:@+-]*", value) else "always"
        patiently(partial(set_key, draft, name, value, quote_mode=quotes))
    move(draft, path)
