"""Kills the product at each write in turn, with no clean-up: `python -m tests.crashes ARGS… --workspace DIR`."""

import functools
import hashlib
import importlib
import itertools
import os
import shutil
import sys
from pathlib import Path

import numpy as np

from AgentReact.agent.checkpoints import LatestOnlySaver
from AgentReact.cli import main
from RAG.index.catalogue import Catalogue
from RAG.index.encoders import EMBEDDER, Encoders, OnnxModel
from RAG.index.preparing import export_folder
from RAG.language.names import lexicon
from RAG.VectorDatabase import VectorDatabase

DIED = 77
WRITES = [
    (Path, "replace"),
    (LatestOnlySaver, "put"),
    (VectorDatabase, "add"),
    (Catalogue, "add"),
]


def arm(step):
    """There is a boundary before each write, which is also after the one before, and one after each checkpoint."""
    boundaries = itertools.count(1)

    def boundary():
        if next(boundaries) == step:
            os._exit(DIED)

    def guarded(write, is_a_checkpoint):
        def wrapper(*arguments, **named):
            boundary()
            result = write(*arguments, **named)
            if is_a_checkpoint:
                boundary()
            return result

        return wrapper

    for owner, name in WRITES:
        setattr(owner, name, guarded(getattr(owner, name), owner is LatestOnlySaver))


def preload():
    """Children then start with the imports done."""
    for module in (
        "chromadb",
        "AgentReact.session.conversation",
        "AgentReact.publish.export",
        "AgentReact.session.leftovers",
        "AgentReact.models.server",
    ):
        importlib.import_module(module)
    lexicon("fr")
    lexicon("en")


class RememberedEmbedder:
    """The real one's vectors, kept on disk: loading it in each of hundreds of runs would take minutes."""

    def __init__(self, folder):
        self.folder = folder

    @functools.cached_property
    def real(self):
        return OnnxModel(export_folder(EMBEDDER))

    def embed(self, texts):
        path = self.folder / f"{hashlib.sha256(repr(texts).encode()).hexdigest()}.npy"
        if not path.exists():
            np.save(path, self.real.embed(texts))
        return np.load(path)


def forked(step, arguments):
    """The exit status of a child that dies at this boundary."""
    if not (child := os.fork()):
        arm(step)
        os._exit(main(arguments))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def sweep(arguments, workspace):
    """Kill a run at each boundary in turn, each in its own copy of the workspace, then run the same command again."""
    preload()
    vectors = Path(workspace).with_name("vectors")
    vectors.mkdir(exist_ok=True)
    Encoders.embedder = RememberedEmbedder(vectors)
    for step in itertools.count(1):
        copy = shutil.copytree(workspace, f"{workspace}-{step:03}")
        command = [*arguments, "--workspace", copy]
        os.environ["LLM_MODEL"] = f"run-{step}"
        if (status := forked(step, command)) != DIED or (status := forked(0, command)):
            return status
    return 1


if __name__ == "__main__":
    sys.exit(sweep(sys.argv[1:-2], sys.argv[-1]))
