"""The page as a session's front end. One job runs at a time, in a thread, and waits there for each answer."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

from AgentReact.session import events, questions
from AgentReact.session.questions import Answer, Question
from AgentReact.session.session import Options, Session
from AgentReact.web.wording import for_the_page
from RAG.workspace.errors import BadInput, RapportError, explain_os_error

STOPPING_POINTS = (events.TextStreamed, events.ReplyAdvanced, events.WaitStarted, events.TaskAdvanced)
POLL_SECONDS = 0.2
MOST_LINES = 300
BUSY = "Un travail est en cours : attendez sa fin, répondez à sa question, ou cliquez sur « Arrêter »."
CRASHED = "Une erreur inattendue a arrêté ce travail. Rien n'est perdu : réessayez. Le terminal en donne le détail."
STOPPED = "Arrêté. Ce que vous aviez accepté est gardé."


@dataclass(frozen=True)
class Said:
    """One line of the conversation."""

    by: str  # `student`, `model`, `title`, or the tone of a message of the program's
    text: str = ""
    result: object = None  # in place of text: what a job returned, or an event that has a view of its own


@dataclass
class Waiting:
    """A question that the job has put."""

    number: int
    question: Question[Any]
    answer: Any = None
    answered: threading.Event = field(default_factory=threading.Event)


class Desk:
    """What every open tab shows. It outlives them, so that a reload loses nothing."""

    is_interactive = True

    def __init__(self, root: Path, options: Options) -> None:
        self.log: list[Said] = []
        self.waiting: Waiting | None = None
        self.job = ""  # what is being done, in French
        self.progress: events.TaskAdvanced | events.WaitStarted | events.ReplyAdvanced | None = None
        self.streamed = ""
        self.is_stopping = False
        self.talk_version = self.work_version = 0  # They grow when the conversation, or the work, has changed.
        self._asked = secrets.randbelow(10**7)  # A tab left from a former run must not answer this one's questions.
        self._of_this_job: list[Said] = []
        self._starting = threading.Lock()
        self.session = Session(root, self, options)

    def say(self, by: str, text: str = "", result: object = None) -> None:
        """Add a line. A message of the program's is not given twice for one request."""
        line = Said(by, text if by in ("student", "model") else for_the_page(text), result)
        is_repeated = by in ("warning", "aside", "plain") and line in self._of_this_job
        self._of_this_job.append(line)
        if (line.text or result) and not is_repeated:
            self.log = [*self.log[-MOST_LINES:], line]
        self.talk_version += 1

    def show(self, event: events.Event) -> None:
        match event:
            case events.Remark(text, tone) | events.Notice(text, tone):
                self.say(tone, text)
            case events.Title(text) if " · question " not in text:
                self.say("title", text)
            case events.TextStreamed(text):
                self.streamed += text
            case events.WaitStarted() | events.TaskAdvanced() | events.ReplyAdvanced():
                self.progress = event
            case events.WaitEnded() | events.TaskEnded():
                self.progress = None
            case events.MessageAdded(message):
                from AgentReact.session.narration import narration  # It brings LangChain, which a job has loaded.

                self.streamed = ""
                self.work_version += 1
                if message.type == "ai":
                    is_a_models = "finish_reason" in message.response_metadata  # The others are written by code.
                    self.say("model", message.text if is_a_models else for_the_page(message.text))
                for line in narration(message):
                    self.say("aside", line)
            case events.Decided(questions.Approval(payload=payload)):
                self.say("aside", f"Accepté sans lecture : {payload.title}")
            case events.PassedUnread() | events.DoubtsRaised() | events.AnswerHeard():
                self.say("result", result=event)
        self.talk_version += 1
        if self.is_stopping and isinstance(event, STOPPING_POINTS):
            self._stop_here()

    def _stop_here(self) -> None:
        self.is_stopping = False
        raise KeyboardInterrupt

    def ask(self, question: Question[Answer]) -> Answer:
        self._asked += 1
        self.waiting = waiting = Waiting(self._asked, question)
        self.changed()
        try:
            while not waiting.answered.wait(POLL_SECONDS):
                if self.is_stopping:
                    self._stop_here()
                if isinstance(question, questions.Paste) and question.has_saved_reply():
                    return cast(Answer, questions.PasteAnswer("next"))
            return cast(Answer, waiting.answer)
        finally:
            self.waiting, self.streamed = None, ""
            self.changed()

    def require_waiting(self, number: int) -> Waiting:
        waiting = self.waiting
        if not waiting or waiting.number != number or waiting.answered.is_set():
            raise BadInput("Cette question a déjà eu sa réponse, peut-être dans un autre onglet.")
        return waiting

    def changed(self) -> None:
        self.talk_version += 1
        self.work_version += 1

    def stop(self) -> None:
        self.is_stopping = bool(self.job)
        self.talk_version += 1

    def _run(self, job: Callable[[], object]) -> None:
        try:
            outcome = job()
            for result in outcome if isinstance(outcome, list) else [outcome]:
                self.say("result", result=result)
        except KeyboardInterrupt:
            self.say("success", STOPPED)
        except RapportError as error:
            self.say("error", str(error))
        except OSError as error:
            self.say("error", explain_os_error(error))
        except Exception:  # The page must go on, and the terminal is where a student finds what to report.
            logging.exception("A job failed.")
            self.say("error", CRASHED)
        finally:
            self.job, self.progress, self.streamed, self.is_stopping = "", None, "", False
            self.changed()

    def start(self, label: str, job: Callable[[], object], message: str = "") -> None:
        """Run a job, after the student's `message` if it serves one. What it returns is added to the conversation."""
        with self._starting:
            if self.job:
                raise BadInput(BUSY)
            self.job, self._of_this_job = label, []
        self.say("student", message)
        threading.Thread(target=self._run, args=[job], daemon=True).start()
