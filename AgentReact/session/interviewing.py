"""Putting the interview's questions to the student, in short rounds."""

from dataclasses import replace
from enum import Enum, auto
from typing import TypeVar

from AgentReact.InterruptPayload import InterruptPayload, QuestionPause
from AgentReact.interview.interview import Interview
from AgentReact.session.events import Title
from AgentReact.session.questions import InterviewTurn, OpenQuestion
from AgentReact.session.session import Session
from RAG.workspace.errors import RapportError

ROUND = 8  # questions
INTRODUCTION = "\nVos notes ne disent pas tout. Vos réponses seront citées."
HINT = "« stop » pour arrêter, Entrée pour passer."
LATER = "Les questions sans réponse attendent dans complements.md : répondez-y là, ou reprenez avec /questions."
MASKED = "Une donnée sensible de votre texte est masquée : /masques dit laquelle, et comment la garder."
Pause = TypeVar("Pause", bound=InterruptPayload)


class InterviewOutcome(Enum):
    NO_QUESTION = auto()
    LEFT_IN_THE_FILE = auto()
    ASKED = auto()
    ANSWERS_TO_BRING_IN = auto()  # The report was written before them.


def with_its_answer_masked(session: Session, payload: Pause, masked: str) -> Pause:
    """Put the masked text in the answer's place, and tell the student if that changes it."""
    if masked != payload.answer.strip():
        session.notice(MASKED)
    return replace(payload, answer=masked)


class Rounds:
    """Asks questions one at a time, and after each few whether to go on."""

    def __init__(self, session: Session) -> None:
        self._session, self._asked = session, 0
        self._wants_none = False  # The student has stopped a writer's questions, for the rest of this request.

    def _stopped(self, payload: QuestionPause) -> QuestionPause:
        self._asked = 0
        self._wants_none = bool(payload.tool)
        if not payload.tool:  # A writer's question is not the interview's, and waits nowhere.
            self._session.say(LATER, "aside")
        return payload.answered(decision="refused")

    def _wants_more(self, left: int) -> bool:
        ends_a_round = self._asked % ROUND == 0 and left > 2 and self._session.front_end.is_interactive
        return not ends_a_round or self._session.confirms(f"Questions restantes : {left}. Encore une série ?")

    def ask(self, payload: QuestionPause) -> QuestionPause:
        session = self._session
        if payload.tool and self._wants_none:
            return self._stopped(payload)
        if payload.left:  # It is no follow-up.
            if not self._asked:
                session.say(INTRODUCTION)
            elif not self._wants_more(payload.left):
                return self._stopped(replace(payload, title=""))
            self._asked += 1
            count = self._asked + payload.left - 1
            session.front_end.show(Title(f"{payload.part} · question {self._asked} sur {count}"))
        question = (OpenQuestion if payload.tool else InterviewTurn)(payload.text, HINT)
        if (answer := session.front_end.ask(question)) is None:
            return self._stopped(payload)
        # It keeps its asides: they are taken out each time that `complements.md` is read.
        return with_its_answer_masked(session, payload.answered(answer), session.notes().mask(answer.strip()))


def ask_questions(session: Session) -> InterviewOutcome:
    """Ask all the questions that wait. When all is approved unread, leave them in `complements.md`."""
    before = session.snapshot()
    if not before.plan:
        raise RapportError(
            "Les questions viennent après le plan : lancez « rapport » et écrivez « rédige mon rapport »."
        )
    with session.locked():
        tutor = session.teams.current().tutor
        interview = Interview(session.workspace, session.snapshot(), tutor)
        interview.prepare(before.plan)
        rounds, question = Rounds(session), interview.next(postponed_too=True)
        if not question or session.options.approves_all:
            interview.postpone()
            return InterviewOutcome.LEFT_IN_THE_FILE if question else InterviewOutcome.NO_QUESTION
        while question:
            interview.take(reply := rounds.ask(question))
            question = None if reply.decision else interview.next(postponed_too=True)
    has_new_answers = before.report.parts and session.snapshot().answers != before.answers
    return InterviewOutcome.ANSWERS_TO_BRING_IN if has_new_answers else InterviewOutcome.ASKED
