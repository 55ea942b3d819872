"""A school's cover, read by a capable model. It may only put our facts in the place of words, or take words out."""

import re

from pydantic import BaseModel

from AgentReact.models.client import ChatClient
from AgentReact.report.cover_lines import FACTS
from RAG.language.text import words

PLACEHOLDER = re.compile(rf"\{{(?:{'|'.join(FACTS)})\}}")


class ChangedLine(BaseModel):
    ligne: int
    texte: str = ""


def _adds_nothing(new: str, line: str) -> bool:
    kept = PLACEHOLDER.sub(" ", new)
    return "{" not in kept and set(words(kept)) <= set(words(line))


def read_cover(model: ChatClient, lines: list[str]) -> dict[str, str]:
    """Return what each line becomes. A line that the model rewrote with words of its own stays undecided."""
    material = "\n".join(f"{number}. {line!r}" for number, line in enumerate(lines, 1))
    reply = model.ask_for(list[ChangedLine], "cover", material, facts=", ".join(f"{{{name}}}" for name in FACTS))
    if reply is None:
        return {}
    changed = {change.ligne: change.texte for change in reply}
    texts = {line: changed.get(number, line) for number, line in enumerate(lines, 1)}
    return {line: text for line, text in texts.items() if text == line or _adds_nothing(text, line)}
