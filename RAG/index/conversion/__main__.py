"""Fetch a model and make its int8 folder: `python -m RAG.index.conversion NAME FOLDER`."""

import errno
import json
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.utils import logging

from RAG.index.conversion import networks
from RAG.index.conversion.graph import Graph
from RAG.index.encoders import EMBEDDER, RERANKER
from RAG.index.onnx_model import OnnxModel
from RAG.index.preparing import NO_ROOM, NOT_DOWNLOADED
from RAG.workspace.files import move

NETWORKS = {EMBEDDER: networks.embedder, RERANKER: networks.reranker}
WEIGHTS = "model.safetensors"
PUBLISHED = "onnx/model_quint8_avx2.onnx"  # A quarter of the download. Despite its name, any processor runs it.
QUESTION = "À quelle température l'étuve est-elle réglée ?"
ANSWER, ASIDE = "J'ai réglé l'étuve à 37 degrés.", "Le train du matin avait du retard."
LOGIT_MARGIN, COSINE_MARGIN = 2, 0.2  # by which a sound model prefers the answer to the aside


class FetchFailed(Exception):
    """A file could not be had from Hugging Face."""


def _is_at_hand(name: str, file: str) -> bool:
    return isinstance(try_to_load_from_cache(name, file), str)


def _fetched(name: str, file: str) -> Path:
    try:
        return Path(hf_hub_download(name, file, local_files_only=_is_at_hand(name, file)))
    except Exception as error:  # The hub and its HTTP client each have their own errors.
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise FetchFailed from error


def _try_published_file(name: str, draft: Path) -> bool:
    """Copy the publisher's int8 file into `draft`. Return whether it loads and tells an answer from an aside."""
    with suppress(Exception):  # onnxruntime's errors share no base class.
        shutil.copyfile(_fetched(name, PUBLISHED), draft / "model.onnx")
        model = OnnxModel(draft)
        if name == RERANKER:
            answer, aside = model.judge(QUESTION, [ANSWER, ASIDE])
            return answer > aside + LOGIT_MARGIN
        question_vector, answer_vector, aside_vector = model.embed([QUESTION, ANSWER, ASIDE])
        return bool(question_vector @ answer_vector > question_vector @ aside_vector + COSINE_MARGIN)
    return False


def _write_model_files(name: str, draft: Path) -> None:
    shutil.copyfile(_fetched(name, "sentencepiece.bpe.model"), draft / "pieces.model")
    if not _is_at_hand(name, WEIGHTS) and _try_published_file(name, draft):
        return
    config = json.loads(_fetched(name, "config.json").read_bytes())
    graph = Graph(_fetched(name, WEIGHTS), config["layer_norm_eps"])
    graph.save(NETWORKS[name](graph, config), draft / "model.onnx")


def main(name: str, folder: str) -> None:
    logging.set_verbosity_error()
    target, draft = Path(folder), Path(f"{folder}.partiel")
    draft.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if target.exists():
            return
        try:
            draft.mkdir(exist_ok=True)
            _write_model_files(name, draft)
            move(draft, target)
        except FetchFailed:
            sys.exit(NOT_DOWNLOADED)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            sys.exit(NO_ROOM)


if __name__ == "__main__":
    main(*sys.argv[1:])
