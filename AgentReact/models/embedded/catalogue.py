"""The models that we offer to download, and how long one would take on this machine."""

from dataclasses import dataclass

import psutil

from AgentReact.models.embedded.engine import cores

GIGABYTE = 1_000_000_000
# Measured with a file of 1.8 GB on two cores. Past a few cores, the memory's speed is the limit.
SECONDS_PER_WORD_PER_GIGABYTE, MEASURED_CORES, USEFUL_CORES = 0.1, 2, 4
LEAST_WORDS = 1_500


@dataclass(frozen=True)
class Model:
    name: str
    repository: str
    file: str
    memory: int  # what the computer must have, in gigabytes


# The best first. All are trained on French and under the Apache licence. The files are the publisher's, or llama.cpp's.
MODELS = [
    Model(
        "Ministral 3 8B", "mistralai/Ministral-3-8B-Instruct-2512-GGUF", "Ministral-3-8B-Instruct-2512-Q4_K_M.gguf", 15
    ),
    Model(
        "Ministral 3 3B", "mistralai/Ministral-3-3B-Instruct-2512-GGUF", "Ministral-3-3B-Instruct-2512-Q4_K_M.gguf", 7
    ),
    Model("SmolLM3 3B", "ggml-org/SmolLM3-3B-GGUF", "SmolLM3-Q4_K_M.gguf", 6),
]


def fitting() -> list[Model]:
    return [model for model in MODELS if model.memory * GIGABYTE <= psutil.virtual_memory().total]


def minutes(size: int, noted_words: int) -> int:
    seconds = max(LEAST_WORDS, noted_words) * SECONDS_PER_WORD_PER_GIGABYTE * size / GIGABYTE
    return max(1, round(seconds / 60 * MEASURED_CORES / min(cores(), USEFUL_CORES)))
