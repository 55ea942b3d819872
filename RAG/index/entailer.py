"""The entailment model, in int8 ONNX: whether one text follows from another, or contradicts it."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from RAG.index.preparing import THREADS, loaded, open_session
from RAG.workspace.errors import RapportError
from RAG.workspace.progress import Progress

ENTAILER = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
MOST_TOKENS = 160


class Inference(NamedTuple):
    """Probabilities, in the model's own order."""

    follows: float
    is_neutral: float
    contradicts: float


class Entailer:
    def __init__(self, folder: Path) -> None:
        import tokenizers

        self._session = open_session(folder)
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def _one(self, pair: tuple[str, str]) -> Inference:
        logits = self._session.run(None, {"ids": np.array([self._tokenizer.encode(*pair).ids], np.int64)})[0][0]
        odds = np.exp(logits - logits.max())
        return Inference(*(odds / odds.sum()).tolist())

    def __call__(self, pairs: list[tuple[str, str]]) -> list[Inference]:
        """Each pair is a premise, then what may follow from it."""
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(self._one, pairs))


def load_entailer(progress: Progress) -> Entailer | None:
    """Nothing needs it: without it, the check sees less, and says so."""
    try:
        return loaded(ENTAILER, Entailer, progress)
    except RapportError as error:
        progress.notice(f"Le sens des phrases n'est pas comparé cette fois. {error}")
        return None
