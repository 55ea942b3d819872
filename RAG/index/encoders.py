"""The embedding model and the cross-encoder, in int8 ONNX."""

import io
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from RAG.index.preparing import THREADS, export_folder, loaded, open_session, prepared
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, write_bytes
from RAG.workspace.progress import Progress

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
TEXT_TOKENS = 128
PAIR_TOKENS = 384
QUERY_TOKENS = 96
# XLM-RoBERTa's special tokens. Its other ids are SentencePiece's, plus one.
START, END, UNKNOWN = 0, 2, 3

Vectors = NDArray[np.float32]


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
        self._pool = ThreadPoolExecutor(THREADS)

    def tokens(self, text: str) -> list[int]:
        return [piece + 1 if piece else UNKNOWN for piece in self._pieces.encode(text)]

    def _one(self, tokens: list[int]) -> Any:
        """A publisher's own file has more inputs than ours, and leaves the mean of the tokens to us."""
        ids = np.array([[START, *tokens, END]], np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: masks.get(name, ids) for name in self._inputs})[0][0]
        return output.mean(axis=0) if output.ndim == 2 else output

    def vector(self, text: str) -> Vectors:
        vector = self._one(self.tokens(text)[: TEXT_TOKENS - 2])
        return vector / np.linalg.norm(vector)

    def embed(self, texts: list[str]) -> Vectors:
        return np.array(list(self._pool.map(self.vector, texts)), np.float32)

    def judge(self, query: str, texts: list[str]) -> list[float]:
        opening = [*self.tokens(query)[:QUERY_TOKENS], END, END]
        pairs = [(opening + self.tokens(text))[: PAIR_TOKENS - 2] for text in texts]
        return [float(logits[0]) for logits in self._pool.map(self._one, pairs)]


class Encoders:
    """Each model is loaded at its first use."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._loading: dict[str, Future[OnnxModel]] = {}
        self._vectors: dict[str, Vectors] = {}
        self._foreseen: dict[str, Future[Vectors]] = {}

    def vectors(self, texts: list[str]) -> Vectors:
        """Each text is embedded once in a run."""
        for text in self._foreseen.keys() & texts:
            if not (early := self._foreseen.pop(text)).cancel() and not early.exception():
                self._vectors[text] = early.result()
        if new := [one for one in dict.fromkeys(texts) if one not in self._vectors]:
            self._vectors.update(zip(new, self.embedder.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])

    def lasting_vectors(self, texts: list[str]) -> Vectors:
        """Those of the program's own texts are kept beside the model, and go when it is made again."""
        path = export_folder(EMBEDDER) / f"vectors-{digest(repr(texts))}.npy"
        with suppress(OSError, ValueError, EOFError):
            return np.load(path)
        vectors, data = self.vectors(texts), io.BytesIO()
        np.save(data, vectors)
        with suppress(RapportError):  # The cache may be read-only.
            write_bytes(path, data.getvalue())
        return vectors

    def similarities(self, text: str, others: list[str]) -> list[float]:
        """Return cosines."""
        own, *vectors = self.vectors([text, *others])
        return [float(own @ vector) for vector in vectors]

    def _load_early(self, name: str, role: str, pool: ThreadPoolExecutor) -> Future[OnnxModel] | None:
        if role not in vars(self) and name not in self._loading and export_folder(name).exists():
            self._loading[name] = pool.submit(OnnxModel, export_folder(name))
        return self._loading.get(name)

    def start_loading(self) -> None:
        """Load on another core, while the notes are read and Chroma is imported."""
        pool = ThreadPoolExecutor(1)
        self._load_early(EMBEDDER, "embedder", pool)
        self._load_early(RERANKER, "reranker", pool)
        pool.shutdown(wait=False)

    @contextmanager
    def foreseeing(self, texts: list[str]) -> Iterator[None]:
        """Meanwhile, embed on another core what `vectors` will be asked for. It does itself what is not ready."""
        pool = ThreadPoolExecutor(1)
        if texts and (model := self._load_early(EMBEDDER, "embedder", pool)):
            self._foreseen = {text: pool.submit(lambda one: model.result().vector(one), text) for text in set(texts)}
        try:
            yield
        finally:
            pool.shutdown(cancel_futures=True)

    def _load(self, name: str) -> OnnxModel:
        early = self._loading.pop(name, None)
        if early and not early.cancelled() and not early.exception():
            return early.result()
        return loaded(name, OnnxModel, self._progress)

    def prepare_reranker(self) -> None:
        """Download it now, so that a search can later run with no network."""
        prepared(RERANKER, self._progress)

    @cached_property
    def embedder(self) -> OnnxModel:
        return self._load(EMBEDDER)

    @cached_property
    def reranker(self) -> OnnxModel:
        return self._load(RERANKER)
