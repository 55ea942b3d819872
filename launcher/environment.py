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


def _failure(command: list[str | Path]) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return (cause_of(done.stdout.decode(errors="replace")) or f"Erreur {done.returncode}.") if done.returncode else ""


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.stamp = folder / "rapport.json"  # written last, so that an interrupted installation goes on

    def _base(self) -> str:
        """Identify the Python that it was made from, which may since have been upgraded or removed."""
        settings = (self.folder / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
        homes = [line.partition("=")[2].strip() for line in settings.splitlines() if line.startswith("home")]
        return _digest(f"{settings} {self.python.stat().st_mtime} {[Path(home).exists() for home in homes]}")

    def _stamped(self) -> list[str] | None:
        """Return the digests of the requirements that it is known to meet, or None if it is damaged."""
        if not self.stamp.exists():
            return []
        try:
            stamp = json.loads(self.stamp.read_bytes())
            if set(stamp["modules"]) <= set(os.listdir(self.folder / stamp["packages"])):  # noqa: PTH208
                return stamp["meets"] if stamp["base"] == self._base() else []
        except (OSError, ValueError):
            pass
        return None

    def _is_usable(self) -> bool:
        found = probed(self.python)
        is_its_own = found and self.folder.resolve() in found.packages.resolve().parents
        return bool(found and is_its_own and found.has_wheels and "pip" in found.modules)

    def _make(self) -> None:
        python = fit_interpreter()
        if python.system.name == "win32":
            require_visual_cpp()
        names = {path.name.lower() for path in self.folder.glob("*")}
        if not (names <= VENV_PARTS or names & {"pyvenv.cfg", self.stamp.name, "installation.log"}):
            raise Refusal(f"{self.folder} n'est pas un environnement Python : déplacez-le, puis relancez.")
        if names:
            say(f"{self.folder} est abîmé, ou vient d'un autre Python : il est refait.")
        self.folder.mkdir(parents=True, exist_ok=True)
        if not names and shutil.disk_usage(self.folder).free < NEEDED_GIGABYTES * 10**9:
            raise Refusal(f"Il faut {NEEDED_GIGABYTES} Go libres pour {self.folder} : libérez de la place.")
        # The base, since `python` may be this very environment's.
        base = os.path.realpath(python.path) if self.folder in python.path.parents else python.path
        if cause := _failure([base, "-m", "venv", "--clear", self.folder.resolve()]):
            raise Refusal(f"{self.folder} n'a pas pu être créé. {cause}")

    def _install(self, requirements: str) -> str:
        """Return why what was installed does not load, if it does not."""
        say(f"Installation dans {self.folder} (quelques minutes, une seule fois)")
        install(self.python, requirements, self.folder)
        return _failure([self.python, "-c", LOADS_NATIVE_CODE])

    def _failed_when_new(self, cause: str) -> Path:
        return self.folder / f"failed-{_digest(cause)[:12]}"

    def provide(self, lists: list[str]) -> None:
        """Each list of requirements holds those before it."""
        wanted, meets = [_digest(one) for one in lists], self._stamped()
        if set(wanted) <= set(meets or []):
            return
        is_kept = meets is not None and self._is_usable()
        if is_kept:
            self.stamp.unlink(missing_ok=True)
        cause = self._install(lists[-1]) if is_kept else ""
        # When a new one has failed the same way, the fault is the system's: making it again would only take minutes.
        if not is_kept or (cause and not self._failed_when_new(cause).exists()):
            self._make()
            if cause := self._install(lists[-1]):
                self._failed_when_new(cause).touch()
        if cause:
            raise Refusal(f"Les bibliothèques sont installées, mais ne se chargent pas. {cause}")
        self._write_stamp(wanted)

    def _write_stamp(self, meets: list[str]) -> None:
        packages = next(self.folder.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"))
        modules = [path.name for path in packages.iterdir() if path.name.isidentifier() and path.name[0] != "_"]
        stamp = {"meets": meets, "base": self._base(), "packages": str(packages.relative_to(self.folder))}
        self.stamp.write_text(json.dumps({**stamp, "modules": modules}))
