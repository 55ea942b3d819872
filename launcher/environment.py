"""The virtual environment: used as it is, completed, or made again."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

from launcher.installing import cause_of, install
from launcher.interpreters import fit_interpreter, probed
from launcher.messages import Refusal, say
from launcher.systems import require_visual_cpp

NEEDED_GIGABYTES = 3  # with the models
VENV_PARTS = {"bin", "scripts", "include", "lib", "lib64", "share", ".gitignore", ".ds_store"}
LOADS_NATIVE_CODE = """
from importlib.util import find_spec
for name in filter(find_spec, ["onnxruntime", "typst", "chromadb"]):
    __import__(name)
"""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _run_for_error(command: list[str | Path]) -> str:
    """Run a command. Return why it failed, or an empty string if it succeeded."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if not done.returncode:
        return ""
    return cause_of(done.stdout.decode(errors="replace")) or f"Erreur {done.returncode}."


class Environment:
    """The virtual environment that rapport runs in, with a stamp that records what is installed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.stamp = folder / "rapport.json"  # written last, so that an interrupted installation goes on

    def _base_digest(self) -> str:
        """Identify the Python that the environment was made from, which may since have been upgraded or removed."""
        settings = (self.folder / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
        homes = [line.partition("=")[2].strip() for line in settings.splitlines() if line.startswith("home")]
        return _digest(f"{settings} {self.python.stat().st_mtime} {[Path(home).exists() for home in homes]}")

    def _met_requirements(self) -> list[str] | None:
        """Return the digests of the requirements that the environment is known to meet, or None if it is damaged."""
        if not self.stamp.exists():
            return []
        try:
            stamp = json.loads(self.stamp.read_bytes())
            if set(stamp["modules"]) <= set(os.listdir(self.folder / stamp["packages"])):  # noqa: PTH208
                return stamp["meets"] if stamp["base"] == self._base_digest() else []
        except (OSError, ValueError):
            pass
        return None

    def _is_usable(self) -> bool:
        """Tell whether the environment's Python runs, installs into this folder, and has wheels and pip."""
        python = probed(self.python)
        if not python:
            return False
        installs_here = self.folder.resolve() in python.packages.resolve().parents
        return installs_here and python.has_wheels and "pip" in python.modules

    def _make(self) -> None:
        """Create the environment anew. Refuse to clear a folder that holds anything else."""
        python = fit_interpreter()
        if python.system.name == "win32":
            require_visual_cpp()
        names = {path.name.lower() for path in self.folder.glob("*")}
        is_an_environment = names <= VENV_PARTS or names & {"pyvenv.cfg", self.stamp.name, "installation.log"}
        if not is_an_environment:
            raise Refusal(f"{self.folder} n'est pas un environnement Python : déplacez-le, puis relancez.")
        if names:
            say(f"{self.folder} est abîmé, ou vient d'un autre Python : il est refait.")
        self.folder.mkdir(parents=True, exist_ok=True)
        if not names and shutil.disk_usage(self.folder).free < NEEDED_GIGABYTES * 10**9:
            raise Refusal(f"Il faut {NEEDED_GIGABYTES} Go libres pour {self.folder} : libérez de la place.")
        # `python` may belong to the environment that is about to be cleared: then use the Python that it links to.
        base = os.path.realpath(python.path) if self.folder in python.path.parents else python.path
        if cause := _run_for_error([base, "-m", "venv", "--clear", self.folder.resolve()]):
            raise Refusal(f"{self.folder} n'a pas pu être créé. {cause}")

    def _install(self, requirements: str) -> str:
        """Install the requirements. Return why the libraries do not load, or an empty string if they do."""
        say(f"Installation dans {self.folder} (quelques minutes, une seule fois)")
        install(self.python, requirements, self.folder)
        return _run_for_error([self.python, "-c", LOADS_NATIVE_CODE])

    def _failure_marker(self, cause: str) -> Path:
        """Return the path of the file that records that a new environment failed with this cause."""
        return self.folder / f"failed-{_digest(cause)[:12]}"

    def provide(self, lists: list[str]) -> None:
        """Install what is missing to meet these lists of requirements. Each list includes the lists before it."""
        wanted = [_digest(requirements) for requirements in lists]
        met = self._met_requirements()
        if set(wanted) <= set(met or []):
            return
        cause = ""
        must_remake = met is None or not self._is_usable()
        if not must_remake:
            self.stamp.unlink(missing_ok=True)
            cause = self._install(lists[-1])
            # If a new environment has failed the same way, the fault is the system's: remaking it would not help.
            must_remake = bool(cause) and not self._failure_marker(cause).exists()
        if must_remake:
            self._make()
            if cause := self._install(lists[-1]):
                self._failure_marker(cause).touch()
        if cause:
            raise Refusal(f"Les bibliothèques sont installées, mais ne se chargent pas. {cause}")
        self._write_stamp(wanted)

    def _write_stamp(self, meets: list[str]) -> None:
        packages = next(self.folder.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"))
        modules = [path.name for path in packages.iterdir() if path.name.isidentifier() and path.name[0] != "_"]
        stamp = {"meets": meets, "base": self._base_digest(), "packages": str(packages.relative_to(self.folder))}
        self.stamp.write_text(json.dumps({**stamp, "modules": modules}))
