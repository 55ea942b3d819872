"""MLflow traces. Imported only when tracing is on."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

os.environ.setdefault("MLFLOW_DISABLE_AGENT_HINT", "1")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")

import mlflow
from langgraph.errors import GraphBubbleUp
from mlflow.langchain.langchain_tracer import MlflowLangchainTracer

from RAG.workspace.errors import RapportError
from RAG.workspace.paths import Workspace

EXPERIMENT = "rapport"


class Tracer(MlflowLangchainTracer):
    """MLflow's tracer for LangChain, adapted to pauses and to secrets in errors."""

    def __init__(self, mask: Callable[[str], str]) -> None:
        super().__init__()
        self._mask = mask

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **others: Any) -> None:
        """Record a pause as a pause. LangGraph pauses by raising, which MLflow would record as a crash."""
        if isinstance(error, GraphBubbleUp):
            self._end_span(
                run_id, self._get_span_by_run_id(run_id), {"pause": "waiting for the student"}, {"paused": True}
            )
        else:
            super().on_chain_error(error, run_id=run_id, **others)

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **others: Any) -> None:
        """Record the error masked, since a server may quote the key that it refuses."""
        super().on_llm_error(RuntimeError(self._mask(str(error))), run_id=run_id)

    def on_llm_new_token(self, *_: Any, **__: Any) -> None:
        """Ignore the token: the whole reply is recorded, and an event for each would only swell the store."""


@contextmanager
def tracing(workspace: Workspace, uri: str, mask: Callable[[str], str]) -> Iterator[Tracer]:
    """Yield a tracer that writes to `uri`, or else to the workspace's store, and flush it at the end."""
    for name in ("mlflow", "alembic"):
        logging.getLogger(name).setLevel(logging.ERROR)
    try:
        mlflow.set_tracking_uri(uri or f"sqlite:///{(workspace.data / 'traces.sqlite').resolve().as_posix()}")
        if not uri and not mlflow.get_experiment_by_name(EXPERIMENT):
            mlflow.create_experiment(EXPERIMENT, (workspace.data / "traces").resolve().as_uri())
        mlflow.set_experiment(EXPERIMENT)
    except Exception as error:  # MLflow's, SQLAlchemy's or the network's
        raise RapportError(
            "MLflow ne peut pas enregistrer les traces : vérifiez MLFLOW_TRACKING_URI, ou videz-la."
        ) from error
    try:
        yield Tracer(mask)
    finally:
        mlflow.flush_trace_async_logging()
