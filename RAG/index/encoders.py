"""The embedding model and the cross-encoder, in int8 ONNX. Any other embedder runs on sentence-transformers."""

import json
import os
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from RAG.index.preparing import THREADS, download_error, export_folder, loaded, open_session, prepared
from RAG.workspace import extras
from RAG.workspace.errors import RapportError
from RAG.workspace.progress import Progress

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
PAIR_TOKENS = 384
QUERY_TOKENS = 96
# XLM-RoBERTa's special tokens. Its other ids are SentencePiece's, plus one.
START, END, UNKNOWN = 0, 2, 3

Vectors = NDArray[np.float32]


class Model(Protocol):
    def embed(self, texts: list[str]) -> Vectors: ...

    def judge(self, query: str, texts: list[str]) -> list[float]: ...


def load_original(name: str, role: str) -> Any:
    """Load from the local cache when it is there, so that only the first use goes to the network."""
    if not extras.is_installed("sentence_transformers"):
        raise RapportError(f"Le modèle {name} demande sentence-transformers : pip install sentence-transformers")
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
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder)
        self._inputs = [one.name for one in self._session.get_inputs()]
        self._pieces = _tokenizer((folder / "pieces.model").read_bytes())
        self._longest = json.loads((folder / "export.json").read_bytes())["max_tokens"]
        self._pool = ThreadPoolExecutor(THREADS)

    def tokens(self, text: str) -> list[int]:
        return [piece + 1 if piece else UNKNOWN for piece in self._pieces.encode(text)]

    def _one(self, tokens: list[int]) -> Any:
        """A publisher's own file has more inputs than ours, and leaves the mean of the tokens to us."""
        ids = np.array([[START, *tokens, END]], np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: masks.get(name, ids) for name in self._inputs})[0][0]
        return output.mean(axis=0) if output.ndim == 2 else output

    def _run(self, sequences: list[list[int]]) -> list[Any]:
        return list(self._pool.map(self._one, sequences))

    def embed(self, texts: list[str]) -> Vectors:
        vectors = np.array(self._run([self.tokens(text)[: self._longest - 2] for text in texts]), np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def judge(self, query: str, texts: list[str]) -> list[float]:
        opening = [*self.tokens(query)[:QUERY_TOKENS], END, END]
        pairs = [(opening + self.tokens(text))[: PAIR_TOKENS - 2] for text in texts]
        return [float(logits[0]) for logits in self._run(pairs)]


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
        if not self._use_onnx or name not in (EMBEDDER, RERANKER):
            return TorchModel(name, role)
        early = self._loading.pop(role, None)
        return early.result() if early and not early.exception() else loaded(name, OnnxModel, self._progress)

    def prepare_reranker(self) -> None:
        """Download it now, so that a search can later run with no network."""
        if self._use_onnx:
            prepared(RERANKER, self._progress)

    @cached_property
    def embedder(self) -> Model:
        return self._load(self.name, "embedder")

    @cached_property
    def reranker(self) -> Model:
        return self._load(RERANKER, "reranker")
