"""The three networks: BERT's embedder, XLM-RoBERTa's reranker and DeBERTa's entailer. Tests hold each to its source."""

from collections.abc import Callable
from typing import Any

import numpy as np

from RAG.index.conversion.graph import Array, Graph
from RAG.index.entailer import MOST_TOKENS

Config = dict[str, Any]
Attention = Callable[[str, str], str]  # from the tokens' rows, and the name of the layer's weights


def _in_heads(graph: Graph, rows: str, config: Config) -> str:
    """From token × feature to head × token × feature."""
    return graph.op("Transpose", graph.op("Reshape", rows, [0, config["num_attention_heads"], -1]), perm=[1, 0, 2])


def _turned(graph: Graph, heads: str) -> str:
    return graph.op("Transpose", heads, perm=[0, 2, 1])


def _attended(graph: Graph, scores: list[str], values: str, config: Config) -> str:
    scale = np.float32((len(scores) * config["hidden_size"] / config["num_attention_heads"]) ** -0.5)
    shares = graph.op("Softmax", graph.op("Mul", graph.op("Sum", *scores), scale))
    return graph.op("Reshape", graph.op("Transpose", graph.op("MatMul", shares, values), perm=[1, 0, 2]), [0, -1])


def _layers(graph: Graph, rows: str, prefix: str, config: Config, attend: Attention, outliers: bool = False) -> str:
    for layer in (f"{prefix}encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        mixed = graph.linear(attend(rows, f"{layer}.attention.self"), f"{layer}.attention.output.dense")
        rows = graph.normalised(graph.op("Add", rows, mixed), f"{layer}.attention.output.LayerNorm")
        wide = graph.gelu(graph.linear(rows, f"{layer}.intermediate.dense"))
        narrow = graph.linear(wide, f"{layer}.output.dense", in_bytes=not outliers)
        rows = graph.normalised(graph.op("Add", rows, narrow), f"{layer}.output.LayerNorm")
    return rows


def _bert(graph: Graph, config: Config, prefix: str = "", first_position: int = 0) -> str:
    def attend(rows: str, name: str) -> str:
        projected = (graph.linear(rows, f"{name}.{one}") for one in ("query", "key", "value"))
        queries, keys, values = (_in_heads(graph, one, config) for one in projected)
        return _attended(graph, [graph.op("MatMul", queries, _turned(graph, keys))], values, config)

    tables = f"{prefix}embeddings"
    positions = graph.weight(f"{tables}.position_embeddings.weight")[first_position:]
    positions += graph.weight(f"{tables}.token_type_embeddings.weight")[0]
    used = graph.op("Slice", positions, [0], graph.op("Shape", "ids", start=1))
    rows = graph.op("Add", graph.words(f"{tables}.word_embeddings.weight"), used)
    return _layers(graph, graph.normalised(rows, f"{tables}.LayerNorm"), prefix, config, attend)


def embedder(graph: Graph, config: Config) -> str:
    return graph.op("ReduceMean", graph.op("Unsqueeze", _bert(graph, config), [0]), axes=[1], keepdims=0)


def reranker(graph: Graph, config: Config) -> str:
    first = graph.op("Gather", _bert(graph, config, "roberta.", config["pad_token_id"] + 1), [0])
    pooled = graph.op("Tanh", graph.linear(first, "classifier.dense", in_bytes=False))
    return graph.linear(pooled, "classifier.out_proj", in_bytes=False)


def _distances(graph: Graph, config: Config) -> Array:
    """Return a row for each signed distance between two tokens. Far ones share a row, on a logarithmic scale."""
    signed, near = np.arange(1 - MOST_TOKENS, MOST_TOKENS), config["position_buckets"] // 2
    share = np.log(np.maximum(abs(signed), near) / near) / np.log((config["max_position_embeddings"] - 1) / near)
    buckets = np.where(abs(signed) <= near, signed, np.sign(signed) * (np.ceil(share * (near - 1)) + near))
    rows = graph.weight("deberta.encoder.rel_embeddings.weight")[buckets.astype(int) + 2 * near]
    rows = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + graph.epsilon)
    return rows * graph.weight("deberta.encoder.LayerNorm.weight") + graph.weight("deberta.encoder.LayerNorm.bias")


def _disentangled_attention(graph: Graph, config: Config) -> Attention:
    """Two tokens are scored on their contents, and on each one's content with their distance."""
    distances, heads, order = _distances(graph, config), config["num_attention_heads"], np.arange(MOST_TOKENS)
    length = graph.op("Shape", "ids", start=1)
    last, square = graph.op("Sub", length, 1), graph.op("Concat", length, length, axis=0)
    reach = graph.op("Sub", MOST_TOKENS, length), graph.op("Add", MOST_TOKENS, last)
    pairs = graph.op("Add", graph.op("Slice", order[:, None] - order, [0, 0], square), last)
    of_query = graph.op("Expand", pairs, [heads, 1, 1])
    of_key = _turned(graph, of_query)

    def by_distance(contents: str, name: str, places: str) -> str:
        projected = distances @ graph.weight(f"{name}.weight").T + graph.weight(f"{name}.bias")
        within_reach = graph.op("Slice", projected.T.reshape(heads, -1, len(distances)), *reach, [2])
        return graph.op("GatherElements", graph.op("MatMul", contents, within_reach), places, axis=2)

    def attend(rows: str, name: str) -> str:
        projected = (graph.linear(rows, f"{name}.{one}_proj") for one in ("query", "key", "value"))
        queries, keys, values = (_in_heads(graph, one, config) for one in projected)
        scores = [
            graph.op("MatMul", queries, _turned(graph, keys)),
            by_distance(queries, f"{name}.key_proj", of_query),
            _turned(graph, by_distance(keys, f"{name}.query_proj", of_key)),
        ]
        return _attended(graph, scores, values, config)

    return attend


def entailer(graph: Graph, config: Config) -> str:
    rows = graph.normalised(graph.words("deberta.embeddings.word_embeddings.weight"), "deberta.embeddings.LayerNorm")
    # Each layer's last product has outliers: in bytes, the model no longer sees a contradiction.
    rows = _layers(graph, rows, "deberta.", config, _disentangled_attention(graph, config), outliers=True)
    pooled = graph.gelu(graph.linear(graph.op("Gather", rows, [0]), "pooler.dense", in_bytes=False))
    return graph.linear(pooled, "classifier", in_bytes=False)
