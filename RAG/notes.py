"""The notes as the rest of the program sees them: masked, and never changed once read."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from RAG.index.passages import passages
from RAG.language.text import sentences
from RAG.language.topics import Topics
from RAG.privacy.asides import Asides
from RAG.privacy.entries import masked_entries, public_entries
from RAG.privacy.markdown_asides import without_asides
from RAG.privacy.masking import Masker
from RAG.privacy.withheld import private_sentences
from RAG.sources.folder import private_texts
from RAG.sources.git import history_stamp
from RAG.sources.listing import list_notes
from RAG.sources.roles import FileRole
from RAG.weeks.corrections import Review
from RAG.weeks.journal import Journal
from RAG.weeks.paragraphs import Paragraph, Passage, paragraphs, with_days_joined
from RAG.weeks.reading import read_journal
from RAG.workspace.files import read_json, read_text
from RAG.workspace.paths import Workspace
from RAG.workspace.stage import Stage, read_stage


@dataclass(frozen=True, eq=False)
class Notes:
    """The masked journal, with the student's choices and what is derived from both."""

    stage: Stage  # the student's choices, as typed: `facts` is the part that a model may read
    mask: Masker
    journal: Journal

    @cached_property
    def facts(self) -> dict[str, str]:
        """The facts for the cover, masked."""
        return self.mask.everywhere(self.stage.facts)

    @property
    def warnings(self) -> list[str]:
        """The journal's warnings, and one for each confidential term that masks nothing and so may be misspelt."""
        self.mask.everywhere(self.stage.facts)  # A term that only the facts hold is not idle.
        idle = "stage.toml : le terme confidentiel « {} » n'est nulle part dans vos notes ; vérifiez son orthographe."
        return self.journal.warnings + [idle.format(term) for term in self.mask.idle_terms]

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """All the paragraphs: the undated first, then the others in the order of the weeks."""
        unsorted = [paragraph for entry in with_days_joined(self.journal.entries) for paragraph in paragraphs(entry)]
        return sorted(unsorted, key=lambda paragraph: paragraph.weeks)

    @cached_property
    def passages(self) -> list[Passage]:
        return passages(self.journal)

    @cached_property
    def topics(self) -> Topics:
        """The topics of the journal and the internship's subject, or of all the notes if there is neither."""
        main = [paragraph for paragraph in self.paragraphs if paragraph.role in (FileRole.JOURNAL, FileRole.SUBJECT)]
        prose = []
        for paragraph in main or self.paragraphs:
            for line in paragraph.lines:
                if not line.code:
                    prose += [(sentence, paragraph.weeks) for sentence in sentences(line.text)]
        return Topics(prose, self.facts)


def read_notes(workspace: Workspace, own_keys: Iterable[str] = ()) -> Notes:
    """Read and mask the notes. The same object is returned until a file changes, so its caches last."""
    stage = read_stage(workspace.stage)
    listing = list_notes(workspace, stage.notes)
    files = {name: path.lstat() for name, path in (listing.files | listing.private).items()}
    stamps = tuple((name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in files.items())
    histories = {name: history_stamp(path) for name, path in listing.repositories.items()}
    stored = [sorted(workspace.scans.glob("*.json")), read_json(workspace.review, Review)]
    other_inputs = repr([stage.model_dump(exclude_unset=True), histories, listing.code, stored])
    return _read(workspace, tuple(own_keys), _asides_in_answers(workspace, stage), (other_inputs, stamps))


def _asides_in_answers(workspace: Workspace, stage: Stage) -> tuple[str, ...]:
    """Return the private remarks in the student's answers, in `complements.md`."""
    mask = Masker(stage)
    answers = read_text(workspace.complements) if workspace.holds(workspace.complements) else ""
    without_asides(answers, Asides(mask))
    return tuple(mask.asides)


@lru_cache(maxsize=1)
def _read(workspace: Workspace, own_keys: tuple[str, ...], other_asides: tuple[str, ...], version: object) -> Notes:
    """Read the notes from disk. `version` is only part of the cache's key: it changes when a source does."""
    stage = read_stage(workspace.stage)
    mask = Masker(stage, own_keys)
    journal = read_journal(workspace, stage, lambda entries: public_entries(entries, mask))
    private = [*mask.asides, *other_asides, *private_texts(workspace, list_notes(workspace, stage.notes))]
    entries = masked_entries(journal.entries, mask)
    mask.withhold(private_sentences(private, "\n".join(entry.text for entry in journal.entries)))
    return Notes(stage, mask, replace(journal, entries=entries))
