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
EIGHT_BITS = 127
SEVEN_BITS = 64  # Larger weights overflow on processors without VNNI.


def _quantise(rows: Array, largest: int) -> tuple[Array, Array]:
    """Round the rows to int8 values of at most `largest`, and return them with each row's scale."""
    scales = np.abs(rows).max(axis=1, keepdims=True).clip(1e-6) / np.float32(largest)
    return np.round(rows / scales).astype(np.int8), scales


class Graph:
    """A graph being built on `ids`, one sequence of tokens. A method that adds nodes returns its result's name."""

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

    def _row_batches(self, name: str) -> Iterator[Array]:
        with safetensors.safe_open(self._weights, "numpy") as file:
            table = file.get_slice(name)
            count = table.get_shape()[0]
            for start in range(0, count, ROWS_AT_ONCE):
                yield table[start : min(count, start + ROWS_AT_ONCE)].astype(np.float32)

    def _input_name(self, value: Any) -> str:
        """Return the name of a node's input, after storing it as a constant if it is not a name already."""
        if isinstance(value, str):
            return value
        constants = self._model.graph.initializer
        array = value if isinstance(value, np.ndarray | np.generic) else np.array(value, np.int64)
        constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(constants)}"))
        return str(constants[-1].name)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node. Each input is a result's name, an array, or integers."""
        nodes = self._model.graph.node
        nodes.append(helper.make_node(kind, list(map(self._input_name, inputs)), [f"node{len(nodes)}"], **attributes))
        return str(nodes[-1].output[0])

    def words(self, name: str) -> str:
        """Look up each token's embedding. The table is two thirds of a model, so it is quantised in batches."""
        batches = (_quantise(rows, EIGHT_BITS) for rows in self._row_batches(name))
        table, scales = map(np.concatenate, zip(*batches, strict=True))
        ids = self.op("Squeeze", "ids", [0])
        rows = self.op("Cast", self.op("Gather", table, ids), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", scales, ids))

    def linear(self, rows: str, name: str, quantised: bool = True) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        if not quantised:
            return self.op("Add", self.op("MatMul", rows, weight.T), bias)
        integers, scales = _quantise(weight, SEVEN_BITS)
        return self.op("DynamicQuantizeMatMul", rows, integers.T, scales[:, 0], "", bias, domain="com.microsoft")

    def normalised(self, rows: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", rows, gain, bias, epsilon=self.epsilon)

    def gelu(self, rows: str) -> str:
        return self.op("Gelu", rows, domain="com.microsoft")

    def save(self, output: str, path: Path) -> None:
        self._model.graph.output.append(helper.make_tensor_value_info(output, TensorProto.FLOAT, None))
        path.write_bytes(self._model.SerializeToString())
