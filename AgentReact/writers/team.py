"""Who writes, summarises and judges, by the settings and by what the model has shown."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from AgentReact.check.examiner import Examiner
from AgentReact.check.judge import Judge
from AgentReact.defence.juror import Juror
from AgentReact.interview.tutor import Tutor
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ModelError
from AgentReact.models.providers import stated_size
from AgentReact.settings import Settings
from AgentReact.writers.agent import AgentWriter
from AgentReact.writers.base import Writer
from AgentReact.writers.extractive.drafter import PlainDrafter
from AgentReact.writers.guided.drafter import ModelDrafter
from AgentReact.writers.planning_only import PlanningWriter
from AgentReact.writers.probation import Probation
from AgentReact.writers.speaker import Speaker
from AgentReact.writers.stepwise import StepwiseWriter
from AgentReact.writers.summariser import Summariser
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress
from RAG.workspace.stage import read_stage

WHOLE_TEXT = 600  # sentences: with so many a call, the judge reads a talk or a report at once
LAPTOP_ENGINES = ("library", "llamacpp", "organization_owner")  # `owned_by`, in Ollama, llama.cpp and LM Studio
TOO_SMALL = (
    "« {name} » semble trop petit pour rédiger sans inventer : je fais le brouillon avec vos propres phrases. "
    "S'il a 12 milliards de paramètres ou plus, mettez LLM_SIZE=large dans .env ; sinon, voyez « rapport setup »."
)


@dataclass(frozen=True)
class Team:
    """Who does each job that a model could do."""

    writer: Writer
    summariser: Summariser | None = None  # With none, the student's own sentences stand for summaries.
    judge: Judge | None = None
    tutor: Tutor | None = None  # With none, code finds the interview's questions.
    examiner: Examiner | None = None


class Teams:
    """Chooses the team at each step, since a model may turn out unable to drive tools."""

    def __init__(self, settings: Settings, model: ChatClient, workspace: Workspace, progress: Progress) -> None:
        self._settings, self._model, self._workspace, self._progress = settings, model, workspace, progress
        self._without_a_model = Team(StepwiseWriter(PlainDrafter()))

    def _is_small(self) -> bool:
        """Tell whether the model is small. One of unknown size is taken for small if a laptop's engine serves it."""
        if self._model.is_by_hand:
            return False
        if (size := stated_size(self._settings, self._model.name)) != "auto":
            return size == "small"
        with suppress(ModelError):
            return any(entry.get("owned_by") in LAPTOP_ENGINES for entry in self._model.listed_models())
        return self._settings.is_local

    @cached_property
    def _guided(self) -> Team:
        """The team of guided mode. It has no summariser, since the model's calls are rationed."""
        if self._is_small():
            self._progress.notice(TOO_SMALL.format(name=self._model.name))
            return self._without_a_model
        model = self._model
        writer = StepwiseWriter(ModelDrafter(model, self._workspace, self._progress))
        judge = Judge(model, WHOLE_TEXT) if model.is_by_hand else Judge(model)
        return Team(writer, None, judge, Tutor(model, self._workspace), Examiner(model))

    @cached_property
    def _agent(self) -> Team:
        model, has_web = self._model, self._settings.has_web
        probation = Probation(model, self._settings.mode == "auto", self._progress)
        is_small = stated_size(self._settings, model.name) == "small"
        writer = AgentWriter(model, self._settings, probation, is_small)
        model.opening = writer.opening
        summariser = Summariser(model, has_web, probation)
        if is_small:
            return Team(writer, summariser)
        return Team(writer, summariser, Judge(model), Tutor(model, self._workspace), Examiner(model))

    @cached_property
    def _advising(self) -> Team:
        """The team of a student who writes. A model may ask, plan and check."""
        if not self._settings.has_model or self._guided is self._without_a_model:
            return Team(PlanningWriter(PlainDrafter()))
        writer = PlanningWriter(ModelDrafter(self._model, self._workspace, self._progress))
        return Team(writer, None, self._guided.judge, self._guided.tutor)

    @property
    def _student_writes(self) -> bool:
        return read_stage(self._workspace.stage).student_writes

    def defence(self) -> Team:
        """Return the team for the defence. Its check takes one call, however long the talk."""
        if not self.current().judge:
            return Team(Speaker(self._workspace, self._progress))
        if self._student_writes:
            return Team(Speaker(self._workspace, self._progress, Juror(self._model), writes_slides=False))
        if self._model.is_by_hand:  # The exact rules check the talk, which only says the report again.
            return Team(Speaker(self._workspace, self._progress, Juror(self._model)))
        mend = ModelDrafter(self._model, self._workspace, self._progress).mend
        speaker = Speaker(self._workspace, self._progress, Juror(self._model), mend)
        return Team(speaker, judge=Judge(self._model, WHOLE_TEXT))

    def current(self) -> Team:
        """Return the team for the report."""
        settings = self._settings
        if self._student_writes:
            return self._advising
        if not settings.has_model:
            return self._without_a_model
        if settings.mode != "auto":
            return self._agent if settings.mode == "agent" else self._guided
        is_unfit = self._model.dialect.drives_tools is False or stated_size(settings, self._model.name) == "small"
        return self._guided if is_unfit else self._agent
