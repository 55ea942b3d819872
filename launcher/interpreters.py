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
from launcher.systems import ADVISED, System, how_to_get_python, pythons_for, require_a_supported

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
    path: Path
    version: str
    system: System
    modules: list[str]  # of pip and ensurepip, which Debian ships apart
    packages: Path

    @property
    def has_wheels(self) -> bool:
        return self.version in pythons_for(self.system)


def _output(command: list[str | Path], seconds: int = PROBE_SECONDS) -> str:
    """Return nothing if it fails."""
    # A Python built with old tools is otherwise told that every macOS is 10.16.
    environment = {**os.environ, "SYSTEM_VERSION_COMPAT": "0"}
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds, env=environment)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else done.stdout.decode(errors="replace")


def probed(path: Path) -> Interpreter | None:
    try:
        told = json.loads(_output([path, "-I", Path(__file__).with_name("probe.py")]))
    except ValueError:
        return None
    name, machine, release = told["system"]
    system = System(name, machine, tuple(release))
    return Interpreter(path, told["version"], system, told["modules"], Path(told["packages"]))


def _downloaded() -> list[Path]:
    return [path for pattern in ("*/python.exe", "*/bin/python3") for path in (home_folder() / "python").glob(pattern)]


def _installed() -> Iterator[Path]:
    yield from map(Path, filter(None, map(shutil.which, NAMES)))
    if os.name == "nt":
        yield from map(Path, re.findall(r"[A-Za-z]:\\.*\.exe", _output(["py", "-0p"])))
    for root, patterns in USUAL_PLACES.items():
        yield from (path for one in patterns for path in sorted(Path(root).expanduser().glob(one), reverse=True))
    yield from _downloaded()


def _first_fit(paths: Iterable[Path]) -> Interpreter | None:
    return next((one for one in map(probed, paths) if one and one.has_wheels and "ensurepip" in one.modules), None)


def _download(system: System) -> Interpreter | None:
    """uv fetches a Python for rapport alone, and changes nothing else on the computer."""
    say(f"Téléchargement de Python {ADVISED} (50 Mo), dans {home_folder()}…")
    wanted = f"cpython-{ADVISED}-windows-x86_64-none" if system.name == "win32" else ADVISED
    with tempfile.TemporaryDirectory() as scratch:
        if not shutil.which("uv"):
            pip: list[str | Path] = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--retries=1"]
            _output([*pip, "--target", scratch, "uv"], DOWNLOAD_SECONDS)
        if uv := shutil.which("uv") or next(Path(scratch).glob("*/uv.exe" if os.name == "nt" else "bin/uv"), None):
            options: list[str | Path] = ["--no-bin", "--no-registry", "--install-dir", home_folder() / "python"]
            _output([uv, "python", "install", *options, wanted], DOWNLOAD_SECONDS)
    return _first_fit(_downloaded())


def fit_interpreter() -> Interpreter:
    own = probed(Path(sys.executable))
    if own and own.has_wheels and "ensurepip" in own.modules:
        return own
    if not (found := _first_fit(_installed())):
        system = own.system if own else System(sys.platform, "")
        require_a_supported(system)
        if not (found := _download(system)):
            if own and own.has_wheels:
                raise Refusal(f"Il manque à Python son module venv : sudo apt install python{own.version}-venv")
            raise Refusal(
                f"Ce Python ({own and own.version}, {system.machine}) n'a pas les bibliothèques de rapport, "
                f"et aucun autre n'a pu être trouvé ni téléchargé.\n{how_to_get_python(system)}\n"
                "Relancez ensuite la même commande : elle le trouvera."
            )
    say(f"Le Python qui a lancé run.py ne convient pas : rapport prend Python {found.version} ({found.path}).")
    return found
