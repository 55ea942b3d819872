"""Running pip: its progress, and the cause when it fails."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from launcher.messages import Refusal, say
from launcher.systems import NO_VISUAL_CPP

# The first that matches is the cause: with no network, pip also says that it collected no version.
CAUSES = {
    r"No space left|Errno 28\b|WinError 112\b|quota exceeded": "Le disque est plein : libérez 3 Go, puis relancez.",
    r"[Ll]ong [Pp]ath|WinError 206\b": "Un chemin est trop long pour Windows : déplacez ce dossier dans C:\\rapport.",
    r"DLL load failed": NO_VISUAL_CPP,
    r"WinError (5|32)\b|Errno 13\b": "Un fichier est verrouillé ou protégé : fermez les autres rapport, puis relancez.",
    r"CERTIFICATE_VERIFY_FAILED": (
        "Ce réseau, ou un antivirus, intercepte les connexions (certificat refusé) : vérifiez la date de l'ordinateur, "
        "ou relancez depuis un autre réseau, comme le partage de connexion d'un téléphone."
    ),
    r"ProxyError": "Le proxy refuse la connexion : corrigez HTTPS_PROXY, ou relancez depuis un autre réseau.",
    r"(?s)(Connection\w*Error|Timeout|[Cc]onnection broken|incomplete-download)(?!.*\n *Downloading)": (
        "Le téléchargement a échoué : vérifiez la connexion, puis relancez. Ce qui est déjà reçu est gardé."
    ),
    r"No matching distribution found for (?P<name>[^\s;]+)": (
        "{name} n'existe pas pour ce Python sur ce système, ou le dépôt que pip interroge ne l'a pas (pip config list)."
    ),
    r"ResolutionImpossible": "Les versions demandées sont incompatibles sur ce système : mettez rapport à jour.",
}


def cause_of(output: str) -> str:
    """Explain in French why a command failed, or else return the last line of its output."""
    for pattern, cause in CAUSES.items():
        if match := re.search(pattern, output):
            return cause.format(**match.groupdict())
    return "".join(output.strip().splitlines()[-1:])


def _current_stage(output: str) -> tuple[str, str]:
    """Return what pip is doing, and how far it is."""
    if names := re.search(r"(?m)^Installing collected packages: (.*)", output):
        return f"Mise en place de {names[1].count(',') + 1} bibliothèques", ""
    collected = re.findall(r"(?m)^Collecting ([\w.-]+)", output)
    files = re.findall(r"(?:Downloading|Using cached) (?:\S*/)?([\w.]+)-\S+\.whl \(", output)
    detail = f"{len(files)} sur {len(collected)} ({(files or collected)[-1]})" if collected else ""
    return "Téléchargement", detail


def _show_progress(pip: subprocess.Popen[bytes], log: Path) -> None:
    """Show pip's progress, read from its log, until pip ends."""
    start = time.monotonic()
    previous_stage = ""
    while pip.poll() is None:
        stage, detail = _current_stage(log.read_text(encoding="utf-8", errors="replace"))
        if sys.stderr.isatty():
            line = f"  {time.monotonic() - start:.0f} s · {stage} {detail}"
            print(f"\r{line:<78.78}", end="", file=sys.stderr, flush=True)
        elif stage != previous_stage:
            say(f"  {stage}…")
        previous_stage = stage
        time.sleep(0.2)
    if sys.stderr.isatty():
        say("")


def install(python: Path, requirements: str, folder: Path) -> None:
    """Install the requirements with pip, from wheels only: a missing wheel fails at once, not after a long build."""
    listed, log = folder / "requirements.txt", folder / "installation.log"
    listed.write_text(requirements, encoding="utf-8")
    command = [str(python), "-m", "pip", "install", "--only-binary=:all:", "--progress-bar=off", "-r", str(listed)]
    environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", "PIP_USER": "0"}
    with log.open("wb") as output:
        pip = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment)
    _show_progress(pip, log)
    if pip.returncode:
        cause = cause_of(log.read_text(encoding="utf-8", errors="replace"))
        raise Refusal(f"L'installation a échoué. {cause}\nLe détail est dans {log}")
