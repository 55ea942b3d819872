"""One of our two encoders, run from its int8 ONNX file. That starts in a second, where torch takes ten."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from RAG.index.preparing import THREADS, open_session

TEXT_TOKENS = 128
PAIR_TOKENS = 384
QUERY_TOKENS = 96
# XLM-RoBERTa's special tokens. Its other ids are SentencePiece's, plus one.
START, END, UNKNOWN = 0, 2, 3

Vectors = NDArray[np.float32]


@lru_cache(maxsize=1)
def _tokenizer(pieces: bytes) -> Any:
    """Load the tokenizer once: both models have the same, and it is slow to load."""
    import sentencepiece

    return sentencepiece.SentencePieceProcessor(model_proto=pieces)


class OnnxModel:
    """An embedder or a cross-encoder, according to the folder that it is loaded from."""

    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder)
        self._inputs = [port.name for port in self._session.get_inputs()]
        self._pieces = _tokenizer((folder / "pieces.model").read_bytes())
        self._pool = ThreadPoolExecutor(THREADS)

    def tokens(self, text: str) -> list[int]:
        return [piece + 1 if piece else UNKNOWN for piece in self._pieces.encode(text)]

    def _output(self, tokens: list[int]) -> Any:
        """Run the network on one text. A publisher's file has more inputs than ours, and leaves the mean to us."""
        ids = np.array([[START, *tokens, END]], np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: masks.get(name, ids) for name in self._inputs})[0][0]
        return output.mean(axis=0) if output.ndim == 2 else output

    def _vector(self, text: str) -> Vectors:
        vector = self._output(self.tokens(text)[: TEXT_TOKENS - 2])
        return vector / np.linalg.norm(vector)

    def embed(self, texts: list[str]) -> Vectors:
        return np.array(list(self._pool.map(self._vector, texts)), np.float32)

    def judge(self, query: str, texts: list[str]) -> list[float]:
        """Return a logit for each text: the higher, the better it answers the query."""
        opening = [*self.tokens(query)[:QUERY_TOKENS], END, END]
        pairs = [(opening + self.tokens(text))[: PAIR_TOKENS - 2] for text in texts]
        return [float(logits[0]) for logits in self._pool.map(self._output, pairs)]
