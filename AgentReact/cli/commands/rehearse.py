"""`rapport rehearse`: the jury's questions, one at a time."""

from dataclasses import replace

from AgentReact.cli.asking.confirming import offer_to_keep
from AgentReact.cli.asking.questions import STOPS
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.defence.juror import Juror
from AgentReact.defence.questions import NO_ELEMENT, JuryQuestion, questions_in
from AgentReact.defence.rehearsal import Feedback, RehearsalRecord, feedback
from AgentReact.report.gates import for_a_model
from AgentReact.report.slides import QUESTIONS_FILE
from AgentReact.report.store import ReportStore
from AgentReact.writers.speaker import NO_REPORT
from RAG.workspace.errors import RapportError

MOST_RIGHT = 3
UNREAD = "Sans grand modèle, seuls les noms et les chiffres sont vérifiés : comparez vous-même le sens."


def _show(told: Feedback, terminal: Terminal) -> None:
    right = "Juste" if told.was_read else "Abordé"
    missing = [("", one) for one in told.missing]
    groups = [("Inexact", "red", told.wrong), ("Manque", "yellow", missing), (right, "green", told.right[:MOST_RIGHT])]
    for label, style, remarks in groups:
        for said, source in remarks:
            terminal.say(f"{label} : {said or source}", style)
            if said and source:
                terminal.say(f"    Source : {source}", "dim")
    if not any(remarks for _, _, remarks in groups):
        terminal.say("Vos sources ne permettent ni de confirmer ni de contredire cette réponse.", "dim")


class Rehearsal:
    def __init__(self, invocation: Invocation) -> None:
        self._invocation, self._terminal = invocation, invocation.terminal
        self.juror = Juror(invocation.model) if invocation.teams().current().judge else None

    def _answer(self, asked: str) -> str | None:
        self._terminal.say(asked, "bold")
        line = self._terminal.ask("› ", fresh=True, joins_pastes=True)
        if line is None or line.strip().lower() in STOPS:
            return None
        return for_a_model(line, self._invocation.notes().mask).strip()

    def _heard(self, question: JuryQuestion, asked: str, answer: str) -> Feedback:
        told = feedback(question, asked, answer, self._invocation.checker(), self.juror)
        _show(told, self._terminal)
        offer_to_keep(told.new, self._invocation)
        return told

    def ask(self, question: JuryQuestion, record: RehearsalRecord) -> bool:
        """Return whether the student goes on."""
        if (answer := self._answer(question.text)) is None:
            return False
        if not answer:
            self._terminal.say("\n".join(f"- {one}" for one in question.elements) or NO_ELEMENT, "dim")
            record.keep(question, True)
            return True
        told = self._heard(question, question.text, answer)
        record.keep(question, told.is_weak)
        if answer := self._answer(f"\nRelance : {told.follow_up}"):
            further = self._heard(replace(question, elements=()), f"{question.text} {told.follow_up}", answer)
            record.keep(question, told.is_weak or bool(further.wrong))
        return answer is not None


def rehearse(invocation: Invocation) -> None:
    terminal, snapshot, record = invocation.terminal, invocation.snapshot(), RehearsalRecord(invocation.workspace)
    if not (
        questions := questions_in(
            for_a_model(ReportStore(invocation.workspace).text(QUESTIONS_FILE), snapshot.notes.mask)
        )
    ):
        raise RapportError(
            "Il n'y a pas encore de questions : lancez « rapport defence »." if snapshot.report.parts else NO_REPORT
        )
    rehearsal = Rehearsal(invocation)
    terminal.say("Répondez comme devant le jury. Entrée montre les éléments de réponse, « stop » arrête.")
    if not rehearsal.juror:
        terminal.say(UNREAD, "dim")
    for number, question in enumerate(record.in_order(questions), 1):
        terminal.rule(f"Question {number} sur {len(questions)}{' · à revoir' * record.is_weak(question)}")
        if not rehearsal.ask(question, record):
            break
    if weak := [one for one in questions if record.is_weak(one)]:
        terminal.say(
            "\n".join(["\nÀ revoir, et posées en premier la prochaine fois :", *(f"- {one.text}" for one in weak)]),
            "yellow",
        )


def run(invocation: Invocation) -> int:
    invocation.tell_where_notes_go()
    with invocation.workspace.locked():
        rehearse(invocation)
    return 0
