"""The interview's questions that a model gives with its plan, which spares the interview a call."""

from collections.abc import Sequence

from pydantic import BaseModel

from RAG.workspace.files import read_json, remove, write_json
from RAG.workspace.paths import Workspace

FILE = "questions_prevues.json"


class TutorQuestion(BaseModel):
    """A question as the model returns it."""

    partie: str
    question: str
    relance: str = ""


def keep_for_the_interview(questions: Sequence[TutorQuestion], workspace: Workspace) -> None:
    write_json(workspace.data / FILE, list(questions))


def take_kept_questions(workspace: Workspace) -> list[TutorQuestion]:
    """Return the questions that were kept, once."""
    questions = read_json(workspace.data / FILE, list[TutorQuestion])
    remove(workspace.data / FILE)
    return questions
