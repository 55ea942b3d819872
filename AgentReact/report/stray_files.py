"""Files that may hold work which the report lacks: those that were set aside, edited exports, and conflict copies.

A sync service names its copy in its own way and language, but always after the original. So any file whose name
starts like one of ours counts, and no list of services is needed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from AgentReact.report.comments import Returns
from AgentReact.report.slides import QUESTIONS_FILE, SLIDES_FILE
from RAG.workspace.editable import own_fingerprints
from RAG.workspace.errors import Undecodable
from RAG.workspace.files import digest, read_text
from RAG.workspace.paths import Workspace

EXPORTED_REPORTS = ("rapport", "relecture", "reponse")


@dataclass(frozen=True)
class StrayFile:
    """A file that may hold work which the report lacks."""

    path: Path
    original: Path | None = None  # the text file whose lines it should be compared with
    can_be_imported: bool = False
    is_damaged: bool = False

    def message(self, root: Path) -> str:
        """Name the file, and say what to do with it."""
        name = self.path.relative_to(root).as_posix()
        if self.is_damaged:
            return f"{name} était illisible, et a été mis de côté : supprimez-le si rien ne vous manque."
        if self.can_be_imported:
            quoted = f'"{name}"' if " " in name or "(" in name else name
            advice = f"« rapport import {quoted} » les reprend ; sinon, supprimez-le"
            return f"{name} a des retouches ou des annotations : {advice}."
        if self.original:
            advice = "reportez-y ce qui vous sert, puis supprimez-le"
            return f"{name} a du texte que {self.original.name} n'a pas : {advice}."
        advice = "reportez ce qui vous sert, puis déplacez-le ou supprimez-le"
        return f"{name} a des retouches que je ne sais pas reprendre : {advice}."


def _lines(path: Path) -> set[str]:
    return {" ".join(line.split()) for line in read_text(path).split("\n")} | {""}


def _adds_to(copy: Path, original: Path) -> bool:
    """Tell whether the copy has a line that the original lacks."""
    try:
        return not _lines(copy) <= _lines(original)
    except Undecodable:
        return True


def _named_like(folder: Path, stem: str, suffix: str) -> list[Path]:
    return sorted(path for path in folder.glob(f"{stem}*{suffix}") if path.is_file())


def _copies_of_texts(workspace: Workspace) -> Iterator[StrayFile]:
    """Yield the copies of the student's texts that add a line to their original, and the summaries set aside."""
    report = workspace.report
    originals = [report, report.with_name(SLIDES_FILE), report.with_name(QUESTIONS_FILE)]
    for original in [*originals, workspace.complements, workspace.stage]:
        copies = _named_like(original.parent, original.stem, original.suffix)
        if original == report:
            copies += _named_like(report.parent, "texte-", ".md")
        yield from (StrayFile(copy, original) for copy in copies if copy != original and _adds_to(copy, original))
    yield from map(StrayFile, _named_like(workspace.summaries, "*.retouche-", ""))


def _edited_exports(workspace: Workspace) -> Iterator[StrayFile]:
    """Yield the exported files that were changed and not imported since."""
    exported = own_fingerprints(workspace)
    returns = Returns(workspace)
    for stem in (*EXPORTED_REPORTS, "soutenance"):
        for suffix in (".docx", ".pptx", ".pdf"):
            for path in _named_like(workspace.report.parent, stem, suffix):
                data = path.read_bytes()
                if digest(data) not in exported and not returns.of(data):
                    yield StrayFile(path, can_be_imported=stem in EXPORTED_REPORTS and suffix != ".pptx")


def stray_files(workspace: Workspace) -> list[StrayFile]:
    """List the stray files. A file leaves the list once it is imported, merged by hand, moved or deleted."""
    damaged = [StrayFile(path, is_damaged=True) for path in _named_like(workspace.data, "*.abime-", "")]
    return [*_copies_of_texts(workspace), *_edited_exports(workspace), *damaged]
