"""An ONNX graph, built from a model's named weights."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
ROWS_AT_ONCE = 8192
OPSET, IR_VERSION = 17, 8
SEVEN_BITS = 64  # Larger weights overflow on processors without VNNI.


def _in_bytes(rows: Array, largest: int) -> tuple[Array, Array]:
    """Return them with each row's scale."""
    scales = np.abs(rows).max(axis=1, keepdims=True).clip(1e-6) / np.float32(largest)
    return np.round(rows / scales).astype(np.int8), scales


class Graph:
    """Its input is `ids`, one sequence of tokens. Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Path, epsilon: float) -> None:
        self._weights, self.epsilon = weights, epsilon
        ids = helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "length"])
        self._model = helper.make_model(
            helper.make_graph([], "model", [ids], []),
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)],
            ir_version=IR_VERSION,
        )

    def weight(self, name: str) -> Array:
        with safetensors.safe_open(self._weights, "numpy") as file:
            return file.get_tensor(name).astype(np.float32)

    def _pieces(self, name: str) -> Iterator[Array]:
        with safetensors.safe_open(self._weights, "numpy") as file:
            table = file.get_slice(name)
            count = table.get_shape()[0]
            for start in range(0, count, ROWS_AT_ONCE):
                yield table[start : min(count, start + ROWS_AT_ONCE)].astype(np.float32)

    def _named(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        constants = self._model.graph.initializer
        array = value if isinstance(value, np.ndarray | np.generic) else np.array(value, np.int64)
        constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(constants)}"))
        return str(constants[-1].name)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a result's name, an array, or whole numbers."""
        nodes = self._model.graph.node
        nodes.append(helper.make_node(kind, list(map(self._named, inputs)), [f"node{len(nodes)}"], **attributes))
        return str(nodes[-1].output[0])

    def words(self, name: str) -> str:
        """The table of words is two thirds of a model: it is never held whole in floats."""
        table, scales = map(np.concatenate, zip(*(_in_bytes(rows, 127) for rows in self._pieces(name)), strict=True))
        ids = self.op("Squeeze", "ids", [0])
        rows = self.op("Cast", self.op("Gather", table, ids), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", scales, ids))

    def linear(self, rows: str, name: str, in_bytes: bool = True) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        if not in_bytes:
            return self.op("Add", self.op("MatMul", rows, weight.T), bias)
        whole, scales = _in_bytes(weight, SEVEN_BITS)
        return self.op("DynamicQuantizeMatMul", rows, whole.T, scales[:, 0], "", bias, domain="com.microsoft")

    def normalised(self, rows: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", rows, gain, bias, epsilon=self.epsilon)

    def gelu(self, rows: str) -> str:
        return self.op("Gelu", rows, domain="com.microsoft")

    def save(self, output: str, path: Path) -> None:
        self._model.graph.output.append(helper.make_tensor_value_info(output, TensorProto.FLOAT, None))
        path.write_bytes(self._model.SerializeToString())
