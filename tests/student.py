"""A student's workspace, and the real command line run on it."""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from AgentReact.cli import main
from AgentReact.evidence.snapshot import take_snapshot
from RAG.notes import read_notes
from RAG.workspace.paths import Workspace

ROOT = Path(__file__).resolve().parent.parent
START = [sys.executable, str(ROOT / "AgentReact" / "start.py")]
EXAMPLE = ROOT / "AgentReact" / "example"
# Set empty, since the environment wins over a developer's own AgentReact/.env.
UNSET = dict.fromkeys(
    """OPENAI_API_KEY OPENAI_BASE_URL LLM_MODEL LLM_TIMEOUT LLM_CONTEXT LLM_MAX_CALLS LLM_MAX_TOKENS LLM_CONCURRENCY
    LLM_FILE LLM_MODE LLM_SIZE SEARCH_EMBEDDER SEARCH_RERANKER
    TAVILY_API_KEY TAVILY_BASE_URL REPORT_LANGUAGE MLFLOW_TRACKING_URI EDITOR VISUAL""".split(),
    "",
)
NOTES = {
    "semaine_1.md": """# Semaine 1, du 3 au 7 mars 2025

Je suis accueillie chez Verdana par Nadia Roux, ma tutrice. La serre abrite 1 200 plants de tomates.

J'ai installé six sondes d'humidité et je les ai reliées à Grafana. L'arrosage consomme 3,5 litres par plant.
""",
    "semaine_2.md": """# Semaine 2, du 10 au 14 mars 2025

J'ai comparé deux programmateurs pour l'arrosage. Décision : on part sur Rainbird, le moins cher des deux.

Le rendement des tomates est estimé à 62 % de celui de l'an dernier. Nous avons écarté Netafim, trop cher pour la serre.
""",
    "semaine_3.md": """# Semaine 3, du 17 au 21 mars 2025

Une attaque de pucerons a touché les poivrons. \
J'ai lâché des coccinelles dans le tunnel nord, et les pucerons ont disparu en 90 minutes.

On abandonne Rainbird, qui tombe en panne avec l'humidité. \
Le rendement réel des tomates est de 71 %, et non de 62 %. Les courbes de Grafana le confirment.
""",
}
EXCERPTS = {"LLM_CONTEXT": "8000"}  # a window that no whole sources fit in
SENSORS = "J'ai installé six sondes d'humidité et je les ai reliées à Grafana [@S1]."
PESTS = "Une attaque de pucerons a touché les poivrons [@S3]."
TIMERS = "J'ai comparé deux programmateurs pour l'arrosage [@S2]."


def bare_example(folder):
    """The example's weeks and subject sheet, without what the student and the school add to them."""
    extras = shutil.ignore_patterns("consignes*", "*.bib", "*.png", "complements.md")
    return Student(shutil.copytree(EXAMPLE, folder, ignore=extras, dirs_exist_ok=True))


class Silent:
    def notice(self, text, style=""):
        pass

    def stream(self, text):
        pass

    def received(self, words):
        pass

    def waiting(self):
        return nullcontext()

    def countdown(self, what, seconds):
        return nullcontext()

    def track(self, items, total, label):
        return items


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)


class Student:
    def __init__(self, root, files=None):
        self.root, self.settings = root, {}
        self.workspace = Workspace(root)
        self.workspace.notes.mkdir(parents=True, exist_ok=True)
        for name, content in (files or {}).items():
            self.note(name, content)

    def save(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def note(self, name, content):
        return self.save(f"documents_projet/{name}", content)

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    @property
    def report(self):
        return self.read("rapport/rapport.md") if self.workspace.report.exists() else ""

    @property
    def notes(self):
        return read_notes(self.workspace)

    def snapshot(self, encoders):
        return take_snapshot(self.workspace, self.notes, encoders, "fr")

    def environment(self, **settings):
        return {**os.environ, **UNSET, **self.settings, **settings}

    def run(self, *arguments, answers=(), **settings):
        """In this process, which spares each test the imports."""
        typed = io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in answers).encode()))
        out, err = io.StringIO(), io.StringIO()
        with (
            mock.patch.dict(os.environ, self.environment(**settings)),
            mock.patch("sys.stdin", typed),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                status = main([*arguments, "--workspace", str(self.root)])
            except SystemExit as leaving:
                status = leaving.code
        return Run(status, out.getvalue(), err.getvalue())

    def spawn(self, *arguments, answers=(), command=START, **settings):
        done = subprocess.run(
            [*command, *arguments, "--workspace", str(self.root)],
            input="".join(f"{line}\n" for line in answers),
            env=self.environment(**settings),
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        return Run(done.returncode, done.stdout, done.stderr)

    def ask(self, *answers, flags=(), **settings):
        """One request, then these answers."""
        return self.run("--prompt", "Rédige mon rapport.", *flags, answers=answers, **settings)

    def inquire(self, *answers, flags=(), **settings):
        """The same with a request that asks for no writing, so that a model may rightly write nothing."""
        return self.run("--prompt", "Regarde mes notes.", *flags, answers=answers, **settings)

    def editor(self, code):
        """An EDITOR that runs Python `code`, with the file to edit as `path`."""
        script = self.save("editor.py", f"import pathlib, sys\npath = pathlib.Path(sys.argv[1])\n{code}\n")
        return f'"{sys.executable}" "{script}"'
