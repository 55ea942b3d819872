"""Finding a Python that has wheels, or getting one."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterable, Iterator, NamedTuple

from launcher.location import home_folder
from launcher.messages import Refusal, say
from launcher.systems import ADVISED, System, how_to_get_python, pythons_for, require_supported_system

PROBE_SECONDS, DOWNLOAD_SECONDS = 30, 600
NAMES = [f"python{version}" for version in (ADVISED, "3.12", "3.14", "3.11", "3", "")]
USUAL_PLACES = {
    "/": [
        "opt/homebrew/bin/python3.1?",
        "usr/local/bin/python3.1?",
        "Library/Frameworks/Python.framework/*/*/bin/python3",
    ],
    "~": [
        ".pyenv/versions/*/bin/python3",
        ".local/share/uv/python/*/bin/python3",
        "*conda3/bin/python3",
        "*conda3/python.exe",
        "AppData/Local/Programs/Python/*/python.exe",
    ],
}


class Interpreter(NamedTuple):
    """A Python on this computer, as `probe.py` describes it."""

    path: Path
    version: str
    system: System
    modules: list[str]  # of pip and ensurepip, which Debian ships apart
    packages: Path

    @property
    def has_wheels(self) -> bool:
        return self.version in pythons_for(self.system)

    @property
    def is_fit(self) -> bool:
        """Whether this Python can make an environment that rapport installs into."""
        return self.has_wheels and "ensurepip" in self.modules


def _output(command: list[str | Path], seconds: int = PROBE_SECONDS) -> str:
    """Run a command and return its output, or an empty string if it fails."""
    # A Python built with old tools is otherwise told that every macOS is 10.16.
    environment = {**os.environ, "SYSTEM_VERSION_COMPAT": "0"}
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds, env=environment)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else done.stdout.decode(errors="replace")


def probed(path: Path) -> Interpreter | None:
    """Ask the Python at `path` to describe itself. Return None if it does not answer."""
    try:
        answer = json.loads(_output([path, "-I", Path(__file__).with_name("probe.py")]))
    except ValueError:
        return None
    name, machine, release = answer["system"]
    system = System(name, machine, tuple(release))
    return Interpreter(path, answer["version"], system, answer["modules"], Path(answer["packages"]))


def _downloaded() -> list[Path]:
    """List the Pythons that the launcher has already downloaded."""
    return [path for pattern in ("*/python.exe", "*/bin/python3") for path in (home_folder() / "python").glob(pattern)]


def _installed() -> Iterator[Path]:
    """Yield the Pythons on the PATH, then in the usual places, then among those downloaded."""
    yield from map(Path, filter(None, map(shutil.which, NAMES)))
    if os.name == "nt":
        yield from map(Path, re.findall(r"[A-Za-z]:\\.*\.exe", _output(["py", "-0p"])))
    for root, patterns in USUAL_PLACES.items():
        for pattern in patterns:
            yield from sorted(Path(root).expanduser().glob(pattern), reverse=True)
    yield from _downloaded()


def _first_fit(paths: Iterable[Path]) -> Interpreter | None:
    return next((python for python in map(probed, paths) if python and python.is_fit), None)


def _download(system: System) -> Interpreter | None:
    """Fetch a Python for rapport alone with uv, which changes nothing else on the computer."""
    say(f"Téléchargement de Python {ADVISED} (50 Mo), dans {home_folder()}…")
    wanted = f"cpython-{ADVISED}-windows-x86_64-none" if system.name == "win32" else ADVISED
    with tempfile.TemporaryDirectory() as scratch:
        if not shutil.which("uv"):
            pip: list[str | Path] = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--retries=1"]
            _output([*pip, "--target", scratch, "uv"], DOWNLOAD_SECONDS)
        uv = shutil.which("uv") or next(Path(scratch).glob("*/uv.exe" if os.name == "nt" else "bin/uv"), None)
        if uv:
            options: list[str | Path] = ["--no-bin", "--no-registry", "--install-dir", home_folder() / "python"]
            _output([uv, "python", "install", *options, wanted], DOWNLOAD_SECONDS)
    return _first_fit(_downloaded())


def _download_or_refuse(running: Interpreter | None) -> Interpreter:
    """Download a Python, or raise a `Refusal` that says how to get one."""
    system = running.system if running else System(sys.platform, "")
    require_supported_system(system)
    if python := _download(system):
        return python
    if running and running.has_wheels:
        raise Refusal(f"Il manque à Python son module venv : sudo apt install python{running.version}-venv")
    raise Refusal(
        f"Ce Python ({running and running.version}, {system.machine}) n'a pas les bibliothèques de rapport, "
        f"et aucun autre n'a pu être trouvé ni téléchargé.\n{how_to_get_python(system)}\n"
        "Relancez ensuite la même commande : elle le trouvera."
    )


def fit_interpreter() -> Interpreter:
    """Return a Python that suits rapport: the running one, or else one that is installed, or else a download."""
    running = probed(Path(sys.executable))
    if running and running.is_fit:
        return running
    python = _first_fit(_installed()) or _download_or_refuse(running)
    say(f"Le Python qui a lancé run.py ne convient pas : rapport prend Python {python.version} ({python.path}).")
    return python
