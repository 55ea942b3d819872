"""The embedding model and the cross-encoder: int8 ONNX without torch, or sentence-transformers as the fallback."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from RAG.workspace.errors import RapportError
from RAG.workspace.paths import cache_folder
from RAG.workspace.progress import Progress

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
EXPORT_VERSION = 1
PAIR_TOKENS = 384
QUERY_TOKENS = 96
NOT_DOWNLOADED = 3  # the exporter's exit status
# XLM-RoBERTa's special tokens. Its other ids are SentencePiece's, plus one.
START, END, UNKNOWN = 0, 2, 3

Vectors = NDArray[np.float32]


class Model(Protocol):
    def embed(self, texts: list[str]) -> Vectors: ...

    def judge(self, query: str, texts: list[str]) -> list[float]: ...


def download_error(name: str) -> RapportError:
    return RapportError(
        f"Le modèle de recherche {name} n'a pas pu être téléchargé : connectez-vous à Internet "
        "(1 Go, une seule fois), vérifiez l'espace disque, puis relancez."
    )


def load_original(name: str, role: str) -> Any:
    """Load from the local cache when it is there, so that only the first use goes to the network."""
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    import sentence_transformers
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    load = sentence_transformers.SentenceTransformer if role == "embedder" else sentence_transformers.CrossEncoder
    for local_only in (True, False):
        try:
            return load(name, device="cpu", local_files_only=local_only)
        except Exception as error:  # The hub, httpx and transformers each have their own.
            cause = error
    raise download_error(name) from cause


class TorchModel:
    def __init__(self, name: str, role: str) -> None:
        self._model = load_original(name, role)

    def embed(self, texts: list[str]) -> Vectors:
        return self._model.encode(texts, normalize_embeddings=True, show_progress_bar=False)

    def judge(self, query: str, texts: list[str]) -> list[float]:
        pairs = [(query, text) for text in texts]
        return self._model.predict(pairs, activation_fn=lambda logits: logits, show_progress_bar=False).tolist()


@lru_cache(maxsize=1)
def _tokenizer(pieces: bytes) -> Any:
    """Both models have the same one, and it is slow to load."""
    import sentencepiece

    return sentencepiece.SentencePieceProcessor(model_proto=pieces)


class OnnxModel:
    """Runs one text at a time on each core: int8 scales are set per batch, so a batch would change the result."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        self._pieces = _tokenizer((folder / "pieces.model").read_bytes())
        self._longest = json.loads((folder / "export.json").read_bytes())["max_tokens"]
        self._pool = ThreadPoolExecutor(min(8, os.cpu_count() or 1))

    def tokens(self, text: str) -> list[int]:
        return [piece + 1 if piece else UNKNOWN for piece in self._pieces.encode(text)]

    def _run(self, sequences: list[list[int]]) -> list[Any]:
        def one(ids: list[int]) -> Any:
            return self._session.run(None, {"ids": np.array([[START, *ids, END]], np.int64)})[0][0]

        return list(self._pool.map(one, sequences))

    def embed(self, texts: list[str]) -> Vectors:
        vectors = np.array(self._run([self.tokens(text)[: self._longest - 2] for text in texts]), np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def judge(self, query: str, texts: list[str]) -> list[float]:
        opening = [*self.tokens(query)[:QUERY_TOKENS], END, END]
        pairs = [(opening + self.tokens(text))[: PAIR_TOKENS - 2] for text in texts]
        return [float(logits[0]) for logits in self._run(pairs)]


def export_folder(name: str) -> Path:
    safe = "".join(character if character.isalnum() else "-" for character in name)
    return cache_folder() / f"onnx-{EXPORT_VERSION}" / safe


def run_exporter(name: str, role: str, folder: Path) -> int:
    """It has a process of its own, so that torch's memory is given back."""
    command = [sys.executable, "-m", "RAG.index.onnx_export", name, role, str(folder)]
    root = Path(__file__).resolve().parents[2]
    return subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True).returncode


class Encoders:
    """Each model is loaded at its first use."""

    def __init__(self, progress: Progress, embedder: str = EMBEDDER, use_onnx: bool = True) -> None:
        self.name = embedder
        self._progress, self._use_onnx = progress, use_onnx
        self._loading: dict[str, Future[OnnxModel]] = {}
        self._vectors: dict[str, Vectors] = {}

    def vectors(self, texts: list[str]) -> Vectors:
        """Each text is embedded once in a run."""
        if new := [one for one in dict.fromkeys(texts) if one not in self._vectors]:
            self._vectors.update(zip(new, self.embedder.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])

    def similarities(self, text: str, others: list[str]) -> list[float]:
        """Return cosines."""
        own, *vectors = self.vectors([text, *others])
        return [float(own @ vector) for vector in vectors]

    def start_loading(self) -> None:
        """Load on another core, while the notes are read and Chroma is imported."""
        pool = ThreadPoolExecutor(1)
        for name, role in ((self.name, "embedder"), (RERANKER, "reranker")):
            if self._use_onnx and role not in vars(self) and role not in self._loading and export_folder(name).exists():
                self._loading[role] = pool.submit(OnnxModel, export_folder(name))
        pool.shutdown(wait=False)

    def _load(self, name: str, role: str) -> Model:
        folder = export_folder(name)
        for _ in range(2 if self._use_onnx else 0):
            if not folder.exists():
                self._export(name, role, folder)
            if not (folder / "export.json").exists():
                break
            try:
                return self._loading.pop(role).result() if role in self._loading else OnnxModel(folder)
            except Exception:  # A damaged cache: onnxruntime's errors share no base class.
                shutil.rmtree(folder, ignore_errors=True)
        return TorchModel(name, role)

    def _export(self, name: str, role: str, folder: Path) -> None:
        self._progress.notice(f"Premier lancement : téléchargement et préparation du modèle {name}…")
        status = run_exporter(name, role, folder)
        if status == NOT_DOWNLOADED:
            raise download_error(name)
        if status:
            self._progress.notice("Ce modèle n'a pas pu être accéléré : la recherche fonctionnera, plus lentement.")

    def prepare_reranker(self) -> None:
        """Download it now, so that a search can later run with no network."""
        if self._use_onnx and not export_folder(RERANKER).exists():
            self._export(RERANKER, "reranker", export_folder(RERANKER))

    @cached_property
    def embedder(self) -> Model:
        return self._load(self.name, "embedder")

    @cached_property
    def reranker(self) -> Model:
        return self._load(RERANKER, "reranker")
