"""The small decisions of a draft, as code alone makes them. The small pen has a model make them."""

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.writers.extractive.headings import heading_for
from AgentReact.writers.extractive.sentences import Sentence


class Editor:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    def sentence(self, text: str) -> str:
        return text

    def heading(self, text: str) -> str:
        """`text` is a title taken from the notes."""
        return text

    def title(self, sentences: list[Sentence], taken: list[str]) -> str:
        """Return nothing when no good one is found."""
        return heading_for(sentences, self.snapshot, taken)

    def subtitle(self, sentences: list[Sentence], taken: list[str]) -> str:
        """Name a few weeks of one mission, which may have no one subject."""
        return self.title(sentences, taken)

    def in_english(self, text: str) -> str:
        """Return nothing when it cannot."""
        return ""
