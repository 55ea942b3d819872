"""What the check remembers: readers' rulings, which are worth keeping, and the rules' verdicts, which save time."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from pydantic_core import to_json

from AgentReact.check.verdicts import Ruling, Standing, Verdict
from AgentReact.evidence.corpus import Corpus
from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_json, write_bytes, write_json
from RAG.workspace.paths import Workspace

MOST_PARTS = 60


@dataclass(frozen=True)
class StoredRuling:
    """A ruling, as `verdicts.json` holds it."""

    ruling: Ruling
    sources: str  # the corpus's version when the ruling was given


class Memory:
    """Stores the readers' rulings by sentence, and the rules' verdicts by part."""

    def __init__(self, workspace: Workspace, corpus: Corpus) -> None:
        self._corpus = corpus
        self._rulings_path = workspace.verdicts
        self._parts_path = workspace.data / "verification.json"

    @cached_property
    def _rulings(self) -> dict[str, StoredRuling]:
        return read_json(self._rulings_path, dict[str, StoredRuling])

    @cached_property
    def _parts(self) -> dict[str, list[Verdict]]:
        return read_json(self._parts_path, dict[str, list[Verdict]])

    def is_stale(self, key: str) -> bool:
        """Tell whether a sentence was ruled `ABSENT` before the sources changed: a new note may have it."""
        settled = self._rulings.get(key)
        return bool(settled and settled.ruling.standing is Standing.ABSENT and settled.sources != self._corpus.version)

    def ruling(self, verdict: Verdict) -> Ruling | None:
        """Return a sentence's stored ruling. A stale one stands for as long as the sources lack some of its words."""
        settled = self._rulings.get(verdict.key)
        return settled.ruling if settled and (verdict.new_words or not self.is_stale(verdict.key)) else None

    def settle(self, rulings: dict[str, Ruling]) -> None:
        """Store rulings. The file is read again first, since `check` may have run beside the conversation."""
        if rulings:
            stored = read_json(self._rulings_path, dict[str, StoredRuling])
            self._rulings = stored | {
                key: StoredRuling(ruling, self._corpus.version) for key, ruling in rulings.items()
            }
            write_json(self._rulings_path, self._rulings)

    def part(self, key: str) -> list[Verdict] | None:
        return self._parts.get(key)

    def keep_parts(self, parts: dict[str, list[Verdict]]) -> None:
        """Store the verdicts of a draft's parts, beside the `MOST_PARTS` latest of the other parts."""
        if not parts.keys() <= self._parts.keys():
            older = [(key, verdicts) for key, verdicts in self._parts.items() if key not in parts]
            self._parts = dict(older[-MOST_PARTS:]) | parts
            with suppress(RapportError):  # A folder that is read-only can still be checked.
                write_bytes(self._parts_path, to_json(self._parts))  # It is large, and nobody reads it.
