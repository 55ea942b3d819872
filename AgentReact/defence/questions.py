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
    "Ce fichier est à vous : la répétition le lit tel quel."
)
NO_ELEMENT = "À préparer : notez ici, en liste, les éléments de votre réponse."
FOLLOW_UP = re.compile(r"(?m)^\W*Relance\W*:[* ]*(.+)")
USUAL_FOLLOW_UP = "Pouvez-vous donner un exemple précis, ou un chiffre ?"


@dataclass(frozen=True)
class JuryQuestion:
    """A question that the jury may ask, with the elements of a good answer."""

    text: str
    elements: tuple[str, ...] = ()  # each with its citation
    follow_up: str = USUAL_FOLLOW_UP
    lack: str = ""  # what the elements leave unanswered


def answer_element(statement: Statement) -> str:
    return cited(" ".join(statement.text.split()).lstrip("-*•> "), [statement.source.key])


def questions_text(questions: list[JuryQuestion]) -> str:
    """Return the text of `questions.md`."""
    blocks = [OPENING]
    for number, question in enumerate(questions, 1):
        blocks.append(f"## {number}. {' '.join(question.text.split())}")
        blocks.append("\n".join(f"- {element}" for element in question.elements) or NO_ELEMENT)
        if question.lack and question.elements:
            blocks.append(question.lack)
        blocks.append(f"Relance : {question.follow_up}")
    return "\n\n".join(blocks) + "\n"


def _items(blocks: list[Node]) -> list[str]:
    """Return the texts of the lists' items, and of the paragraphs that cite a source."""
    texts = []
    for block in blocks:
        if block.type.endswith("_list") or (block.type == "paragraph" and "[@" in block.children[0].content):
            texts += [" ".join(node.content.split()) for node in block.walk() if node.type == "inline"]
    return texts


def questions_in(text: str) -> list[JuryQuestion]:
    """Parse `questions.md`. Each heading is a question, unless it only groups subheadings or listed questions."""
    outline = Outline(shown(text))
    questions = [JuryQuestion(item) for item in _items(outline.opening) if item.endswith("?")]
    for part in outline.parts:
        items = _items(part.blocks)
        is_a_group = part.own_end < part.end or any(item.endswith("?") for item in items)
        if "?" in part.title or not is_a_group:
            follow_up = FOLLOW_UP.search("\n".join(outline.lines[part.start : part.own_end]))
            questions.append(
                JuryQuestion(part.title, tuple(items), follow_up[1].strip() if follow_up else USUAL_FOLLOW_UP)
            )
        else:
            questions += [JuryQuestion(item) for item in items if item.endswith("?")]
    return questions
