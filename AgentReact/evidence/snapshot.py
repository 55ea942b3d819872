"""One workspace's report, with everything that is derived from its notes for writing and checking it."""

from AgentReact.check import Checker
from AgentReact.evidence.allocation import Allocator
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.coverage import Gaps, find_gaps
from AgentReact.evidence.sources.web import read_web_sources
from AgentReact.report.plan import Plan, read_plan, remaining
from AgentReact.report.store import ReportStore
from RAG.notes import Notes


class Desk:
    def __init__(self, notes: Notes, language: str) -> None:
        self.notes, self.language = notes, language
        self.workspace = notes.workspace
        self.report = ReportStore(notes.workspace)
        self._checker: tuple[object, Checker] | None = None
        self._material: Allocator | None = None

    @property
    def plan(self) -> Plan:
        return read_plan(self.workspace)

    @property
    def remaining(self) -> Plan:
        return remaining(self.plan, self.report.read())

    @property
    def checker(self) -> Checker:
        """Made again when a source has changed."""
        state = (self.notes.paragraphs, self.notes.stage, self.notes.complements, read_web_sources(self.workspace))
        if not self._checker or self._checker[0] != state:
            self._checker = state, Checker(Corpus(self.notes))
        return self._checker[1]

    @property
    def material(self) -> Allocator:
        if not self._material or self._material.paragraphs is not self.notes.paragraphs:
            self._material = Allocator(self.notes)
        return self._material

    def gaps(self, markdown: str | None = None) -> Gaps:
        return find_gaps(self.report.read().text if markdown is None else markdown, self.checker)
