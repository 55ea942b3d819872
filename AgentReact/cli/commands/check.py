"""`rapport check`: hold the report, or any draft, against the notes."""

import re
from pathlib import Path

from AgentReact.check import Checked, Checker
from AgentReact.cli.commands.status import show_gaps
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.views import print_json, show_findings
from AgentReact.evidence.coverage import find_gaps
from AgentReact.publish.typography import WORDS
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline
from RAG.sources.readers import Unreadable, read_lines
from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_text

COVER_LINES = 15
SCHEDULES = {words["schedule"] for words in WORDS.values()}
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
    opening = next((part.start for part in outline.parts if part.kind in (Kind.THANKS, Kind.INTRODUCTION)), 0)
    # The cover and the charts that export computes are not the student's claims.
    skipped = {*range(opening if opening <= COVER_LINES else 0)}
    skipped.update(at for part in outline.parts if part.title in SCHEDULES for at in range(part.start, part.end))
    return "\n".join("" if at in skipped or CAPTION.match(row) else row for at, row in enumerate(rows))


def _checked(invocation: Invocation, checker: Checker, draft: Outline, with_model: bool) -> Checked:
    if not draft.text.strip():
        raise RapportError("Il n'y a encore rien à vérifier : lancez « rapport » pour rédiger, ou donnez un fichier.")
    if with_model and not invocation.settings.has_model:
        raise RapportError("--model demande un modèle de langue : lancez « rapport setup », ou retirez --offline.")
    checked = checker.check(draft, for_judge=with_model)
    if with_model:
        from AgentReact.check.judge import Judge

        checked = Judge(invocation.model).settle(checked)
    if "[@" in draft.text:  # A draft that cites nothing was not written to.
        checked.doubts = sorted(checked.doubts + checker.uncited(draft), key=lambda doubt: doubt.line)
    return checked


def check_and_tell(
    invocation: Invocation, file: Path | None = None, as_json: bool = False, with_model: bool = False
) -> int:
    now, terminal = invocation.snapshot(), invocation.terminal
    draft = now.draft(_draft(file)) if file else now.report
    checked = _checked(invocation, Checker(now.corpus, invocation.encoders), draft, with_model)
    if as_json:
        gaps = find_gaps(draft, now.corpus)
        missing = {"weeks_missing": gaps.weeks, "topics_missing": gaps.topics}
        print_json({**checked.to_json(), **missing, "weeks_without_notes": now.notes.journal.missing})
    else:
        findings, doubts = checked.to_json().values()
        show_findings(terminal, findings, doubts, lines=True)
        if not findings:
            terminal.say(
                "\nAucun écart relevé. Cela ne prouve pas que tout est vrai : relisez avant de rendre.", "green"
            )
        show_gaps(draft, now.corpus, terminal)
    return int(bool(checked.findings))


def run(invocation: Invocation) -> int:
    invocation.warn_of_reading()
    return check_and_tell(invocation, invocation.arguments.file, invocation.arguments.json, invocation.arguments.model)
