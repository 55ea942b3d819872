"""The entailment model, in int8 ONNX: whether one text follows from another, or contradicts it."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from RAG.index.encoders import export_folder, run_exporter
from RAG.workspace.progress import Progress

ENTAILER = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
MOST_TOKENS = 160


class Inference(NamedTuple):
    """Probabilities, in the model's own order."""

    follows: float
    is_neutral: float
    contradicts: float


class Entailer:
    """Runs one pair at a time on each core, as the encoders do."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        import tokenizers

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def _one(self, pair: tuple[str, str]) -> Inference:
        logits = self._session.run(None, {"ids": np.array([self._tokenizer.encode(*pair).ids], np.int64)})[0][0]
        odds = np.exp(logits - logits.max())
        return Inference(*(odds / odds.sum()).tolist())

    def __call__(self, pairs: list[tuple[str, str]]) -> list[Inference]:
        """Each pair is a premise, then what may follow from it."""
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            return list(pool.map(self._one, pairs))


def load_entailer(progress: Progress) -> Entailer | None:
    """Nothing needs it: without it, the check sees less, and says so."""
    folder = export_folder(ENTAILER)
    if not folder.exists():
        progress.notice(f"Première vérification : téléchargement (560 Mo) et préparation du modèle {ENTAILER}…")
        run_exporter(ENTAILER, "entailer", folder)
    try:
        return Entailer(folder)
    except Exception:  # Not there, or damaged: onnxruntime's errors share no base class.
        shutil.rmtree(folder, ignore_errors=True)
        progress.notice("Le modèle qui compare le sens n'a pas pu être préparé : relancez avec une connexion.")
        return None
