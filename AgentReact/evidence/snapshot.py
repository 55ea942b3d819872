"""All that one step knows of the workspace: masked, and never changed once taken."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from AgentReact.evidence.allocation import Allocator
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.sources.complements import FORGOTTEN, Answer, answers, weighed_answers
from AgentReact.evidence.sources.pictures import descriptions
from AgentReact.evidence.sources.registry import read_sources
from AgentReact.evidence.sources.source import Role
from AgentReact.report.comments import Comment, Returns
from AgentReact.report.cover_lines import decided_lines
from AgentReact.report.gates import for_a_model, message_for_a_model
from AgentReact.report.kinds import Specs, school_specs
from AgentReact.report.outline import Outline
from AgentReact.report.plan.length import Length, lengths
from AgentReact.report.plan.sections import Plan, Section, kinds_in, read_plan, remaining
from AgentReact.report.slides import QUESTIONS_FILE, SLIDES_FILE
from AgentReact.report.store import ReportStore
from AgentReact.report.titles import title_key
from RAG.index.encoders import Encoders
from RAG.notes import Notes
from RAG.workspace.paths import Workspace

# Each is made again only when what it is made from differs.
_corpus = lru_cache(maxsize=1)(Corpus)
_allocator = lru_cache(maxsize=1)(Allocator)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The notes, sources, plan, report and comments at one moment, as a model may see them."""

    notes: Notes
    corpus: Corpus
    allocator: Allocator
    specs: Specs
    plan: Plan
    report: Outline
    language: str
    comments: tuple[Comment, ...]
    slides: str  # `soutenance.md`
    has_questions: bool  # for the jury
    descriptions: dict[str, str]  # of the pictures, by path
    weighed_answers: frozenset[str]  # the digests of those that a model has used or left out
    cover_lines: dict[str, str]  # what each line of the school's cover becomes; never shown to a model

    @property
    def open_comments(self) -> list[Comment]:
        return [comment for comment in self.comments if not comment.answer]

    @cached_property
    def remaining(self) -> Plan:
        """The sections of the plan that are still to write."""
        return remaining(self.plan, self.report)

    @property
    def is_unfinished(self) -> bool:
        """Whether the report is empty, or lacks a part of its plan."""
        return bool(self.remaining) or not self.report.parts

    @cached_property
    def replies(self) -> tuple[Answer, ...]:
        """The student's answers, with those that say that they no longer remember."""
        return tuple(answers("".join(source.text for source in self.corpus.having(Role.STUDENT))))

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(answer for answer in self.replies if answer.text != FORGOTTEN)

    def home_of(self, answer: Answer) -> Section | None:
        """Find the section that an answer is for: its topic is the section's title, or one of its usual questions."""
        for section in self.plan:
            topics = [section.title, *self.specs[section.kind].questions]
            if title_key(answer.topic) in map(title_key, topics):
                return section
        return None

    @cached_property
    def lengths(self) -> list[Length]:
        return lengths(self.report, self.plan)

    def draft(self, text: str) -> Outline:
        """Read another text as the report would be read."""
        return Outline(for_a_model(text, self.notes.mask), self.report.kinds)


def take_snapshot(workspace: Workspace, notes: Notes, encoders: Encoders, language: str) -> Snapshot:
    """Read the workspace into a snapshot. The same object is returned for as long as no file has changed."""
    corpus = _corpus(notes, read_sources(workspace, notes))
    plan = tuple(read_plan(workspace))
    comments = tuple(Returns(workspace).comments)
    store = ReportStore(workspace)
    slides = store.text(SLIDES_FILE)
    has_questions = bool(store.text(QUESTIONS_FILE).strip())
    described = tuple(descriptions(workspace, notes).items())
    weighed = weighed_answers(workspace)
    cover = tuple(decided_lines(workspace).items())
    return _build_snapshot(
        corpus, encoders, plan, store.text(), comments, slides, has_questions, described, weighed, cover, language
    )


@lru_cache(maxsize=1)
def _build_snapshot(
    corpus: Corpus,
    encoders: Encoders,
    stored_plan: tuple[Section, ...],
    text: str,
    comments: tuple[Comment, ...],
    slides: str,
    has_questions: bool,
    described: tuple[tuple[str, str], ...],
    weighed: frozenset[str],
    cover: tuple[tuple[str, str], ...],
    language: str,
) -> Snapshot:
    notes = corpus.notes
    specs = school_specs(notes.stage.parties)
    plan = [Section(**notes.mask.everywhere(section.model_dump(mode="json"))) for section in stored_plan]
    report = Outline(for_a_model(text, notes.mask), kinds_in(plan, specs))
    masked = tuple(comment.through(partial(message_for_a_model, mask=notes.mask)) for comment in comments)
    return Snapshot(
        notes,
        corpus,
        _allocator(notes, encoders),
        specs,
        plan,
        report,
        language,
        masked,
        for_a_model(slides, notes.mask),
        has_questions,
        dict(described),
        weighed,
        dict(cover),
    )
