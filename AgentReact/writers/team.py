"""Who writes, summarises and judges, by the settings and by what the model has shown."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from AgentReact.check.judge import Judge
from AgentReact.defence.juror import Juror
from AgentReact.interview.tutor import Tutor
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ModelError
from AgentReact.settings import Settings
from AgentReact.writers.agent import AgentWriter
from AgentReact.writers.base import Writer
from AgentReact.writers.extractive.drafter import PlainDrafter
from AgentReact.writers.guided.large import ModelDrafter
from AgentReact.writers.guided.small import SmallPen
from AgentReact.writers.probation import Probation
from AgentReact.writers.speaker import Speaker
from AgentReact.writers.stepwise import StepwiseWriter
from AgentReact.writers.summariser import Summariser
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Progress

LARGE_BILLIONS = 12  # of parameters: below it, a model is not trusted to write freely, or to judge
WHOLE_TALK = 400  # sentences
BYTES_PER_PARAMETER = 0.6  # in the usual four-bit files
STATED_SIZE = re.compile(r"(?i)(?<![a-df-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z])")
LAPTOP_ENGINES = ("library", "llamacpp", "organization_owner")  # `owned_by`, in Ollama, llama.cpp and LM Studio


@dataclass(frozen=True)
class Team:
    writer: Writer
    summariser: Summariser | None = None  # With none, the student's own sentences stand for summaries.
    judge: Judge | None = None
    tutor: Tutor | None = None  # With none, code finds the interview's questions.


NO_MODEL = Team(StepwiseWriter(PlainDrafter()))


def _billions(settings: Settings, name: str) -> float:
    """Return 0 when nothing tells."""
    stated = [float(count) / (1 if unit in "bB" else 1000) for count, unit in STATED_SIZE.findall(name)]
    if stated or not (settings.file and settings.file.is_file()):
        return max(stated, default=0)
    return settings.file.stat().st_size / BYTES_PER_PARAMETER / 1e9


class Teams:
    def __init__(self, settings: Settings, model: ChatClient, workspace: Workspace, progress: Progress) -> None:
        self._workspace = workspace
        self._settings, self._model, self._progress = settings, model, progress

    def _stated_size(self) -> str:
        """As the settings, the model's name or its file tell it; `auto` if none does."""
        if self._settings.size == "auto" and (billions := _billions(self._settings, self._model.name)):
            return "large" if billions >= LARGE_BILLIONS else "small"
        return self._settings.size

    def _is_large(self) -> bool:
        settings, model = self._settings, self._model
        if (size := self._stated_size()) != "auto":
            return size == "large"
        if model.dialect.drives_tools is False:
            return False
        with suppress(ModelError):
            return not any(entry.get("owned_by") in LAPTOP_ENGINES for entry in model.listed_models())
        return not settings.is_local

    @cached_property
    def _guided(self) -> Team:
        """It spends no call on summaries: a small model's would be wrong, and a large one's calls are rationed."""
        if not self._is_large():
            return Team(StepwiseWriter(SmallPen(self._model, self._progress)))
        writer = StepwiseWriter(ModelDrafter(self._model, self._workspace, self._progress))
        return Team(writer, None, Judge(self._model), Tutor(self._model))

    @cached_property
    def _agent(self) -> Team:
        model, has_web = self._model, self._settings.has_web
        probation = Probation(model, self._settings.mode == "auto", self._progress)
        is_small = self._stated_size() == "small"
        writer = AgentWriter(model, has_web, probation, is_small)
        summariser = Summariser(model, has_web, probation)
        return Team(writer, summariser) if is_small else Team(writer, summariser, Judge(model), Tutor(model))

    def defence(self) -> Team:
        """Its check takes one call, however long the talk."""
        if not self.current().judge:
            return Team(Speaker(self._workspace, self._progress))
        mend = ModelDrafter(self._model, self._workspace, self._progress).mend
        return Team(
            Speaker(self._workspace, self._progress, Juror(self._model), mend), judge=Judge(self._model, WHOLE_TALK)
        )

    def current(self) -> Team:
        settings = self._settings
        if not settings.has_model:
            return NO_MODEL
        if settings.mode != "auto":
            return self._agent if settings.mode == "agent" else self._guided
        # Trying a small embedded model as the agent would take a quarter of an hour, and fail.
        is_unfit = self._model.dialect.drives_tools is False or (settings.file and not self._is_large())
        return self._guided if is_unfit else self._agent
