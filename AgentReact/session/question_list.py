"""The interview's questions all at once, each beside the notes that raised it, to be answered in any order."""

from dataclasses import dataclass

from AgentReact.evidence.corpus import Statement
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
MOST_NOTES = 2
NEIGHBOURS = 2  # sentences shown on each side of the one that raised the question
LONGEST_LINE = 250


@dataclass(frozen=True)
class ListedQuestion:
    heading: str  # that it is stored under
    section: str
    text: str
    answer: str
    notes: list[tuple[str, str]]  # each source's name, and its words


def _lines_around(statement: Statement) -> str:
    """Return a sentence with its neighbours, one to a line, since many are the items of a list."""
    first = max(0, statement.paragraph.index(statement) - NEIGHBOURS)
    return "\n".join(clip(near.text, LONGEST_LINE) for near in statement.paragraph[first : first + 2 * NEIGHBOURS + 1])


def _notes_behind(question: InterviewQuestion, snapshot: Snapshot) -> list[tuple[str, str]]:
    corpus = snapshot.corpus
    label = find_label(fold(question.text))
    weeks = [source for week, source in corpus.weeks.items() if not label or week in label.weeks]
    matches = [] if question.topic else corpus.matches(terms(question.text), weeks)
    least = CLOSE_IN_ITS_WEEK if label else CLOSE_ANYWHERE
    close = {statement.paragraph_text: statement for statement, share in matches if share >= least}
    return [(statement.source.name, _lines_around(statement)) for statement in list(close.values())[:MOST_NOTES]]


def listed_questions(session: Session) -> list[ListedQuestion]:
    snapshot = session.snapshot()
    answers = {title_key(answer.question or answer.topic): answer.text for answer in snapshot.replies}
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
