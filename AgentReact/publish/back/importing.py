"""One import: what a returned file would change, then that change, as one step of the report's history."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

import pypdfium2

from AgentReact.publish.back.lineage import Base, base_of, may_go_on_from
from AgentReact.publish.back.reading.comments import pdf_comments, word_comments
from AgentReact.publish.back.reading.document import DocxContent, read, shingles
from AgentReact.publish.back.reading.package import Package
from AgentReact.publish.back.reading.pictures import FOLDER
from AgentReact.publish.back.reading.tracked import Tracked, settle, tracked_changes
from AgentReact.publish.back.rewriting.document import DELETED_FROM_COMPUTED, rewritten
from AgentReact.publish.back.rewriting.foreign import as_a_report
from AgentReact.publish.back.rewriting.notes import relabelled
from AgentReact.publish.back.versions import LEAST_SHARED, Version, Versions, shared
from AgentReact.publish.document import COMPUTED
from AgentReact.report.comments import Comment, Return, Returns
from AgentReact.report.merging.chunks import chunks, paired
from AgentReact.report.merging.partial import (
    missing_parts,
    only_shared_passages,
    only_shared_sections,
    with_parts_added,
    without_stranded_comments,
)
from AgentReact.report.merging.three_way import Chooser, merge
from AgentReact.report.outline import Outline
from AgentReact.report.plan.sections import Plan, read_plan
from AgentReact.report.store import ReportStore
from AgentReact.report.titles import title_key
from RAG.language.text import sentences
from RAG.sources.readers.lines import BROKEN, MAX_FILE_BYTES, Unreadable
from RAG.workspace.editable import write_editable
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, write_bytes
from RAG.workspace.paths import Workspace

OWN_SUFFIX = " (rapport)"  # after the student's name, on the changes and answers that we write for them
REPLY = "Réponse aux commentaires"  # the subject of the copy that we write for a tutor
SAVE_AS_DOCX = "ce n'est ni un DOCX ni un PDF : dans Word ou LibreOffice, enregistrez-le au format .docx"


@dataclass(frozen=True)
class ReturnedContent:
    """What a file says, before it is merged."""

    version: str = ""
    base: str = ""
    text: str = ""
    comments: list[Comment] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    is_base_certain: bool = True
    is_an_excerpt: bool = False


def _plan_following(plan: Plan, before: str, after: str) -> Plan:
    """A section goes by its title: one that was renamed or deleted in Word would be written again."""
    old, new = chunks(before), chunks(after)
    now_at = {old[was].start: new[at].start for at, was in paired(old, new).old_of.items()}
    titles = {part.start: part.title for part in Outline(after).parts}
    kept = set(map(title_key, titles.values()))
    renamed = {
        key: titles.get(now_at.get(part.start, -1), "")
        for part in Outline(before).top_parts
        if (key := title_key(part.title)) not in kept
    }
    followed = (one.model_copy(update={"title": renamed.get(title_key(one.title), one.title)}) for one in plan)
    return list({title_key(one.title): one for one in followed if one.title}.values())


class Import:
    def __init__(self, workspace: Workspace, path: Path, language: str, render: Callable[[], Version]) -> None:
        """`render` exports the report as it is now, for a file whose own export was not kept."""
        self._workspace, self._path, self._language = workspace, path, language
        self._store, self._returns, self._versions = ReportStore(workspace), Returns(workspace), Versions(workspace)
        self.report, self.is_guessed = self._store.text(), False
        self.tracked: list[Tracked] = []
        self._is_our_reply = False
        self._version: Version | None = None
        try:
            self._open(render)
        except (Unreadable, pypdfium2.PdfiumError) as error:
            reason = error if isinstance(error, Unreadable) else BROKEN
            raise RapportError(f"{path.name} n'est pas importé : {reason}.") from error

    def _open(self, render: Callable[[], Version]) -> None:
        if not self._path.is_file():
            raise Unreadable("ce fichier n'existe pas ; vérifiez son chemin")
        if self._path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"trop gros (plus de {MAX_FILE_BYTES >> 20} Mo) : compressez ses images")
        self._data = self._path.read_bytes()
        self.is_a_pdf = self._data.startswith(b"%PDF")
        if self.is_a_pdf:
            comments, text = pdf_comments(self._data, Outline(self.report))
            version = "".join(one.name for one in self._versions.resembling(shingles(text))[:1])
            self.untracked = ReturnedContent(version, comments=comments)
            return
        if self._path.suffix.lower() != ".docx":
            raise Unreadable(SAVE_AS_DOCX)
        self._package, before = Package(self._data), Package(self._data)
        self.tracked = [one for one in tracked_changes(self._package) if not one.author.endswith(OWN_SUFFIX)]
        self._is_our_reply = before.file.core_properties.subject == REPLY
        settle({one: one.author.endswith(OWN_SUFFIX) for one in tracked_changes(before)})
        reading = read(before)
        self._version = self._versions.of(reading)
        if not self._version and shared(self.report, reading.shingles)[0] >= LEAST_SHARED and not self._earlier():
            self._version, self.is_guessed = render(), True
        if not reading.elements:
            raise Unreadable("il est vide")
        self.untracked = self._brought(before)

    def _earlier(self) -> list[Return]:
        """List the imports of this same file, before it was edited further."""
        version, path = self._version.name if self._version else "", self._path.resolve()
        imports = (one for one in self._returns.all if one.version == version and one.text)
        return [one for one in imports if may_go_on_from(path, Path(one.name))]

    @property
    def is_foreign(self) -> bool:
        return not (self.is_a_pdf or self._version or self._earlier())

    @property
    def was_imported(self) -> bool:
        latest = self._earlier()[-1:]
        is_taken_back = latest and latest[0].file != digest(self._data) and not latest[0].is_a_review
        return any(one.key for one in self._returns.of(self._data)) and not is_taken_back

    def _base(self, text: str, exported: str) -> Base:
        if self.is_guessed:
            return Base(exported, is_certain=self._package.mark == digest(self.report))
        earlier, path = next((one for one in reversed(self._earlier()) if one.is_settled), None), self._path.resolve()
        if earlier and path == self._workspace.report.with_suffix(".docx").resolve():
            return Base(earlier.text)
        # Another tutor's file may have the same name.
        is_the_same_file = bool(earlier and earlier.name == str(path) and not (earlier.is_a_review or self.tracked))
        return base_of(text, exported, earlier, is_the_same_file)

    def _is_an_excerpt(self, reading: DocxContent, base: str, text: str) -> bool:
        """Tell whether the file is some chapters alone: it lacks most parts, or lacks parts and the cover too."""
        missing = len(missing_parts(base, text))
        if not self._version or not missing:
            return False
        lines = self._version.source.lines
        front = list(takewhile(lambda one: lines[one.position] == COMPUTED, self._version.reading.elements))
        has_lost_its_cover = bool(front) and not set(front) & set(reading.elements)
        return has_lost_its_cover or (missing > 1 and 2 * missing >= len(Outline(base).top_parts))

    def _brought(self, package: Package) -> ReturnedContent:
        version = self._version
        reading = read(package, version.reading if version else None)
        if version:
            told = rewritten(version.source, version.reading.elements, reading.elements, self._language)
            page, own = version.reading.package.page, version.reading.loose_looks
            left = [
                f"{name} (voir [export] dans stage.toml)" for name, one in package.page.items() if one != page[name]
            ]
        else:
            told, own, left = as_a_report(reading.elements, self._language), [], []
        base = self._base(told.text, version.source.text if version else "")
        is_an_excerpt = self._is_an_excerpt(reading, base.text, told.text)
        left += [what for what in told.left if not (is_an_excerpt and what.startswith(DELETED_FROM_COMPUTED))]
        left += [one for one in reading.loose_looks if one not in own]
        return ReturnedContent(
            version.name if version else "",
            base.text,
            told.text,
            word_comments(reading),
            left,
            reading.gallery.files,
            base.is_certain,
            is_an_excerpt,
        )

    def decided(self, accepted: list[Tracked]) -> ReturnedContent:
        if not self.tracked:
            return self.untracked
        own = [one for one in tracked_changes(self._package) if one.author.endswith(OWN_SUFFIX)]
        settle({one: one in accepted for one in self.tracked} | dict.fromkeys(own, True))
        return self._brought(self._package)

    def merged(self, brought: ReturnedContent, choose: Chooser) -> tuple[str, int]:
        """Return the report with the file's edits, and their number. A foreign file takes the report's place."""
        if self.is_foreign:
            return brought.text, len(chunks(brought.text)) if brought.text != self.report else 0
        theirs, base = relabelled(brought.text, brought.base, self.report), brought.base
        if brought.is_an_excerpt or not brought.is_base_certain:
            theirs = without_stranded_comments(base, theirs)
            base = only_shared_sections(base, theirs) if brought.is_base_certain else only_shared_passages(base, theirs)
        return merge(base, self.report, theirs, choose)

    def added_to_the_report(self, brought: ReturnedContent) -> str:
        return with_parts_added(self.report, relabelled(brought.text, "", self.report), self._path.stem)

    def keep_what_is_replaced(self, text: str) -> Path | None:
        """Copy the report beside itself, if `text` rewords some of it. Return the copy."""
        if all(sentence in text for sentence in sentences(self.report)):
            return None
        copy = self._workspace.report.with_name(f"rapport.avant-import-{digest(self.report)[:6]}.md")
        write_editable(self._workspace, {copy: self.report}, replacing=[])
        return copy

    def apply(self, brought: ReturnedContent, text: str, is_settled: bool) -> list[Comment]:
        """Return the comments that are new. The report is written last: until then, nothing counts."""
        if self._store.text() != self.report:
            raise RapportError("rapport.md vient de changer : rien n'est importé, relancez l'import.")
        comments = self._returns.unseen(brought.comments, OWN_SUFFIX, self._is_our_reply)
        for name in (one for one in brought.pictures if f"{FOLDER}/{one}" in text):
            write_bytes(self._workspace.report.parent / FOLDER / name, brought.pictures[name])
        key = uuid.uuid4().hex if text != self.report or comments else ""
        record = Return(
            key, str(self._path.resolve()), brought.version, brought.text, bool(brought.comments or self.tracked)
        )
        self._returns.add(replace(record, is_settled=is_settled, file=digest(self._data), comments=comments))
        if key:
            self._store.apply_with_plan(key, text, _plan_following(read_plan(self._workspace), self.report, text))
        return comments
