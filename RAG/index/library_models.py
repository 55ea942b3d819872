"""Encoders loaded by sentence-transformers: any that the student names, and ours when their ONNX files fail."""

from typing import Any

import numpy as np

from RAG.index.onnx_model import Vectors
from RAG.language.text import clip
from RAG.workspace import extras
from RAG.workspace.errors import RapportError
from RAG.workspace.progress import Progress

LIBRARY = extras.Extra(["sentence_transformers"], ["sentence-transformers>=6.3,<7", "torch==2.13.0"], 1_000)


def _load(class_name: str, name: str, progress: Progress) -> Any:
    """Load a model by its name on Hugging Face, or from its folder. The library is installed if it must be."""
    extras.require(LIBRARY, "sentence-transformers", progress)
    import sentence_transformers

    try:
        return getattr(sentence_transformers, class_name)(name, device="cpu")
    except Exception as error:  # The hub's, transformers' or torch's
        raise RapportError(
            f"Le modèle de recherche {name} ne se charge pas ({clip(str(error), 200)}) : vérifiez la connexion, "
            "ainsi que SEARCH_EMBEDDER et SEARCH_RERANKER dans .env."
        ) from error


class LibraryEmbedder:
    """An embedder run by sentence-transformers."""

    def __init__(self, name: str, progress: Progress) -> None:
        self._model = _load("SentenceTransformer", name, progress)

    def embed(self, texts: list[str]) -> Vectors:
        return np.asarray(self._model.encode(texts, normalize_embeddings=True, show_progress_bar=False), np.float32)


class LibraryReranker:
    """A cross-encoder run by sentence-transformers."""

    def __init__(self, name: str, progress: Progress) -> None:
        self._model = _load("CrossEncoder", name, progress)

    def judge(self, query: str, texts: list[str]) -> list[float]:
        """Return a logit for each text: the higher, the better it answers."""
        pairs = [(query, text) for text in texts]
        return self._model.predict(pairs, activation_fn=lambda logits: logits, show_progress_bar=False).tolist()
