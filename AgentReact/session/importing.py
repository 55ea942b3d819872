"""Bringing back a DOCX that was edited or commented, or an annotated PDF, with the student's decisions."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from AgentReact.report.comments import Comment, edited_docx
from AgentReact.report.merging.three_way import Conflict, line_diff
from AgentReact.report.outline import Outline
from AgentReact.session.events import Decided
from AgentReact.session.questions import ApproveImport, ForeignUse, PickTrackedChanges, ResolveConflict, UseForeignFile
from AgentReact.session.session import Session
from RAG.workspace.errors import RapportError

if TYPE_CHECKING:
    from AgentReact.publish.back.importing import Import, ReturnedContent
    from AgentReact.publish.back.reading.tracked import Tracked

EXPORT_NOT_KEPT = (
    "L'export dont vient ce fichier n'a pas été gardé, ou sa copie est abîmée : le fichier est comparé au rapport "
    "actuel, et ce qu'il n'a pas est gardé. Relisez bien ce qui change."
)
EXAMPLE = re.compile(r" : «| \(")  # where the example starts, in `couleur : « … »` or `zone de texte (…)`
MOST_EXAMPLES = 3
HOW_TO_IMPORT = "rapport/rapport.docx a été modifié depuis l'export : « rapport import » en reprend les retouches."


@dataclass(frozen=True)
class ImportResult:
    name: str
    outcome: Literal["imported", "refused", "already_imported"]
    report: Outline  # as it is afterwards
    changes: int = 0
    comments: list[Comment] = field(default_factory=list)  # all that the file has
    new_comments: list[Comment] = field(default_factory=list)
    conflicts_left: int = 0  # where the report was kept, since nobody was there to choose


def _located(session: Session, path: Path | None) -> Path:
    """Find a file as it was named: from here, from the workspace or from the report. By default, it is the export."""
    workspace = session.workspace
    if not path:
        return workspace.report.with_suffix(".docx")
    places = [path, workspace.root / path, workspace.report.parent / path]
    return next((place for place in places if place.exists()), path)


def _accepted_changes(session: Session, tracked: "list[Tracked]") -> "list[Tracked]":
    accepted = []
    for author, group in groupby(sorted(tracked, key=attrgetter("author")), attrgetter("author")):
        changes = list(group)
        accepted += session.decide(PickTrackedChanges(author, changes), unread=changes)
    return accepted


def _use_of_a_foreign_file(session: Session, name: str, text: str, report: str) -> ForeignUse:
    """Decide what becomes of a file that came from no export. Unread, it never replaces a report."""
    labels = ["  " * (part.level - 2) + part.label for part in Outline(text).parts]
    question = UseForeignFile(name, labels, len(text.split()))
    if Outline(report).parts or Outline(report).opening:
        return session.decide(question, unread="add")
    session.front_end.show(Decided(question))
    return "replace"


def _approved_text(session: Session, name: str, file: "Import", content: "ReturnedContent", merged: str) -> str | None:
    """Show what the file changes, and return the report that the student agrees to, or None."""
    if file.is_foreign:
        use = _use_of_a_foreign_file(session, name, merged, file.report)
        if use == "add":
            session.say("Ses parties sont ajoutées au rapport, dont rien n'est retiré.")
            return file.added_to_the_report(content)
        return merged if use == "replace" else None
    question = ApproveImport(name, line_diff(file.report, merged))
    if file.untracked.text == file.untracked.base:  # Tracked changes have had their approval.
        session.front_end.show(Decided(question))
        return merged
    return merged if session.decide(question, unread=True) else None


def _summed_up(left_out: list[str]) -> list[str]:
    """Give one line to each kind of thing that was not carried, with its first examples."""
    kinds: dict[str, list[str]] = {}
    for line in dict.fromkeys(left_out):
        kinds.setdefault(EXAMPLE.split(line)[0], []).append(line)
    summary = []
    for kind, lines in kinds.items():
        examples = [lines[0], *(line.removeprefix(kind).removeprefix(" :").strip() for line in lines[1:MOST_EXAMPLES])]
        more = f" (et {len(lines) - MOST_EXAMPLES} autres)" if len(lines) > MOST_EXAMPLES else ""
        summary.append(" ; ".join(examples) + more)
    return summary


def _import(session: Session, path: Path) -> ImportResult:
    from AgentReact.publish.back.importing import Import
    from AgentReact.publish.rendering import Rendering

    workspace, is_unread = session.workspace, session.options.approves_all
    file = Import(
        workspace, path, session.settings.language, lambda: Rendering(workspace, session.snapshot()).files()[1]
    )
    if file.was_imported:
        return ImportResult(path.name, "already_imported", Outline(file.report), comments=file.untracked.comments)
    if file.is_guessed:
        session.notice(EXPORT_NOT_KEPT)
    conflicts = []

    def resolve(conflict: Conflict) -> str:
        conflicts.append(conflict)
        return session.decide(ResolveConflict(conflict), unread=conflict.ours)

    content = file.decided(_accepted_changes(session, file.tracked))
    merged, changes = file.merged(content, resolve)
    for what in _summed_up(content.left):
        session.notice(f"Non repris, {what}")
    if content.is_an_excerpt:
        session.notice(f"{path.name} n'a qu'une partie du rapport : les autres sont gardées telles quelles.")
    text = _approved_text(session, path.name, file, content, merged) if changes else merged
    if text is None:
        return ImportResult(path.name, "refused", Outline(file.report))
    if is_unread and not content.is_base_certain and (copy := file.keep_what_is_replaced(text)):
        session.notice(f"Ce fichier remplace des phrases du rapport : elles sont gardées dans {copy.name}.")
    conflicts_left = len(conflicts) if is_unread else 0
    new_comments = file.apply(content, text, is_settled=not conflicts_left)
    return ImportResult(path.name, "imported", Outline(text), changes, content.comments, new_comments, conflicts_left)


def import_file(session: Session, path: Path | None = None) -> ImportResult:
    with session.locked():
        return _import(session, _located(session, path))


def offer_import(session: Session) -> ImportResult | None:
    """Offer to import the exported DOCX, if it was edited. It is never taken unread: it may be open, and half done."""
    if not (path := edited_docx(session.workspace)):
        return None
    if not session.is_attended:
        session.notice(HOW_TO_IMPORT)
    elif session.confirms("rapport/rapport.docx a été modifié depuis l'export. En reprendre les retouches ?"):
        try:
            return _import(session, path)
        except RapportError as error:
            session.notice(str(error), "error")
    return None
