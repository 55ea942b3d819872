"""The plain draft's stock phrases, in the report's language."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from AgentReact.report.citations import gap


@cache
def _table(language: str) -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[language]


@dataclass(frozen=True)
class Phrases:
    """Called with the name of a phrase of `phrases.toml`, fills it in."""

    language: str

    def __call__(self, name: str, **values: object) -> str:
        return _table(self.language)[name].format(**values)

    def gap(self, name: str, **values: object) -> str:
        return gap(self(f"{name}_gap", **values), self.language)

    def listed(self, items: list[str]) -> str:
        return f"{', '.join(items[:-1])} {self('and')} {items[-1]}" if len(items) > 1 else "".join(items)

    def span(self, weeks: list[int]) -> str:
        return self("weeks" if min(weeks) < max(weeks) else "week", first=min(weeks), last=max(weeks))
