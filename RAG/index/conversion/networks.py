"""The two networks: BERT's embedder and XLM-RoBERTa's reranker. Tests hold each to its source."""

from typing import Any

import numpy as np

from RAG.index.conversion.graph import Graph

Config = dict[str, Any]


def _split_heads(graph: Graph, rows: str, config: Config) -> str:
    """Reshape from token × feature to head × token × feature."""
    return graph.op("Transpose", graph.op("Reshape", rows, [0, config["num_attention_heads"], -1]), perm=[1, 0, 2])


def _self_attention(graph: Graph, rows: str, name: str, config: Config) -> str:
    projected = (graph.linear(rows, f"{name}.{role}") for role in ("query", "key", "value"))
    queries, keys, values = (_split_heads(graph, projection, config) for projection in projected)
    scores = graph.op("MatMul", queries, graph.op("Transpose", keys, perm=[0, 2, 1]))
    scale = np.float32((config["hidden_size"] / config["num_attention_heads"]) ** -0.5)
    shares = graph.op("Softmax", graph.op("Mul", scores, scale))
    return graph.op("Reshape", graph.op("Transpose", graph.op("MatMul", shares, values), perm=[1, 0, 2]), [0, -1])


def _layers(graph: Graph, rows: str, prefix: str, config: Config) -> str:
    for layer in (f"{prefix}encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        attended = _self_attention(graph, rows, f"{layer}.attention.self", config)
        mixed = graph.linear(attended, f"{layer}.attention.output.dense")
        rows = graph.normalised(graph.op("Add", rows, mixed), f"{layer}.attention.output.LayerNorm")
        wide = graph.gelu(graph.linear(rows, f"{layer}.intermediate.dense"))
        narrow = graph.linear(wide, f"{layer}.output.dense")
        rows = graph.normalised(graph.op("Add", rows, narrow), f"{layer}.output.LayerNorm")
    return rows


def _bert(graph: Graph, config: Config, prefix: str = "", first_position: int = 0) -> str:
    tables = f"{prefix}embeddings"
    positions = graph.weight(f"{tables}.position_embeddings.weight")[first_position:]
    positions += graph.weight(f"{tables}.token_type_embeddings.weight")[0]
    used = graph.op("Slice", positions, [0], graph.op("Shape", "ids", start=1))
    rows = graph.op("Add", graph.words(f"{tables}.word_embeddings.weight"), used)
    return _layers(graph, graph.normalised(rows, f"{tables}.LayerNorm"), prefix, config)


def embedder(graph: Graph, config: Config) -> str:
    return graph.op("ReduceMean", graph.op("Unsqueeze", _bert(graph, config), [0]), axes=[1], keepdims=0)


def reranker(graph: Graph, config: Config) -> str:
    first = graph.op("Gather", _bert(graph, config, "roberta.", config["pad_token_id"] + 1), [0])
    pooled = graph.op("Tanh", graph.linear(first, "classifier.dense", quantised=False))
    return graph.linear(pooled, "classifier.out_proj", quantised=False)
