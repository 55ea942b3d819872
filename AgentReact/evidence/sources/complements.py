"""`complements.md`: what the student told us that the notes do not hold, in their own words."""

from AgentReact.evidence.sources.source import Role, Source
from AgentReact.report.outline import Outline
from RAG.notes import Notes
from RAG.workspace.files import read_json, read_text, write_json, write_text
from RAG.workspace.paths import Workspace

KEY = "complements"
ADDED = "Précisions"  # the heading of what answers no question


def sources(workspace: Workspace, notes: Notes) -> list[Source]:
    text = read_text(workspace.complements) if workspace.holds(workspace.complements) else ""
    return [Source(KEY, Role.STUDENT, text, {"fr": "Compléments de l'étudiant", "en": "The student's additions"})]


def answers(text: str) -> dict[str, str]:
    outline = Outline(text)
    return {part.title: body for part in outline.parts if (body := outline.body(part).strip())}


def add_complement(workspace: Workspace, words: str, heading: str = ADDED) -> None:
    outline = Outline(read_text(workspace.complements) or "# Compléments\n")
    part = outline.find(heading, outline.top_parts)
    if not part:
        write_text(workspace.complements, outline.inserted(heading, words))
    elif words.strip() not in outline.body(part):
        write_text(workspace.complements, outline.replaced(part, f"{outline.body(part)}\n\n{words}"))


def unasked(workspace: Workspace, questions: dict[str, str]) -> dict[str, str]:
    """Return the questions that were neither answered nor skipped."""
    settled = {*answers(read_text(workspace.complements)), *read_json(workspace.data / "questions.json", list[str])}
    return {heading: question for heading, question in questions.items() if heading not in settled}


def record_answer(workspace: Workspace, heading: str, answer: str) -> None:
    if answer.strip():
        add_complement(workspace, answer, heading)
    asked = workspace.data / "questions.json"
    write_json(asked, sorted({*read_json(asked, list[str]), heading}))
