"""Offering the writer that runs on the laptop, and fetching it once the student has agreed."""

from pathlib import Path

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.models.embedded import catalogue, engine
from AgentReact.settings import EMBEDDED_DEFAULTS, read_settings, write_settings
from RAG.workspace.errors import RapportError
from RAG.workspace.files import write_text

WHAT_IT_DOES = (
    "Un modèle de langue peut tourner sur cet ordinateur : c'est gratuit, et vos notes n'en sortent pas. "
    "Il titre les parties et met vos notes en phrases ; un grand modèle en ligne rédige bien mieux."
)


def _agrees(terminal: Terminal, question: str) -> bool:
    terminal.say(f"{question} (o/n)", "bold")
    return (terminal.ask("? ", fresh=True) or "").strip().lower() in ("o", "oui")


def _gigabytes(size: int) -> str:
    return f"{size / catalogue.GIGABYTE:.1f} Go".replace(".", ",")


def _duration(size: int, invocation: Invocation) -> str:
    words = sum(len(entry.text.split()) for entry in invocation.notes().journal.entries)
    return f"environ {catalogue.minutes(size, words)} minutes pour votre rapport"


def require_engine(invocation: Invocation) -> None:
    terminal, size = invocation.terminal, _gigabytes(engine.ENGINE_BYTES)
    if engine.ENGINE_PART.is_installed:
        return
    may_ask = terminal.interactive or invocation.arguments.command == "setup"
    question = f"LLM_FILE demande le moteur {engine.ENGINE} ({size} à télécharger). L'installer ?"
    if not (invocation.arguments.yes or (may_ask and _agrees(terminal, question))):
        raise RapportError(
            f"LLM_FILE demande le moteur {engine.ENGINE} ({size}) : relancez avec --yes pour l'installer."
        )
    engine.install(terminal)


def fetched_model(invocation: Invocation) -> Path | None:
    """Offer the best model that fits, then lighter ones. Return None if the student takes none."""
    from AgentReact.models.embedded.download import download, look_up

    terminal, was_found = invocation.terminal, False
    if not (models := catalogue.fitting()):
        raise RapportError("Cet ordinateur a trop peu de mémoire pour un modèle (6 Go) : choisissez-en un en ligne.")
    for model in models:
        if not (file := look_up(model.repository, model.file)):
            continue
        was_found, missing = (
            True,
            file.size - file.held + (0 if engine.ENGINE_PART.is_installed else engine.ENGINE_BYTES),
        )
        cost = f"{_gigabytes(missing)} à télécharger, puis {_duration(file.size, invocation)}"
        terminal.say(f"{model.name} ({model.repository}) : {cost}.")
        if _agrees(
            terminal, "L'installer ?" if model is models[-1] else "L'installer ? Sinon, j'en propose un plus léger."
        ):
            if not engine.ENGINE_PART.is_installed:
                engine.install(terminal)
            return download(file, terminal)
    if not was_found:
        raise RapportError(
            "Aucun modèle n'est accessible chez son éditeur : vérifiez la connexion, ou donnez votre propre fichier "
            "GGUF dans « rapport setup »."
        )
    return None


def embedded_settings(file: Path) -> dict[str, str]:
    """Nothing of a former provider must stay, here or in the shared `.env`."""
    former = dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_KEY", "LLM_MODEL"), "")
    return former | EMBEDDED_DEFAULTS | {"LLM_MODE": "auto", "LLM_FILE": file.as_posix()}


def announce(invocation: Invocation) -> None:
    """Say, before the work starts, what an embedded model will take."""
    if file := invocation.settings.file:
        engine.require_gguf(file)
        require_engine(invocation)
        invocation.terminal.say(
            f"Avec {file.stem}, comptez "
            f"{_duration(file.stat().st_size, invocation)} ; Ctrl-C interrompt, et le travail se reprend."
        )


def offer_once(invocation: Invocation) -> None:
    """At the first conversation with no model. A failure is said, and the conversation goes on without one."""
    terminal, workspace = invocation.terminal, invocation.workspace
    offered = workspace.data / "modele_propose"
    if invocation.settings.has_model or invocation.settings.offline or offered.exists():
        return
    terminal.rule("Un rédacteur sur cet ordinateur ?")
    terminal.say(WHAT_IT_DOES)
    try:
        if _agrees(terminal, "Voir sa taille et le temps qu'il prendrait ?") and (file := fetched_model(invocation)):
            write_settings(workspace.root / ".env", embedded_settings(file))
            invocation.settings = read_settings(workspace.root)
    except RapportError as error:
        terminal.notice(str(error))
    write_text(offered, "")
