"""Asking the student what their notes do not say. The answers go to `complements.md`, where they can be cited."""

import re
from dataclasses import dataclass, field, replace

from AgentReact.evidence.allocation import word_count
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.complements import add_complement
from AgentReact.InterruptPayload import QuestionPause
from AgentReact.interview.lacks import found_by_code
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
DECLINES = re.compile(
    r"(?:(?:je |j')?(?:ne |n')?(?:sais|me souviens|me rappelle) (?:pas|plus)|jsp|aucune idee|passe|-+|\?+)\W*"
)
IS_FINAL = re.compile(r"(?:non|rien|aucune?)\b")


@dataclass
class InterviewRecord:
    sections: list[str] = field(default_factory=list)  # those that have been looked at
    questions: list[InterviewQuestion] = field(default_factory=list)


class Interview:
    def __init__(self, workspace: Workspace, snapshot: Snapshot, tutor: Tutor | None) -> None:
        self._workspace, self._snapshot, self._tutor = workspace, snapshot, tutor
        self._path = workspace.data / "entretien.json"
        self._record = read_json(self._path, InterviewRecord)

    def _unseen(self, sections: Plan) -> Plan:
        return [one for one in sections if one.title not in self._record.sections]

    def _wanted(self) -> int:
        """The further the notes are from the length asked, the more the student has to tell."""
        lacking = sum(one.words for one in self._snapshot.plan) - word_count(self._snapshot.allocator.pool) // 2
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
        count, others = max(2, self._wanted() * len(unseen) // len(snapshot.plan)), [one.text for one in known + usual]
        pointed = self._tutor.questions(unseen, others, count, snapshot) if self._tutor else []
        pointed = pointed or sorted(found_by_code(unseen, snapshot), key=lambda one: -one.value)[:count]
        settled = {question.heading for question in known}
        known += {one.heading: one for one in usual + pointed if one.heading not in settled}.values()
        self._record.sections += [one.title for one in unseen]
        write_json(self._path, self._record)

    def waiting(self, postponed_too: bool = False) -> list[InterviewQuestion]:
        """Return them with a follow-up first, then the most valuable. One answered in the file no longer waits."""
        answered = {title_key(one.question or one.topic) for one in self._snapshot.answers}
        planned = {section.title for section in self._snapshot.plan}
        states = ("open", "postponed") if postponed_too else ("open",)
        found = [
            one
            for one in self._record.questions
            if one.section in planned
            and (one.state == "thin" or (one.state in states and title_key(one.heading) not in answered))
        ]
        return sorted(found, key=lambda one: (one.state != "thin", -one.value))

    @property
    def is_due(self) -> bool:
        return bool(self._snapshot.remaining and (self._unseen(self._snapshot.remaining) or self.waiting()))

    def _file(self, question: InterviewQuestion, answer: str) -> None:
        """With no answer, the question waits in the file."""
        if question.topic:
            add_complement(self._workspace, answer or f"<!-- {question.text} -->", question.topic)
        else:
            add_complement(self._workspace, answer, question.section, question.text)

    def _set(self, question: InterviewQuestion, changed: InterviewQuestion) -> None:
        self._record.questions = [changed if one == question else one for one in self._record.questions]
        write_json(self._path, self._record)

    def next(self, postponed_too: bool = False) -> QuestionPause | None:
        if not (waiting := self.waiting(postponed_too)):
            return None
        first, left = waiting[0], 0 if waiting[0].state == "thin" else len(waiting)
        return QuestionPause(first.heading, first.wording, part=first.section, left=left)

    def take(self, reply: QuestionPause) -> None:
        """A refusal ends the interview. Its title is empty if the student stopped before seeing the question."""
        if reply.title:
            self._answer(reply.title, reply.answer)
        if reply.decision == "refused":
            self.postpone()

    def _answer(self, heading: str, answer: str) -> None:
        asked = next((one for one in self._record.questions if one.heading == heading), None)
        question = asked or InterviewQuestion("", heading, 0, topic=heading)
        answer = "" if DECLINES.fullmatch(fold(answer.strip())) else answer.strip()
        if answer or question.state != "thin":
            self._file(question, answer)
        is_thin = (
            question.state != "thin" and 0 < len(answer.split()) < THIN_ANSWER and not IS_FINAL.match(fold(answer))
        )
        self._set(question, replace(question, state="thin" if is_thin else "asked"))

    def postpone(self) -> None:
        for question in self.waiting():
            self._file(question, "")
            self._set(question, replace(question, state="postponed"))
