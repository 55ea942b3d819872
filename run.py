"""Make `.venv` and install when needed, then run `rapport ARGS`, or the checks with `test`. Standard library only."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHECKS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["lint-imports"], ["mypy"], ["pytest", "-n", "2"]]


def install(requirements: Path) -> None:
    # Written last, so that an interrupted installation is done again.
    stamp = VENV / f"{requirements.stem}.installed"
    wanted = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installation des dépendances (quelques minutes, une seule fois)…", file=sys.stderr)
    steps = [[str(PYTHON), "-m", "pip", "install", "--quiet", "-r", str(requirements)]]
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        steps.insert(0, [sys.executable, "-m", "venv", str(VENV)])
    for step in steps:
        if subprocess.call(step, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("L'installation a échoué : vérifiez la connexion et l'espace disque (3 Go), puis relancez.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must explain itself on an older Python)
        sys.exit("Il faut Python 3.11 ou plus récent : https://www.python.org/downloads/")
    install(ROOT / "requirements.txt")
    if arguments[:1] == ["test"]:
        install(ROOT / "requirements-dev.txt")
        for check in [*CHECKS[:-1], CHECKS[-1] + arguments[1:]]:
            if status := subprocess.call([str(PYTHON.with_name(check[0])), *check[1:]], cwd=ROOT):
                return status
        return 0
    os.environ["RAPPORT_INSTALL"] = "1"  # This environment is ours: optional parts go in it when they are needed.
    command = [str(PYTHON), str(ROOT / "AgentReact" / "start.py"), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec: wait, and leave Ctrl-C to the child.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
