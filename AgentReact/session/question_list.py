"""The interview's questions all at once, each beside the notes that raised it, to be answered in any order."""

from dataclasses import dataclass

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.InterruptPayload import QuestionPause
from AgentReact.interview.interview import Interview
from AgentReact.interview.question import InterviewQuestion
from AgentReact.report.titles import title_key
from AgentReact.session.session import Session
from RAG.language.terms import terms
from RAG.language.text import clip, fold
from RAG.weeks.labels import find_label

CLOSE_IN_ITS_WEEK, CLOSE_ANYWHERE = 0.15, 0.35  # the share of a question's terms that a note has
MOST_NOTES, LONGEST_NOTE = 2, 500


@dataclass(frozen=True)
class ListedQuestion:
    heading: str  # that it is stored under
    section: str
    text: str
    answer: str
    notes: list[tuple[str, str]]  # each source's name, and its words


def _notes_behind(question: InterviewQuestion, snapshot: Snapshot) -> list[tuple[str, str]]:
    corpus = snapshot.corpus
    label = find_label(fold(question.text))
    weeks = [source for week, source in corpus.weeks.items() if not label or week in label.weeks]
    matches = [] if question.topic else corpus.matches(terms(question.text), weeks)
    least = CLOSE_IN_ITS_WEEK if label else CLOSE_ANYWHERE
    close = {statement.paragraph_text: statement.source for statement, share in matches if share >= least}
    return [(source.name, clip(text, LONGEST_NOTE)) for text, source in list(close.items())[:MOST_NOTES]]


def listed_questions(session: Session) -> list[ListedQuestion]:
    snapshot = session.snapshot()
    answers = {title_key(answer.question or answer.topic): answer.text for answer in snapshot.answers}
    return [
        ListedQuestion(
            question.heading,
            question.section,
            question.text,
            answers.get(title_key(question.heading), ""),
            _notes_behind(question, snapshot),
        )
        for question in Interview(session.workspace, snapshot, None).questions
    ]


def answer_question(session: Session, heading: str, answer: str) -> None:
    Interview(session.workspace, session.snapshot(), None).take(QuestionPause(heading, "").answered(answer))
