"""Installing llama.cpp's server, and starting it on loopback."""

import atexit
import json
import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from AgentReact.settings import Settings
from RAG.language.text import clip
from RAG.workspace import extras
from RAG.workspace.errors import RapportError
from RAG.workspace.progress import Progress

ENGINE = "xllamacpp"
ENGINE_PART = extras.Extra([ENGINE], [f"{ENGINE}==2026.10.11549"], 100)


def install(progress: Progress) -> None:
    progress.notice(f"Installation du moteur {ENGINE}…", "dim")
    if error := extras.install(ENGINE_PART):
        raise RapportError(
            f"Le moteur n'a pas pu être installé ({error}) : vérifiez la connexion. "
            "S'il n'existe pas pour cet ordinateur, choisissez Ollama dans « rapport setup »."
        )


def cores() -> int:
    """Return how many threads the engine should run.

    Two threads on one core slow each other, but a machine of one core and two threads gains by both.
    """
    return max(psutil.cpu_count(logical=False) or 1, min(2, psutil.cpu_count() or 1))


def require_gguf(file: Path) -> None:
    if not file.is_file():
        raise RapportError(f"{file} n'existe pas : corrigez LLM_FILE dans .env, ou lancez « rapport setup ».")
    with file.open("rb") as opened:
        if opened.read(4) != b"GGUF":
            raise RapportError(f"{file.name} n'est pas un modèle au format GGUF : corrigez LLM_FILE dans .env.")


def start_engine(settings: Settings, progress: Progress) -> Settings:
    """Start the engine on the model's file, and return the settings that reach it."""
    assert settings.file
    require_gguf(settings.file)
    if not ENGINE_PART.is_installed:
        raise RapportError("LLM_FILE demande le moteur intégré : installez-le avec « rapport setup ».")
    progress.notice(f"Chargement de {settings.file.name}…", "dim")
    key = secrets.token_hex(16)
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        # In a group of its own: Ctrl-C stops a reply, and must leave the engine for the next.
        engine = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("serve.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        atexit.register(engine.kill)
        assert engine.stdin and engine.stdout
        config = {"file": str(settings.file), "key": key, "context": settings.context, "threads": cores()}
        try:
            with engine.stdin:
                json.dump(config | {"parent": os.getpid()}, engine.stdin)
            address = engine.stdout.readline().strip()
        except KeyboardInterrupt:
            engine.kill()  # The next call starts another.
            raise
        if not address:
            log.seek(0)
            cause = next((line.partition("error")[2] for line in log if "error" in line), "mémoire insuffisante ?")
            raise RapportError(
                f"Le moteur n'a pas pu charger {settings.file.name} ({clip(cause, 160)}) : fermez d'autres programmes, "
                "baissez LLM_CONTEXT, ou téléchargez de nouveau ce fichier."
            )
    return settings.model_copy(update={"base_url": f"{address}/v1", "api_key": key})
