"""`rapport.md` and its history. The file is the truth: it is read again before every change."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal

from AgentReact.report.differences import describe_change
from AgentReact.report.kinds import SPECS, Specs
from AgentReact.report.outline import Outline
from AgentReact.report.plan.sections import Plan, kinds_in, read_plan, write_plan
from AgentReact.report.titles import title_key
from RAG.workspace.editable import write_editable
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_json, read_text, remove, write_json, write_text
from RAG.workspace.paths import Workspace

EXTRACTIVE = "extractif"  # the writer that is no language model
STUDENT = "etudiant"  # the writer of a part that the student typed in the program
Approval = Literal["approved", "modified", "unread"]


@dataclass(frozen=True)
class Authorship:
    """Who last wrote in a top-level part, and how the student let it in."""

    title: str
    writer: str
    approval: Approval
    is_an_edit: bool = False  # The writer changed a passage, and did not write the part.


@dataclass(frozen=True)
class Change:
    """One change and the text that it replaced, as a file of the history stores it."""

    key: str = ""  # of the call that made it
    before: str = ""
    after: str = ""  # a digest of the text that was written
    origin: Authorship | None = None
    body: str = ""  # a digest of the part that was written
    plan: Plan | None = None  # as it was, if this change altered it
    file: str = ""  # beside the report, if it changed that one and not the report
    request: str = ""  # the id of the student's request that it served


@dataclass(frozen=True)
class Undone:
    """What one undo took back."""

    changes: list[str]  # each in a few French words
    set_aside: list[Path]  # where the edits that the student had made since are kept
    request: str


@lru_cache(maxsize=256)  # It parses a whole report, for each step of the history.
def _body_digest(text: str, title: str) -> str:
    outline = Outline(text)
    part = outline.find(title, outline.top_parts)
    return digest(outline.body(part)) if part else ""


def _followed_by(earlier: Authorship | None, new: Authorship) -> Authorship:
    """Return a part's authorship after one more change. To approve a passage is not to have read the rest."""
    if not earlier or earlier.writer == STUDENT or (not new.is_an_edit and new.writer != STUDENT):
        return new
    if new.writer == STUDENT:
        return replace(earlier, approval="modified")
    writer = new.writer if earlier.writer == EXTRACTIVE else earlier.writer
    approval = "unread" if "unread" in (earlier.approval, new.approval) else earlier.approval
    return replace(earlier, writer=writer, approval=approval)


def _key_of(version: Path) -> str:
    return _read_key(version, version.stat().st_mtime_ns)


@lru_cache(maxsize=4096)
def _read_key(version: Path, _mtime: int) -> str:
    """Read a change's key, cached by the file's date: each file holds a whole report, and every step needs all keys."""
    return read_json(version, Change).key


