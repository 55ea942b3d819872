"""Export a sentence-transformers model to int8 ONNX: `python -m RAG.index.onnx_export NAME ROLE FOLDER`."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
from filelock import FileLock
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers.utils import cached_file

from RAG.index.encoders import NOT_DOWNLOADED, OnnxModel, TorchModel, load_original
from RAG.workspace.errors import RapportError

PROBE = "J'ai réglé l'étuve à 37 °C, puis relu la procédure avec ma tutrice."
LEAST_AGREEMENT = 0.95


class Wrapped(torch.nn.Module):
    def __init__(self, network: Any, role: str) -> None:
        super().__init__()
        self.network, self.role = network, role

    def forward(self, ids: Any) -> Any:
        output = self.network(input_ids=ids, attention_mask=torch.ones_like(ids))[0]
        return output.mean(dim=1) if self.role == "embedder" else output


def _pieces(name: str) -> str:
    try:
        return cached_file(name, "sentencepiece.bpe.model", local_files_only=True)
    except OSError:
        return cached_file(name, "sentencepiece.bpe.model")


def export(name: str, role: str, target: Path) -> None:
    original = load_original(name, role)
    network = original[0].auto_model if role == "embedder" else original.model
    network.set_attn_implementation("eager")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft, full = Path(scratch, "export"), Path(scratch, "fp32.onnx")
        draft.mkdir()
        shutil.copyfile(_pieces(name), draft / "pieces.model")
        sample = torch.tensor([original.tokenizer(PROBE)["input_ids"]])
        names: dict[str, Any] = {"input_names": ["ids"], "dynamic_axes": {"ids": {1: "length"}}}
        torch.onnx.export(Wrapped(network, role).eval(), (sample,), str(full), opset_version=17, dynamo=False, **names)
        # Seven-bit weights do not overflow on processors without VNNI.
        quantize_dynamic(full, draft / "model.onnx", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
        (draft / "export.json").write_text(json.dumps({"max_tokens": original.max_seq_length}))
        if role == "embedder":  # Another model may tokenize or pool in another way.
            agreement = np.vdot(OnnxModel(draft).embed([PROBE]), TorchModel(name, role).embed([PROBE]))
            if agreement < LEAST_AGREEMENT:
                sys.exit("the export disagrees with its source")
        draft.rename(target)


def main(name: str, role: str, folder: str) -> None:
    target = Path(folder)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        try:
            if not target.exists():
                export(name, role, target)
        except RapportError:
            sys.exit(NOT_DOWNLOADED)


if __name__ == "__main__":
    main(*sys.argv[1:])
