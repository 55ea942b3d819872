"""The terminal as a session's front end: each event is printed, and each question read from the keyboard."""

import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack

from AgentReact.cli import views
from AgentReact.cli.findings import show_findings
from AgentReact.cli.terminal import Terminal
from AgentReact.session import events
from AgentReact.session.questions import Answer, Question

STYLES = {"plain": "", "aside": "dim", "success": "green", "warning": "yellow", "error": "red"}
MOST_MASKS_SHOWN = 8


class TerminalFrontEnd:
    """The front end of the command line."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self.is_interactive = terminal.interactive
        self._waits = defaultdict[int, ExitStack](ExitStack)  # by thread, since weeks are summarised in several
        self._bar = ExitStack()
        self._set_done: Callable[[int], None] | None = None

    def ask(self, question: Question[Answer]) -> Answer:
        from AgentReact.cli import asking  # Most commands ask nothing, and start sooner without it.

        return asking.answer(question, self._terminal)

    def show(self, event: events.Event) -> None:
        terminal = self._terminal
        match event:
            case events.Remark(text, tone):  # on standard output
                terminal.say(text, STYLES[tone])
            case events.Notice(text, tone):  # on standard error
                terminal.notice(text, STYLES[tone])
            case events.Title(text):
                terminal.rule(text)
            case events.TextStreamed(text):
                terminal.stream(text)
            case events.WaitStarted(reason, seconds):
                wait = terminal.countdown(reason, seconds) if reason else terminal.waiting()
                self._waits[threading.get_ident()].enter_context(wait)
            case events.WaitEnded():
                self._waits[threading.get_ident()].close()
            case events.TaskAdvanced(label, done, total):
                self._set_done = self._set_done or self._bar.enter_context(terminal.progress_bar(label, total))
                self._set_done(done)
            case events.TaskEnded():
                self._bar.close()
                self._set_done = None
            case events.Decided(question):
                from AgentReact.cli import asking

                asking.show_decided(question, terminal)
            case events.PassedUnread(payload):
                from AgentReact.cli.drafts import show_revision

                show_revision(terminal, payload.diff, payload.text)
            case events.DoubtsRaised(doubts):
                show_findings(terminal, [], doubts)
            case events.MasksListed(masked):
                views.show_masked(masked, terminal, MOST_MASKS_SHOWN)
            case events.AnswerHeard(feedback):
                views.show_feedback(feedback, terminal)
