"""How long the commands and the agent's steps take, and how that grows with the notes."""

import re
import sys
import time
from datetime import date, timedelta
from itertools import pairwise
from statistics import median

import docx
import pypdfium2

from benchmarks.cost import TITLES
from benchmarks.measuring import command, longer, measured
from tests.rag.test_git import repository
from tests.servers import ChatServer, call
from tests.student import ROOT, Student, bare_example

WRITE = ("--yes", "--prompt", "Rédige mon rapport.")
STEPS, FILES, COMMITS = 500, 20_000, 5_000
WRITTEN_REPORT = ROOT / "docs/example/rapport.md"


def _usual(run):
    return f"{median(run().seconds for _ in range(5)):.2f} s"


def _steps(student):
    """The time from one request to the next, against a server that answers at once."""
    clocks = []

    def step(request):
        clocks.append(time.perf_counter())
        return call("read_file", path=f"semaine_{len(clocks) % 25 + 1:02}.md")

    with ChatServer() as chat:
        chat.script(call("propose_plan", sections=[{"title": title} for title in TITLES]), *[step] * STEPS)
        student.spawn(*WRITE, **chat.settings)
    gaps = [1000 * (later - earlier) for earlier, later in pairwise(clocks)]
    yield "a step, among the first 100", f"{median(gaps[:100]):.0f} ms"
    yield f"a step, among the last 100 of {STEPS}", f"{median(gaps[-100:]):.0f} ms"
    size = sum(path.stat().st_size for path in student.workspace.data.glob("conversation*"))
    yield "the conversation's store after them", f"{size / 2**20:.1f} MB"


def _repeated(text, times):
    """A report with its parts several times over. Each copy's sentences differ, so that none is known already."""
    parts = text[text.index("## ") :]
    return "\n".join(
        re.sub(r"(?m)^(## .*)", rf"\1 {copy}" if copy else r"\1", parts).replace(" [@", " " + "donc " * copy + "[@")
        for copy in range(times)
    )


def _with_a_repository(student):
    days = (date(2025, 3, 3) + timedelta(number * 170 // COMMITS) for number in range(COMMITS))
    commits = [("Léa <lea@ecole.example>", str(day), f"Règle le capteur {at}") for at, day in enumerate(days)]
    repository(student.workspace.notes / "projet", commits)
    for number in range(FILES):
        student.note(f"projet/module{number // 100}/fichier{number}.{('py', 'md')[number % 2]}", "Semaine 99")
    return student


def _importing(student):
    file = docx.Document(student.root / "rapport/rapport.docx")
    for paragraph in [one for one in file.paragraphs if one.style.name == "Body Text" and one.runs][::5]:
        paragraph.runs[0].text = f"Ainsi {paragraph.runs[0].text}"
    file.save(path := student.root / "retour.docx")
    return f"{command(student, 'import', str(path), '--yes').seconds:.2f} s"


def commands(scratch, options):
    yield "what", "time"
    yield (
        "baseline: Python importing LangGraph",
        _usual(lambda: measured([sys.executable, "-c", "import langgraph.graph"])),
    )
    student = Student(scratch / "demo")
    yield "`demo`", f"{command(student, 'demo').seconds:.0f} s"
    yield "`--help`", _usual(lambda: command(student, "--help"))
    yield "`weeks`", _usual(lambda: command(student, "weeks"))
    crowded = _with_a_repository(bare_example(scratch / "git"))
    yield f"`weeks`, beside {FILES:,} files and {COMMITS:,} commits", _usual(lambda: command(crowded, "weeks"))
    yield "to the first prompt and out, weeks prepared", _usual(lambda: command(student))
    written = WRITTEN_REPORT.read_text(encoding="utf-8")
    student.save("rapport/rapport.md", written)
    student.save("complements.md", WRITTEN_REPORT.with_name("complements.md").read_bytes())
    for name in ("soutenance.md", "questions.md"):
        student.workspace.report.with_name(name).unlink()
    yield "`defence`, with no model", f"{command(student, 'defence', '--yes').seconds:.1f} s"
    student.save("rapport/rapport.md", _repeated(written, 2))
    yield f"`check`, {len(student.report.split()):,} words by a model", f"{command(student, 'check').seconds:.0f} s"
    yield "the same `check` again", _usual(lambda: command(student, "check"))
    seconds = _usual(lambda: command(student, "export"))
    pages = len(pypdfium2.PdfDocument(student.root / "rapport/rapport.pdf"))
    yield f"`export`, {pages} pages with {student.report.count('```mermaid')} diagrams", seconds
    yield "`import` of that DOCX, with a word changed in one paragraph of five", _importing(student)
    yield from _steps(bare_example(scratch / "steps"))


def scale(scratch, options):
    steps = {
        "`weeks`": ("weeks",),
        "`index`": ("index",),
        "offline report": WRITE,
        "first prompt": (),
        "`check`": ("check",),
        "`export`": ("export",),
    }
    yield "weeks", *steps
    for weeks in (25, 250):
        student = longer(scratch / str(weeks), weeks)
        runs = [command(student, *arguments) for arguments in steps.values()]
        yield weeks, *(f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in runs)