class ReportStore:
    """Reads and writes the report and the defence's files, and keeps a history from which changes can be undone."""

    def __init__(self, workspace: Workspace, specs: Specs = SPECS, request: str = "") -> None:
        self._workspace = workspace
        self._specs = specs
        self._request = request
        self.path = workspace.report
        self._history = workspace.history
        self._read_parts = workspace.data / "parties_lues.json"

    def _path(self, file: str) -> Path:
        """Return the path of a file beside the report, or of the report. Refuse a link out of the workspace."""
        path = self.path.with_name(file or self.path.name)
        if not self._workspace.holds(path):
            raise RapportError(
                f"rapport/{path.name} est un lien vers un autre endroit : remplacez-le par un vrai fichier."
            )
        return path

    def text(self, file: str = "") -> str:
        return read_text(self._path(file))

    def read(self) -> Outline:
        """Return the report unmasked, to edit or export it. A model reads the snapshot's masked copy instead."""
        return Outline(self.text(), kinds_in(read_plan(self._workspace), self._specs))

    def _versions(self) -> list[Path]:
        return sorted(self._history.glob("[0-9]" * 6 + ".json"))

    def was_applied(self, key: str) -> bool:
        """Tell whether this call's change went through before the process died. A half-made change is forgotten."""
        versions = self._versions()
        last = read_json(versions[-1], Change) if versions else Change()
        if last.key != key:
            return False
        if self._went_through(last):
            return True
        remove(versions[-1])
        return False

    def _went_through(self, last: Change) -> bool:
        """Tell whether the last change reached its file, or had no text to change."""
        return self.text(last.file) != last.before or last.after == digest(last.before)

    def before(self) -> str:
        """Return the report as it was before its last change."""
        changes = (read_json(path, Change) for path in reversed(self._versions()))
        return next((change.before for change in changes if not change.file), "")

    def keys(self) -> set[str]:
        """Return the keys of the changes that went through and were not undone."""
        versions = self._versions()
        if versions and not self._went_through(read_json(versions[-1], Change)):
            versions.pop()
        return set(map(_key_of, versions))

    def apply(self, key: str, text: str, origin: Authorship | None = None, file: str = "") -> None:
        """Keep the current version in the history, then write `text` as the report, or as the `file` beside it."""
        current = self.text(file)
        if text == current:
            return
        body = _body_digest(text, origin.title) if origin else ""
        self._write(Change(key, current, digest(text), origin, body, file=file), text)

    def apply_with_plan(self, key: str, text: str, plan: Plan) -> None:
        """Write the report and its plan as one step of the history, even if the text stays the same."""
        old_plan = read_plan(self._workspace)
        if versions := self._versions():
            last = read_json(versions[-1], Change)
            if not self._went_through(last):  # An interrupted change may have written its plan already.
                if last.plan is not None:
                    old_plan = last.plan
                remove(versions[-1])
        change = Change(key, self.text(), digest(text), plan=old_plan if plan != old_plan else None)
        self._write(change, text, plan)

    def _write(self, change: Change, text: str, plan: Plan | None = None) -> None:
        """Record the change, then write the plan and the text. The change counts once the text is written."""
        versions = self._versions()
        number = int(versions[-1].stem) + 1 if versions else 1
        kept = self._history / f"{number:06}.json"
        write_json(kept, replace(change, request=self._request))
        try:
            if plan is not None and change.plan is not None:
                write_plan(self._workspace, plan)
            write_editable(self._workspace, {self._path(change.file): text}, replacing=[digest(change.before)])
        except RapportError:
            remove(kept)
            raise

    def _restore(self, change: Change) -> list[Path]:
        """Put back what the change replaced. Return where the student's later edits were set aside."""
        current = self.text(change.file)
        # Even an undone version is not thrown away.
        write_text(self._history / f"annule-{digest(current)}.md", current)
        restored = {self._path(change.file): change.before}
        kept = write_editable(self._workspace, restored, replacing=[change.after], label="avant-annulation")
        if change.plan is not None:
            write_plan(self._workspace, change.plan)
        return list(kept.values())

    def undo(self) -> Undone:
        """Take back the last step. Changes to several files that share a key are one step."""
        versions = self._versions()
        last = read_json(versions[-1], Change) if versions else Change()
        if not last.after:
            raise RapportError("Il n'y a rien à annuler.")
        undone = Undone([], [], last.request)
        for version in reversed(versions):
            change = read_json(version, Change)
            if undone.changes and not (last.key and change.key == last.key):
                break
            undone.changes.append(change.file or describe_change(change.before, self.text()))
            undone.set_aside.extend(self._restore(change))
            remove(version)
        return undone

    def last_request(self) -> tuple[str, int]:
        """Return the id of the request that made the last change, and how many changes in a row it made."""
        requests = (read_json(version, Change).request for version in reversed(self._versions()))
        request, changes = next(groupby(requests), ("", iter([])))
        return request, len(list(changes)) if request else 0

    def was_written_by_a_model(self) -> bool:
        return any(origin.writer not in (EXTRACTIVE, STUDENT) for origin in self.origins().values())

    def mark_as_read(self, title: str) -> None:
        """Record that the student has read a top-level part, as it stands."""
        outline = self.read()
        read = {*read_json(self._read_parts, list[str]), digest(outline.body(outline.require(title)))}
        write_json(self._read_parts, sorted(read))

    def origins(self) -> dict[str, Authorship]:
        """Return who wrote each top-level part, by title. A part that has changed since counts as `modified`."""
        outline = self.read()
        changes = [read_json(path, Change) for path in self._versions()]
        bodies, read = {change.body for change in changes}, set(read_json(self._read_parts, list[str]))
        latest: dict[str, Authorship] = {}
        for change in changes:
            if new := change.origin:
                earlier = latest.get(title_key(new.title))
                if read and earlier and earlier.approval == "unread" and _body_digest(change.before, new.title) in read:
                    earlier = replace(earlier, approval="approved")
                latest[title_key(new.title)] = _followed_by(earlier, new)
        origins = {}
        for part in outline.top_parts:
            if origin := latest.get(title_key(part.title)):
                body = digest(outline.body(part))
                approval = "approved" if origin.approval == "unread" and body in read else origin.approval
                origins[part.title] = replace(
                    origin, title=part.title, approval=approval if body in bodies else "modified"
                )
        return origins
