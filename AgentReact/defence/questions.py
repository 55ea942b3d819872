"""`questions.md`: what the jury may ask, each with the sources' own words as the elements of an answer."""

import re
from dataclasses import dataclass

from AgentReact.evidence.corpus import Statement
from AgentReact.report.citations import cited
from AgentReact.report.markdown import Node, shown
from AgentReact.report.outline import Outline

COUNT, MOST_ELEMENTS = 20, 4
OPENING = (
    "# Questions du jury\n\nQuand il y en a, les éléments de réponse sont les mots de vos sources. "
    "Ce fichier est à vous : « rapport rehearse » le lit tel quel."
)
NO_ELEMENT = "À préparer : notez ici, en liste, les éléments de votre réponse."
FOLLOW_UP = re.compile(r"(?m)^\W*Relance\W*:[* ]*(.+)")
USUAL_FOLLOW_UP = "Pouvez-vous donner un exemple précis, ou un chiffre ?"


@dataclass(frozen=True)
class JuryQuestion:
    text: str
    elements: tuple[str, ...] = ()  # each with its citation
    follow_up: str = USUAL_FOLLOW_UP
    lack: str = ""  # what the elements leave unanswered


def element(statement: Statement) -> str:
    return cited(" ".join(statement.text.split()).lstrip("-*•> "), [statement.source.key])


def questions_text(questions: list[JuryQuestion]) -> str:
    parts = [OPENING]
    for number, one in enumerate(questions, 1):
        parts += [
            f"## {number}. {' '.join(one.text.split())}",
            "\n".join(f"- {text}" for text in one.elements) or NO_ELEMENT,
        ]
        parts += [one.lack] if one.lack and one.elements else []
        parts.append(f"Relance : {one.follow_up}")
    return "\n\n".join(parts) + "\n"


def _items(nodes: list[Node]) -> list[str]:
    """A list's items, and the paragraphs that cite a source."""
    chosen = (
        one
        for one in nodes
        if one.type.endswith("_list") or (one.type == "paragraph" and "[@" in one.children[0].content)
    )
    return [" ".join(one.content.split()) for block in chosen for one in block.walk() if one.type == "inline"]


def questions_in(text: str) -> list[JuryQuestion]:
    """A heading over other headings only groups them. A list's item that is a question is one too."""
    outline, found = Outline(shown(text)), list[JuryQuestion]()
    for part in outline.parts:
        items = _items(part.blocks)
        is_a_group = part.own_end < part.end or any(one.endswith("?") for one in items)
        if "?" in part.title or not is_a_group:
            follow_up = FOLLOW_UP.search("\n".join(outline.lines[part.start : part.own_end]))
            found.append(JuryQuestion(part.title, tuple(items), follow_up[1].strip() if follow_up else USUAL_FOLLOW_UP))
        else:
            found += [JuryQuestion(one) for one in items if one.endswith("?")]
    return [JuryQuestion(one) for one in _items(outline.opening) if one.endswith("?")] + found
