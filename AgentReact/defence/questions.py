"""`questions.md`: what the jury may ask, each with the sources' own words as the elements of an answer."""

import re
from dataclasses import dataclass

from AgentReact.evidence.corpus import Statement
from AgentReact.report.citations import cited
from AgentReact.report.markdown import shown
from AgentReact.report.outline import Outline

COUNT, MOST_ELEMENTS = 20, 4
OPENING = (
    "# Questions du jury\n\nLes plus probables d'abord. Les éléments de réponse sont les mots de vos sources. "
    "Ce fichier est à vous : « rapport rehearse » le lit tel quel."
)
NO_ELEMENT = "Vos notes n'en disent rien : préparez cette réponse de mémoire."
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


def questions_in(text: str) -> list[JuryQuestion]:
    outline, found = Outline(shown(text)), []
    for part in outline.parts:
        items = (node for block in part.blocks if block.type.endswith("_list") for node in block.walk())
        elements = tuple(" ".join(one.content.split()) for one in items if one.type == "inline")
        follow_up = FOLLOW_UP.search("\n".join(outline.lines[part.start : part.own_end]))
        found.append(JuryQuestion(part.title, elements, follow_up[1].strip() if follow_up else USUAL_FOLLOW_UP))
    return found
