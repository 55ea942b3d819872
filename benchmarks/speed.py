"""How long the commands take, and how that grows with the notes."""

import io
import re
import sys
from datetime import date, timedelta
from statistics import median

import docx
import pypdfium2
from PIL import Image

from AgentReact.report.citations import without_citations
from benchmarks.measuring import command, longer, measured
from tests.publish.test_pages import photo, saved
from tests.rag.test_git import repository
from tests.student import ROOT, Student, bare_example

WRITE = ("--yes", "--prompt", "Rédige mon rapport.")
FILES, COMMITS = 20_000, 5_000
PICTURES, DIAGRAMS = 20, 10
WRITTEN_REPORT = ROOT / "docs/example/rapport.md"


def _usual(run):
    return f"{median(run().seconds for _ in range(5)):.2f} s"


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
    return command(student, "import", str(path), "--yes")


def _photo(width, height):
    """It weighs about 500 kB, as a photo does once a phone has sent it."""
    return saved(Image.open(io.BytesIO(photo(width // 4, height // 4))).resize((width, height)), "jpeg")


def _illustrated(student, written):
    """Fifty pages, with ten diagrams and twenty pictures that all differ."""
    parts = re.split(r"(?m)^(?=## )", _repeated(re.sub(r"(?s)```mermaid.*?```", "", written), 2))[1:]
    for number in range(PICTURES):
        student.save(f"rapport/images/{number}.jpg", _photo(1600 + number, 1200))
        parts[number % len(parts)] += f"\n![Photo {number}](images/{number}.jpg)\n\n"
    for number in range(DIAGRAMS):
        arrows = "".join(f"  E{step}[Étape {number}.{step}] --> E{step + 1}\n" for step in range(5))
        parts[-1 - number] += f"\nFigure : Chaîne {number}\n\n```mermaid\nflowchart LR\n{arrows}```\n\n"
    student.save("rapport/rapport.md", "".join(parts))


def _exporting_after_an_edit(student):
    student.save("rapport/rapport.md", student.report.replace(" [@", " ainsi [@", 1))
    return command(student, "export")


def commands(scratch, options):
    yield "what", "time"
    yield (
        "baseline: Python importing LangGraph",
        _usual(lambda: measured([sys.executable, "-c", "import langgraph.graph"])),
    )
    student = Student(scratch / "demo")
    command(student, "demo")
    yield "`--help`", _usual(lambda: command(student, "--help"))
    yield "`weeks`", _usual(lambda: command(student, "weeks"))
    crowded = _with_a_repository(bare_example(scratch / "git"))
    yield f"`weeks`, beside {FILES:,} files and {COMMITS:,} commits", _usual(lambda: command(crowded, "weeks"))
    written = WRITTEN_REPORT.read_text(encoding="utf-8")
    student.save("rapport/rapport.md", written)
    student.save("complements.md", WRITTEN_REPORT.with_name("complements.md").read_bytes())
    for name in ("soutenance.md", "questions.md"):
        student.workspace.report.with_name(name).unlink()
    yield "`defence`, with no model", f"{command(student, 'defence', '--yes').seconds:.1f} s"
    student.save("rapport/rapport.md", _repeated(written, 2))
    yield f"`check`, {len(student.report.split()):,} words by a model", f"{command(student, 'check').seconds:.0f} s"
    yield "the same `check` again", _usual(lambda: command(student, "check"))
    draft = student.save("brouillon.md", without_citations(student.report).replace("donc ", "alors "))
    yield "`feedback` on as many words, with no model", f"{command(student, 'feedback', str(draft)).seconds:.1f} s"
    _illustrated(student, written)
    first = command(student, "export").seconds
    seconds = _usual(lambda: _exporting_after_an_edit(student))
    pages = len(pypdfium2.PdfDocument(student.root / "rapport/rapport.pdf"))
    yield f"`export`, {pages} pages with {DIAGRAMS} diagrams and {PICTURES} photos, after an edit", seconds
    yield "the same, when no picture has been laid out before", f"{first:.2f} s"
    yield "`import` of that DOCX, with a word changed in one paragraph of five", f"{_importing(student).seconds:.2f} s"


def scale(scratch, options):
    steps = {
        "`weeks`": ("weeks",),
        "`index`": ("index",),
        "offline report": WRITE,
        "first prompt": (),
        "`check`": ("check",),
        "`export`": ("export",),
    }
    columns = []
    for weeks in (25, 250):
        student = longer(scratch / str(weeks), weeks)
        runs = {name: command(student, *arguments) for name, arguments in steps.items()}
        columns.append(runs | {"`import`": _importing(student), "`defence`": command(student, "defence", "--yes")})
    yield "command", "25 weeks", "250 weeks"
    for name in columns[0]:
        yield name, *(f"{runs[name].seconds:.1f} s, {runs[name].megabytes:.0f} MB" for runs in columns)
