"""`rapport.md` and its history. The file is the truth: it is read again before every change."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from AgentReact.report.kinds import title_key
from AgentReact.report.outline import Outline
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_json, read_text, set_aside, write_json, write_text
from RAG.workspace.paths import Workspace

EXTRACTIVE = "extractif"  # the writer that is no language model
Approval = Literal["approved", "modified", "unread"]


@dataclass(frozen=True)
class Origin:
    """Who last wrote in a top-level part, and how the student let it in."""

    title: str
    writer: str
    approval: Approval


class ReportStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.path = workspace.report
        self._history = workspace.data / "historique"

    def read(self) -> Outline:
        if not self._workspace.holds(self.path):
            raise RapportError(
                "rapport/rapport.md est un lien vers un autre endroit : remplacez-le par un vrai fichier."
            )
        return Outline(read_text(self.path))

    def _versions(self) -> list[Path]:
        return sorted(self._history.glob("[0-9]" * 6 + ".json"))

    def was_applied(self, key: str) -> bool:
        """Whether the change of this call went through before the process died."""
        last = read_json(versions[-1], {}) if (versions := self._versions()) else {}
        if last.get("key") != key:
            return False
        if self.read().text != last["before"]:
            return True
        versions[-1].unlink()
        return False

    def apply(self, key: str, text: str, origin: Origin | None = None) -> None:
        """Keep the current version, then write `text`."""
        current = self.read().text
        if text == current:
            return
        versions = self._versions()
        record = {"key": key, "before": current, "after": digest(text), "origin": origin and asdict(origin)}
        outline = Outline(text)
        if origin and (part := outline.find(origin.title, outline.top_parts)):
            record["body"] = digest(outline.body(part))
        kept = self._history / f"{int(versions[-1].stem) + 1 if versions else 1:06}.json"
        write_json(kept, record)
        try:
            write_text(self.path, text)
        except RapportError:
            kept.unlink()
            raise

    def undo(self) -> Path | None:
        """Restore the version before the last change. Returns where later edits by the student were kept, if any."""
        versions = self._versions()
        if not versions or not (last := read_json(versions[-1], {})):
            raise RapportError("Il n'y a rien à annuler.")
        current, aside = self.read().text, None
        if current and digest(current) != last["after"] and current != last["before"]:
            aside = set_aside(self.path, "avant-annulation")
        write_text(self.path, last["before"])
        # Even an undone version is not thrown away.
        write_text(self._history / f"annule-{digest(current)}.md", current)
        versions[-1].unlink()
        return aside

    def origins(self) -> dict[str, Origin]:
        """For each top-level part that a writer wrote. One that has changed since was edited by the student."""
        outline = self.read()
        records = [record for path in self._versions() if (record := read_json(path, {})).get("origin")]
        bodies = {record.get("body") for record in records}
        latest = {title_key(record["origin"]["title"]): Origin(**record["origin"]) for record in records}
        found = {}
        for part in outline.top_parts:
            if origin := latest.get(title_key(part.title)):
                edited = digest(outline.body(part)) not in bodies
                found[part.title] = Origin(part.title, origin.writer, "modified" if edited else origin.approval)
        return found
