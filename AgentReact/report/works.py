"""The works that the report describes by itself, each on a line: `[@ref:gobat]: Gobat. Le sol vivant. 2010`."""

from AgentReact.report.markdown import FOOTNOTE, Node
from AgentReact.report.outline import Outline


def _entries(outline: Outline) -> list[tuple[Node, str, str]]:
    """List each entry's paragraph, its citation key and its text."""
    nodes = outline.blocks
    notes = ((node, FOOTNOTE.fullmatch(node.children[0].content)) for node in nodes if node.type == "paragraph")
    return [(node, note["label"], " ".join(note["text"].split())) for node, note in notes if note and note["work"]]


def described_works(outline: Outline) -> dict[str, str]:
    """Return the text of each entry, by its citation key. Of two for one key, the last counts."""
    return {key: text for _, key, text in _entries(outline)}


def with_work_described(outline: Outline, key: str, text: str) -> str:
    """Return the report with this entry, in place of the one that the key has, or else at the end."""
    entry = f"[@{key}]: {' '.join(text.split())}"
    spans = [node.map for node, other, _ in _entries(outline) if other == key and node.map]
    if not spans:
        return f"{outline.text.rstrip()}\n\n{entry}\n"
    start, end = spans[-1]
    lines = outline.text.split("\n")
    return "\n".join([*lines[:start], entry, *lines[end:]])
