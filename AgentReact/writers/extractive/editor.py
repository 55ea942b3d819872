"""The small decisions of a draft, as code alone makes them. The guided writer has a model make them."""

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.writers.extractive.headings import heading_for
from AgentReact.writers.extractive.sentences import Sentence
from AgentReact.writers.extractive.themes import CLEARLY, Theme


class Editor:
    def __init__(self, now: Snapshot) -> None:
        self.now = now

    def sentence(self, text: str) -> str:
        return text

    def heading(self, text: str) -> str:
        """`text` is a title taken from the notes."""
        return text

    def title(self, sentences: list[Sentence], taken: list[str]) -> str:
        """Return nothing when no good one is found."""
        return heading_for(sentences, self.now, taken)

    def outcome(self, mission: str, candidates: list[Sentence]) -> Sentence | None:
        """`candidates` come with the likeliest first."""
        return next((one for one in candidates if one.themes[Theme.RESULT] >= CLEARLY), None)

    def translated(self, text: str, language: str) -> str:
        """Return nothing when it cannot."""
        return ""
