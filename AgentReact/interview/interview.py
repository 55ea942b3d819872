"""Asking the student what their notes do not say. The answers go to `complements.md`, where they can be cited."""

import re
from dataclasses import dataclass, field, replace

from AgentReact.evidence.allocation import word_count
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.complements import FORGOTTEN, add_complement, as_kept
from AgentReact.InterruptPayload import QuestionPause
from AgentReact.interview.lacks import questions_by_code
from AgentReact.interview.question import InterviewQuestion
from AgentReact.interview.tutor import Tutor
from AgentReact.report.plan.sections import Plan
from AgentReact.report.titles import title_key
from RAG.language.text import fold
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

LEAST_QUESTIONS, MOST_QUESTIONS = 8, 25
WORDS_PER_ANSWER = 200  # of the report, that one answer feeds
USUAL_VALUE = 6  # of a question that every student gets
THIN_ANSWER = 12  # words
IS_FINAL = re.compile(r"(?:non|rien|aucune?)\b")  # a short answer that needs no follow-up


@dataclass
class InterviewRecord:
    """What `entretien.json` keeps between sessions."""

    sections: list[str] = field(default_factory=list)  # the titles of those whose questions have been found
    questions: list[InterviewQuestion] = field(default_factory=list)


class Interview:
    """Finds the questions for a plan, gives them one at a time, and saves the answers."""

    def __init__(self, workspace: Workspace, snapshot: Snapshot, tutor: Tutor | None) -> None:
        self._workspace, self._snapshot, self._tutor = workspace, snapshot, tutor
        self._path = workspace.data / "entretien.json"
        self._record = read_json(self._path, InterviewRecord)

    def _unseen(self, sections: Plan) -> Plan:
        return [section for section in sections if section.title not in self._record.sections]

    def _question_count(self) -> int:
        """Return how many questions to ask: the further the notes are from the planned length, the more."""
        lacking = sum(section.words for section in self._snapshot.plan) - word_count(self._snapshot.allocator.pool) // 2
        return max(LEAST_QUESTIONS, min(MOST_QUESTIONS, lacking // WORDS_PER_ANSWER))

    def prepare(self, sections: Plan) -> None:
        """Find the questions of the sections that have not had theirs."""
        if not (unseen := self._unseen(sections)):
            return
        snapshot, known = self._snapshot, self._record.questions
        usual = [
            InterviewQuestion(section.title, text, USUAL_VALUE, topic=topic)
            for section in unseen
            for topic, text in snapshot.specs[section.kind].questions.items()
        ]
        count = max(2, self._question_count() * len(unseen) // len(snapshot.plan))
        already_asked = [question.text for question in known + usual]
        specific = self._tutor.questions(unseen, already_asked, count, snapshot) if self._tutor else []
        if not specific:
            specific = sorted(questions_by_code(unseen, snapshot), key=lambda question: -question.value)[:count]
        settled = {question.heading for question in known}
        new = {question.heading: question for question in usual + specific if question.heading not in settled}
        self._record.questions += new.values()
        self._record.sections += [section.title for section in unseen]
        write_json(self._path, self._record)

    @property
    def questions(self) -> list[InterviewQuestion]:
        """All the questions of the plan's sections, answered or not, the most valuable first."""
        planned = {section.title for section in self._snapshot.plan}
        questions = (question for question in self._record.questions if question.section in planned)
        return sorted(questions, key=lambda question: -question.value)

    def waiting(self, postponed_too: bool = False) -> list[InterviewQuestion]:
        """List the unanswered questions: a follow-up first, then the most valuable. An answer in the file counts."""
        answered = {title_key(answer.question or answer.topic) for answer in self._snapshot.answers}
        states = ("open", "postponed") if postponed_too else ("open",)
        waiting = [
            question
            for question in self.questions
            if question.state == "thin" or (question.state in states and title_key(question.heading) not in answered)
        ]
        return sorted(waiting, key=lambda question: question.state != "thin")

    @property
    def is_due(self) -> bool:
        return bool(self._snapshot.remaining and (self._unseen(self._snapshot.remaining) or self.waiting()))

    def _save_answer(self, question: InterviewQuestion, answer: str) -> None:
        """Write the answer to `complements.md`. With no answer, the question waits there."""
        if question.topic:
            add_complement(self._workspace, answer or f"<!-- {question.text} -->", question.topic)
        else:
            add_complement(self._workspace, answer, question.section, question.text)

    def _replace_question(self, old: InterviewQuestion, new: InterviewQuestion) -> None:
        self._record.questions = [new if question == old else question for question in self._record.questions]
        write_json(self._path, self._record)

    def next(self, postponed_too: bool = False) -> QuestionPause | None:
        """Return the pause that asks the next question, if any waits."""
        if not (waiting := self.waiting(postponed_too)):
            return None
        first = waiting[0]
        remaining = 0 if first.state == "thin" else len(waiting)
        return QuestionPause(first.heading, first.wording, part=first.section, left=remaining)

    def take(self, reply: QuestionPause) -> None:
        """Record the student's reply. A refusal postpones the remaining questions."""
        if reply.title:  # empty if the student stopped before seeing the question
            self._answer(reply.title, reply.answer)
        if reply.decision == "refused":
            self.postpone()

    def _answer(self, heading: str, answer: str) -> None:
        asked = next((known for known in self._record.questions if known.heading == heading), None)
        question = asked or InterviewQuestion("", heading, 0, topic=heading)
        kept = as_kept(answer)
        answer = "" if kept == FORGOTTEN else kept
        is_follow_up = question.state == "thin"
        if answer or not is_follow_up:
            self._save_answer(question, kept)
        is_thin = not is_follow_up and 0 < len(answer.split()) < THIN_ANSWER and not IS_FINAL.match(fold(answer))
        self._replace_question(question, replace(question, state="thin" if is_thin else "asked"))

    def postpone(self) -> None:
        """Leave the waiting questions in `complements.md`, for the student to answer later."""
        for question in self.waiting():
            self._save_answer(question, "")
            self._replace_question(question, replace(question, state="postponed"))
