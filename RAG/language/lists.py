"""The word lists of `lists.toml`."""

import tomllib
from pathlib import Path

LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def word_list(name: str) -> frozenset[str]:
    return frozenset(LISTS[name].split())
