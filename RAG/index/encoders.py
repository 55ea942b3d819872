"""The embedding model and the cross-encoder: our two by default, or any that the student names."""

import io
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property

import numpy as np

from RAG.index.library_models import LIBRARY, LibraryEmbedder, LibraryReranker
from RAG.index.onnx_model import OnnxModel, Vectors
from RAG.index.preparing import NotDownloaded, NotPrepared, export_folder, loaded, prepared
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, write_bytes
from RAG.workspace.progress import Progress

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"


class Encoders:
    """The embedder and the reranker, each loaded at its first use."""

    def __init__(self, progress: Progress, embedder: str = "", reranker: str = "") -> None:
        self._progress = progress
        self._named_embedder, self._named_reranker = embedder, reranker
        self.embedder_name = embedder or EMBEDDER
        self._vectors: dict[str, Vectors] = {}
        self._loading: dict[str, Future[OnnxModel]] = {}

    @property
    def is_ready(self) -> bool:
        """Whether the embedder can be used with no download."""
        return not self._named_embedder and export_folder(EMBEDDER).exists()

    def load_early(self) -> None:
        """Start loading the default models on another core, if their files are ready."""
        pool = ThreadPoolExecutor(1)
        wanted = {EMBEDDER: not self._named_embedder, RERANKER: not self._named_reranker}
        for name in (name for name, is_wanted in wanted.items() if is_wanted and name not in self._loading):
            self._loading[name] = pool.submit(OnnxModel, export_folder(name))
        pool.shutdown(wait=False)

    def vectors(self, texts: list[str]) -> Vectors:
        """Embed the texts, each once in a run."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            self._vectors.update(zip(new, self.embedder.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])

    def lasting_vectors(self, texts: list[str]) -> Vectors:
        """Embed the program's own texts. The default embedder's vectors are cached beside its ONNX file."""
        if self._named_embedder:
            return self.vectors(texts)
        path = export_folder(EMBEDDER) / f"vectors-{digest(repr(texts))}.npy"
        with suppress(OSError, ValueError, EOFError):
            return np.load(path)
        vectors = self.vectors(texts)
        if path.parent.exists():
            data = io.BytesIO()
            np.save(data, vectors)
            with suppress(RapportError):  # The cache may be read-only.
                write_bytes(path, data.getvalue())
        return vectors

    def _load_onnx(self, name: str) -> OnnxModel | None:
        """Load a default model from its ONNX file. Return None if sentence-transformers should take over."""
        if (early := self._loading.get(name)) and not early.exception():
            return early.result()
        try:
            return loaded(name, OnnxModel, self._progress)
        except NotDownloaded:
            if not LIBRARY.is_installed:  # With no network, it could not be installed either.
                raise
        except NotPrepared:
            pass
        self._progress.notice(f"La version rapide de {name} est indisponible : sentence-transformers le charge.")
        return None

    def prepare_reranker(self) -> None:
        """Download the cross-encoder now, so that a search can later run with no network."""
        if not self._named_reranker:
            with suppress(NotDownloaded, NotPrepared):
                prepared(RERANKER, self._progress)
                return
        _ = self.reranker

    @cached_property
    def embedder(self) -> OnnxModel | LibraryEmbedder:
        onnx = None if self._named_embedder else self._load_onnx(EMBEDDER)
        return onnx or LibraryEmbedder(self.embedder_name, self._progress)

    @cached_property
    def reranker(self) -> OnnxModel | LibraryReranker:
        onnx = None if self._named_reranker else self._load_onnx(RERANKER)
        return onnx or LibraryReranker(self._named_reranker or RERANKER, self._progress)
