"""Export a model to int8 ONNX: `python -m RAG.index.onnx_export NAME ROLE FOLDER`."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from filelock import FileLock
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification
from transformers.utils import cached_file

from RAG.index.encoders import NOT_DOWNLOADED, OnnxModel, TorchModel, load_original
from RAG.workspace.errors import RapportError

PROBE = "J'ai réglé l'étuve à 37 °C, puis relu la procédure avec ma tutrice."
LEAST_AGREEMENT = 0.95
# Seven-bit weights do not overflow on processors without VNNI.
IN_BYTES = {"weight_type": QuantType.QInt8, "per_channel": True, "reduce_range": True}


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


def _traced(network: Any, role: str, sample: Any, path: Path) -> None:
    names: dict[str, Any] = {"input_names": ["ids"], "dynamic_axes": {"ids": {1: "length"}}}
    torch.onnx.export(Wrapped(network, role).eval(), (sample,), str(path), opset_version=17, dynamo=False, **names)


def export(name: str, role: str, target: Path) -> None:
    original = load_original(name, role)
    network = original[0].auto_model if role == "embedder" else original.model
    network.set_attn_implementation("eager")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft, full = Path(scratch, "export"), Path(scratch, "fp32.onnx")
        draft.mkdir()
        shutil.copyfile(_pieces(name), draft / "pieces.model")
        sample = torch.tensor([original.tokenizer(PROBE)["input_ids"]])
        _traced(network, role, sample, full)
        quantize_dynamic(full, draft / "model.onnx", **IN_BYTES)
        (draft / "export.json").write_text(json.dumps({"max_tokens": original.max_seq_length}))
        if role == "embedder":  # Another model may tokenize or pool in another way.
            agreement = np.vdot(OnnxModel(draft).embed([PROBE]), TorchModel(name, role).embed([PROBE]))
            if agreement < LEAST_AGREEMENT:
                sys.exit("the export disagrees with its source")
        draft.rename(target)


class ByteEmbedding(torch.nn.Module):
    """The words' table is two thirds of the model. In bytes from the start, it is never held in four copies."""

    def __init__(self, table: Any) -> None:
        super().__init__()
        self.scales = table.abs().amax(dim=1, keepdim=True).float().clamp(min=1e-6) / 127
        pieces = zip(table.split(4096), self.scales.split(4096), strict=True)
        self.table = torch.cat([(rows / scales).round().to(torch.int8) for rows, scales in pieces])

    def forward(self, ids: Any) -> Any:
        return self.table[ids].float() * self.scales[ids]


def _entailer_in_floats(name: str, path: Path) -> None:
    network = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float16)
    network.set_input_embeddings(ByteEmbedding(network.get_input_embeddings().weight.detach()))
    _traced(network.float(), "entailer", torch.arange(1, 24)[None], path)


def export_entailer(name: str, role: str, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft, full = Path(scratch, "export"), Path(scratch, "fp32.onnx")
        draft.mkdir()
        shutil.copyfile(cached_file(name, "tokenizer.json"), draft / "tokenizer.json")
        _entailer_in_floats(name, full)
        # Each layer's last product has outliers: in bytes, the model no longer sees a contradiction.
        nodes = (node.name for node in onnx.load(full).graph.node)
        kept = [node for node in nodes if re.search(r"layer\.\d+/output/dense/MatMul", node)]
        quantize_dynamic(full, draft / "model.onnx", op_types_to_quantize=["MatMul"], nodes_to_exclude=kept, **IN_BYTES)
        draft.rename(target)


def main(name: str, role: str, folder: str) -> None:
    target = Path(folder)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        try:
            if not target.exists():
                (export_entailer if role == "entailer" else export)(name, role, target)
        except RapportError:
            sys.exit(NOT_DOWNLOADED)


if __name__ == "__main__":
    main(*sys.argv[1:])
