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
from AgentReact.publish.back.versions import LEAST_SHARED, Version, Versions, overlap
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
NO_ANNOTATION = (
    "ce qui serait écrit à même la page : ce PDF n'a aucune annotation ouverte que je sache lire. "
    "S'il est annoté à la main, lisez-le vous-même"
)
SAVE_AS_DOCX = "ce n'est ni un DOCX ni un PDF : dans Word ou LibreOffice, enregistrez-le au format .docx"


@dataclass(frozen=True)
class ReturnedContent:
    """What a file says, before it is merged."""

    version: str = ""  # the name of the export that the file was made from
    base: str = ""  # the report before the file's edits
    text: str = ""  # the report as the file has it
    comments: list[Comment] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # what could not be imported, in French
    pictures: dict[str, bytes] = field(default_factory=dict)
    is_base_certain: bool = True
    is_an_excerpt: bool = False


def _updated_plan(plan: Plan, before: str, after: str) -> Plan:
    """Rename or drop the sections that were renamed or deleted in Word, or they would be written again."""
    old, new = chunks(before), chunks(after)
    new_line_of = {old[old_index].start: new[index].start for index, old_index in paired(old, new).old_of.items()}
    titles = {part.start: part.title for part in Outline(after).parts}
    kept_keys = set(map(title_key, titles.values()))
    new_titles = {
        title_key(part.title): titles.get(new_line_of.get(part.start, -1), "")
        for part in Outline(before).top_parts
        if title_key(part.title) not in kept_keys
    }
    sections = {}
    for section in plan:
        if title := new_titles.get(title_key(section.title), section.title):
            sections[title_key(title)] = section.model_copy(update={"title": title})
    return list(sections.values())


def _is_ours(change: Tracked) -> bool:
    return change.author.endswith(OWN_SUFFIX)


