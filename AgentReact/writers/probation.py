"""`LLM_MODE=auto`: a model is the agent until it shows that it cannot be."""

from collections.abc import Iterator
from contextlib import contextmanager

from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, NoTools
from AgentReact.writers.base import Handover
from RAG.workspace.progress import Progress


class Probation:
    """Watches whether a model can drive tools, and hands its work to the guided writer if not."""

    def __init__(self, model: ChatClient, is_auto: bool, progress: Progress) -> None:
        self._model, self._is_auto, self._progress = model, is_auto, progress

    @property
    def is_on(self) -> bool:
        return self._is_auto and not self._model.dialect.drives_tools

    def passed(self) -> None:
        self._model.learn(drives_tools=True)

    def failed(self, reason: str) -> Handover:
        """Record that the model cannot drive tools, tell the student, and return the exception to raise."""
        self._model.learn(drives_tools=False)
        self._model.opening = None
        self._progress.notice(
            f"{reason} Je passe à la rédaction guidée : le programme choisit chaque étape. "
            "LLM_MODE=agent, dans .env, l'interdit."
        )
        return Handover()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Turn a model's refusal of tools, or a window too small for them, into a `Handover`."""
        try:
            yield
        except NoTools as refusal:
            if self._is_auto:
                raise self.failed(f"{refusal.cause}.") from None
            raise
        except ContextOverflow as overflow:
            if self.is_on and not overflow.has_shrunk:
                raise self.failed("La fenêtre de ce modèle est trop petite pour les outils.") from None
            raise
