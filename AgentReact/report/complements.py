"""`complements.md`: what the student told us that the notes do not hold, in their own words."""

from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline
from RAG.workspace.files import read_json, read_text, write_json, write_text
from RAG.workspace.paths import Workspace

ADDED = "Précisions"
# Schools grade these, and no note holds them. Each is kept under its heading.
QUESTIONS = {
    Kind.SKILLS: {"Compétences acquises": "Quelles compétences pensez-vous avoir acquises pendant ce stage ?"},
    Kind.RESPONSIBILITY: {
        "Politique sociale et environnementale": "Que savez-vous de la politique sociale et environnementale de "
        "l'entreprise ?"
    },
    Kind.ASSESSMENT: {
        "Bilan personnel": "Quel bilan personnel tirez-vous de ce stage ?",
        "Projet professionnel": "Quel est votre projet professionnel, et ce stage l'a-t-il changé ?",
    },
}


def answers(text: str) -> dict[str, str]:
    outline = Outline(text)
    return {part.title: body for part in outline.parts if (body := outline.body(part).strip())}


def add_complement(workspace: Workspace, heading: str, words: str) -> None:
    text = read_text(workspace.complements) or "# Compléments\n"
    outline = Outline(text)
    part = outline.find(heading, outline.top_parts)
    if not part:
        write_text(workspace.complements, outline.inserted(heading, words))
    elif words.strip() not in outline.body(part):
        write_text(workspace.complements, outline.replaced(part, f"{outline.body(part)}\n\n{words}"))


def open_questions(workspace: Workspace, kind: Kind) -> dict[str, str]:
    """Those for this kind of section that were neither answered nor skipped."""
    if kind not in QUESTIONS:
        return {}
    settled = {*answers(read_text(workspace.complements)), *read_json(workspace.data / "questions.json", [])}
    return {heading: question for heading, question in QUESTIONS[kind].items() if heading not in settled}


def record_answer(workspace: Workspace, heading: str, answer: str) -> None:
    if answer.strip():
        add_complement(workspace, heading, answer)
    asked = workspace.data / "questions.json"
    write_json(asked, sorted({*read_json(asked, []), heading}))