class Import:
    """A returned DOCX or PDF on its way into the report: call `decided`, then `merged`, then `apply`."""

    def __init__(self, workspace: Workspace, path: Path, language: str, render: Callable[[], Version]) -> None:
        """Read the file. `render` exports the current report, for a file whose own export was not kept."""
        self._workspace, self._path, self._language = workspace, path, language
        self._store, self._returns, self._versions = ReportStore(workspace), Returns(workspace), Versions(workspace)
        self.report = self._store.text()
        self.is_guessed = False  # whether the current report stands in for an export that was not kept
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
            closest = self._versions.resembling(shingles(text))
            left = [] if comments else [NO_ANNOTATION]
            self.untracked = ReturnedContent(closest[0].name if closest else "", comments=comments, left=left)
            return
        if self._path.suffix.lower() != ".docx":
            raise Unreadable(SAVE_AS_DOCX)
        self._package = Package(self._data)
        self.tracked = [change for change in tracked_changes(self._package) if not _is_ours(change)]
        untracked = Package(self._data)  # a second copy, in which everybody's changes but ours are refused
        self._is_our_reply = untracked.file.core_properties.subject == REPLY
        settle({change: _is_ours(change) for change in tracked_changes(untracked)})
        reading = read(untracked)
        self._version = self._versions.source_of(reading)
        if not self._version:
            resembles_report = overlap(self.report, reading.shingles).of_shorter >= LEAST_SHARED
            if resembles_report and not self._earlier_imports():
                self._version = render()
                self.is_guessed = True
        if not reading.elements:
            raise Unreadable("il est vide")
        self.untracked = self._content_of(untracked)

    def _earlier_imports(self) -> list[Return]:
        """List the imports of this same file, before it was edited further."""
        version = self._version.name if self._version else ""
        path = self._path.resolve()
        imports = (record for record in self._returns.all if record.version == version and record.text)
        return [record for record in imports if may_go_on_from(path, Path(record.name))]

    @property
    def is_foreign(self) -> bool:
        """Whether the file is a DOCX that comes from no export and was never imported."""
        return not (self.is_a_pdf or self._version or self._earlier_imports())

    @property
    def was_imported(self) -> bool:
        """Whether these exact bytes were imported, with no later edit of the file that they would now undo."""
        earlier = self._earlier_imports()
        is_taken_back = earlier and earlier[-1].file != digest(self._data) and not earlier[-1].is_a_review
        return any(record.key for record in self._returns.of(self._data)) and not is_taken_back

    def _base(self, text: str, exported: str) -> Base:
        """Find the text that the file started from."""
        if self.is_guessed:
            return Base(exported, is_certain=self._package.mark == digest(self.report))
        earlier = next((record for record in reversed(self._earlier_imports()) if record.is_settled), None)
        path = self._path.resolve()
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
        front = list(takewhile(lambda element: lines[element.position] == COMPUTED, self._version.reading.elements))
        has_lost_its_cover = bool(front) and not set(front) & set(reading.elements)
        return has_lost_its_cover or (missing > 1 and 2 * missing >= len(Outline(base).top_parts))

    def _content_of(self, package: Package) -> ReturnedContent:
        """Read a DOCX whose tracked changes are settled, and write its text as Markdown."""
        version = self._version
        reading = read(package, version.reading if version else None)
        if version:
            markdown = rewritten(version.source, version.reading.elements, reading.elements, self._language)
            exported_page = version.reading.package.page
            changed_settings = [name for name, value in package.page.items() if value != exported_page.get(name, value)]
            exported_looks = version.reading.loose_looks
        else:
            markdown = as_a_report(reading.elements, self._language)
            changed_settings, exported_looks = [], []
        base = self._base(markdown.text, version.source.text if version else "")
        is_an_excerpt = self._is_an_excerpt(reading, base.text, markdown.text)
        left_out = [f"{name} (voir [export] dans stage.toml)" for name in changed_settings]
        left_out += [
            what for what in markdown.left_out if not (is_an_excerpt and what.startswith(DELETED_FROM_COMPUTED))
        ]
        left_out += [look for look in reading.loose_looks if look not in exported_looks]
        return ReturnedContent(
            version.name if version else "",
            base.text,
            markdown.text,
            word_comments(reading),
            left_out,
            reading.gallery.files,
            base.is_certain,
            is_an_excerpt,
        )

    def decided(self, accepted: list[Tracked]) -> ReturnedContent:
        """Return what the file says once these tracked changes are accepted and the others refused."""
        if not self.tracked:
            return self.untracked
        our_changes = filter(_is_ours, tracked_changes(self._package))
        settle({change: change in accepted for change in self.tracked} | dict.fromkeys(our_changes, True))
        return self._content_of(self._package)

    def merged(self, brought: ReturnedContent, choose: Chooser) -> tuple[str, int]:
        """Return the report with the file's edits, and their number. A foreign file takes the report's place."""
        if self.is_foreign:
            return brought.text, len(chunks(brought.text)) if brought.text != self.report else 0
        base = brought.base
        theirs = relabelled(brought.text, base, self.report)
        if brought.is_an_excerpt or not brought.is_base_certain:
            theirs = without_stranded_comments(base, theirs)
            base = only_shared_sections(base, theirs) if brought.is_base_certain else only_shared_passages(base, theirs)
        return merge(base, self.report, theirs, choose)

    def added_to_the_report(self, brought: ReturnedContent) -> str:
        """Return the report with a foreign file's parts added to it."""
        return with_parts_added(self.report, relabelled(brought.text, "", self.report), self._path.stem)

    def keep_what_is_replaced(self, text: str) -> Path | None:
        """Copy the report beside itself, if `text` rewords some of it. Return the copy."""
        if all(sentence in text for sentence in sentences(self.report)):
            return None
        copy = self._workspace.report.with_name(f"rapport.avant-import-{digest(self.report)[:6]}.md")
        write_editable(self._workspace, {copy: self.report}, replacing=[])
        return copy

    def apply(self, brought: ReturnedContent, text: str, is_settled: bool) -> list[Comment]:
        """Save the import and return its new comments. The report is written last: until then, nothing counts."""
        if self._store.text() != self.report:
            raise RapportError("rapport.md vient de changer : rien n'est importé, relancez l'import.")
        comments = self._returns.unseen(brought.comments, OWN_SUFFIX, self._is_our_reply)
        for name, picture in brought.pictures.items():
            if f"{FOLDER}/{name}" in text:
                write_bytes(self._workspace.report.parent / FOLDER / name, picture)
        key = uuid.uuid4().hex if text != self.report or comments else ""
        is_a_review = bool(brought.comments or self.tracked)
        record = Return(key, str(self._path.resolve()), brought.version, brought.text, is_a_review)
        self._returns.add(replace(record, is_settled=is_settled, file=digest(self._data), comments=comments))
        if key:
            self._store.apply_with_plan(key, text, _updated_plan(read_plan(self._workspace), self.report, text))
        return comments
