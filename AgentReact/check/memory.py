"""What the check remembers: readers' rulings, which are worth keeping, and the rules' verdicts, which save time."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from AgentReact.check.verdicts import Ruling, Standing, Verdict
from AgentReact.evidence.corpus import Corpus
from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

MOST_PARTS = 60


@dataclass(frozen=True)
class StoredRuling:
    ruling: Ruling
    sources: str  # a digest of them all, when it was given


class Memory:
    def __init__(self, workspace: Workspace, corpus: Corpus) -> None:
        self._corpus = corpus
        self._rulings_path, self._parts_path = workspace.data / "verdicts.json", workspace.data / "verification.json"

    @cached_property
    def _rulings(self) -> dict[str, StoredRuling]:
        return read_json(self._rulings_path, dict[str, StoredRuling])

    @cached_property
    def _parts(self) -> dict[str, list[Verdict]]:
        return read_json(self._parts_path, dict[str, list[Verdict]])

    def ruling(self, key: str) -> Ruling | None:
        """What was absent may be in any note that was added since."""
        if not (settled := self._rulings.get(key)):
            return None
        is_stale = settled.ruling.standing is Standing.ABSENT and settled.sources != self._corpus.version
        return None if is_stale else settled.ruling

    def settle(self, rulings: dict[str, Ruling]) -> None:
        """The file is read again, since `check` may have run beside the conversation."""
        if rulings:
            stored = read_json(self._rulings_path, dict[str, StoredRuling])
            self._rulings = stored | {
                key: StoredRuling(ruling, self._corpus.version) for key, ruling in rulings.items()
            }
            write_json(self._rulings_path, self._rulings)

    def part(self, key: str) -> list[Verdict] | None:
        return self._parts.get(key)

    def keep_parts(self, parts: dict[str, list[Verdict]]) -> None:
        if not parts.keys() <= self._parts.keys():
            older = [item for item in self._parts.items() if item[0] not in parts]
            self._parts = dict(older[-MOST_PARTS:]) | parts
            with suppress(RapportError):  # A folder that is read-only can still be checked.
                write_json(self._parts_path, self._parts)
