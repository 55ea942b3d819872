"""`rapport check`: hold the report, or any draft, against the notes."""

import re
from pathlib import Path

from AgentReact.check import Checked
from AgentReact.cli.approvals import show_findings
from AgentReact.cli.commands.status import show_gaps
from AgentReact.cli.invocation import Invocation, print_json
from AgentReact.cli.terminal import Terminal
from AgentReact.evidence.snapshot import Desk
from AgentReact.report.kinds import SCHEDULE_TITLES, Kind, kind_of
from AgentReact.report.outline import Outline
from RAG.sources.readers import Unreadable, read_lines
from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_text

COVER_LINES = 15
CAPTION = re.compile(r"- (?:Figure|Tableau|Table) \d+ – ")


def _draft(path: Path) -> str:
    if not path.is_file():
        raise RapportError(f"{path} n'existe pas : donnez le chemin d'un fichier Markdown ou DOCX.")
    try:
        lines = read_lines(path)
    except Unreadable as reason:
        raise RapportError(f"{path.name} : {reason}.") from None
    if path.suffix.lower() in (".md", ".markdown", ".txt", ""):
        return read_text(path)
    # A line of the result is a paragraph of the document.
    rows = [line.rendered() if line.level else f"- {line.text}" for line in lines if line.text and not line.code]
    outline = Outline("\n".join(rows))
    opening = next((part.start for part in outline.parts if kind_of(part.title) in (Kind.THANKS, Kind.INTRODUCTION)), 0)
    # The cover and the charts that export computes are not the student's claims.
    skipped = {*range(opening if opening <= COVER_LINES else 0)}
    skipped.update(at for part in outline.parts if part.title in SCHEDULE_TITLES for at in range(part.start, part.end))
    return "\n".join("" if at in skipped or CAPTION.match(row) else row for at, row in enumerate(rows))


def checked_draft(desk: Desk, text: str) -> Checked:
    if not text.strip():
        raise RapportError("Il n'y a encore rien à vérifier : lancez « rapport » pour rédiger, ou donnez un fichier.")
    checked = desk.checker.check(text)
    if "[@" in text:  # A draft that cites nothing was not written to.
        checked.doubts = sorted(checked.doubts + desk.checker.uncited(text), key=lambda doubt: doubt.line)
    return checked


def show_check(desk: Desk, terminal: Terminal, text: str, checked: Checked) -> None:
    show_findings(terminal, "Écarts avec vos notes", [one.to_json() for one in checked.findings], "red", lines=True)
    show_findings(terminal, "À relire", [one.to_json() for one in checked.doubts], "yellow", lines=True)
    if not checked.findings:
        terminal.say("\nAucun écart relevé. Cela ne prouve pas que tout est vrai : relisez avant de rendre.", "green")
    show_gaps(desk, terminal, text)


def run(invocation: Invocation) -> int:
    desk, arguments = invocation.desk, invocation.arguments
    invocation.warn_of_reading()
    text = _draft(arguments.file) if arguments.file else desk.report.read().text
    checked = checked_draft(desk, text)
    if arguments.json:
        gaps = desk.gaps(text)
        found = {
            "findings": [one.to_json() for one in checked.findings],
            "doubts": [one.to_json() for one in checked.doubts],
        }
        print_json(
            found
            | {
                "weeks_missing": gaps.weeks,
                "topics_missing": gaps.topics,
                "weeks_without_notes": desk.notes.journal.missing,
            }
        )
    else:
        show_check(desk, invocation.terminal, text, checked)
    return int(bool(checked.findings))
