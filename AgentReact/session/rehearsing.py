"""The rehearsal: the jury's questions, one at a time, each with a follow-up."""

from dataclasses import replace

from AgentReact.defence.juror import Juror
from AgentReact.defence.questions import NO_ELEMENT, JuryQuestion, questions_in
from AgentReact.defence.rehearsal import Feedback, RehearsalRecord, feedback
from AgentReact.report.gates import for_a_model
from AgentReact.report.slides import QUESTIONS_FILE
from AgentReact.report.store import ReportStore
from AgentReact.session.checking import offer_to_keep
from AgentReact.session.events import AnswerHeard, Title
from AgentReact.session.questions import OpenQuestion
from AgentReact.session.session import Session
from AgentReact.writers.speaker import NO_REPORT
from RAG.workspace.errors import RapportError

UNREAD = "Sans grand modèle, seuls les noms et les chiffres sont vérifiés : comparez vous-même le sens."


def require_a_report(session: Session) -> None:
    if not session.snapshot().report.parts:
        raise RapportError(NO_REPORT)


class _Rehearsal:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.juror = Juror(session.model) if session.has_a_capable_model else None
        self.record = RehearsalRecord(session.workspace)

    def _answer_to(self, text: str) -> str | None:
        answer = self._session.front_end.ask(OpenQuestion(text))
        return answer and for_a_model(answer, self._session.notes().mask).strip()

    def _hear(self, question: JuryQuestion, asked: str, answer: str) -> Feedback:
        heard = feedback(question, asked, answer, self._session.checker(), self.juror)
        self._session.front_end.show(AnswerHeard(heard))
        offer_to_keep(self._session, heard.new)
        return heard

    def ask(self, question: JuryQuestion) -> bool:
        """Ask the question and its follow-up. Return whether the student goes on."""
        if (answer := self._answer_to(question.text)) is None:
            return False
        if not answer:
            self._session.say("\n".join(f"- {element}" for element in question.elements) or NO_ELEMENT, "aside")
            self.record.keep(question, True)
            return True
        heard = self._hear(question, question.text, answer)
        self.record.keep(question, heard.is_weak)
        if answer := self._answer_to(f"\nRelance : {heard.follow_up}"):
            further = self._hear(replace(question, elements=()), f"{question.text} {heard.follow_up}", answer)
            self.record.keep(question, heard.is_weak or bool(further.wrong))
        return answer is not None


def rehearse(session: Session) -> list[JuryQuestion]:
    """Ask the questions until the student stops. Return those that went badly, which come first next time."""
    questions = questions_in(for_a_model(ReportStore(session.workspace).text(QUESTIONS_FILE), session.notes().mask))
    if not questions:
        require_a_report(session)
        raise RapportError("Il n'y a pas encore de questions : lancez « rapport defence ».")
    with session.locked():
        rehearsal = _Rehearsal(session)
        session.say("Répondez comme devant le jury. Entrée montre les éléments de réponse, « stop » arrête.")
        if not rehearsal.juror:
            session.say(UNREAD, "aside")
        for number, question in enumerate(rehearsal.record.in_order(questions), 1):
            mark = " · à revoir" if rehearsal.record.is_weak(question) else ""
            session.front_end.show(Title(f"Question {number} sur {len(questions)}{mark}"))
            if not rehearsal.ask(question):
                break
    return [question for question in questions if rehearsal.record.is_weak(question)]
