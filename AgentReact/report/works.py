"""The works that the report describes by itself, each on a line: `[@ref:gobat]: Gobat. Le sol vivant. 2010`."""

from AgentReact.report.markdown import FOOTNOTE
from AgentReact.report.outline import Outline

PREFIX = "ref:"


def described_works(outline: Outline) -> dict[str, str]:
    """Return the text of each entry, by its citation key. Of two for one key, the last counts."""
    nodes = [*outline.opening, *(node for part in outline.parts for node in part.blocks)]
    notes = (FOOTNOTE.fullmatch(node.children[0].content) for node in nodes if node.type == "paragraph")
    return {
        note["label"]: " ".join(note["text"].split()) for note in notes if note and note["label"].startswith(PREFIX)
    }
