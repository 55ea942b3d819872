"""`rapport questions`: what the notes do not say, asked now or left in `complements.md`."""

from AgentReact.cli.invocation import Invocation
from AgentReact.session.interviewing import InterviewOutcome, ask_questions
from AgentReact.session.reading import warn_of_reading

CLOSING_MESSAGES = {
    InterviewOutcome.NO_QUESTION: (
        "Je n'ai plus de question. Pour étoffer une partie, dites-moi ce qui y manque, ou ajoutez-le avec /note."
    ),
    InterviewOutcome.LEFT_IN_THE_FILE: "Les questions encore sans réponse sont dans complements.md.",
    InterviewOutcome.ANSWERS_TO_BRING_IN: (
        "Dans la conversation, « intègre mes réponses » les fait entrer dans le rapport."
    ),
}


def ask_and_show(invocation: Invocation) -> None:
    if message := CLOSING_MESSAGES.get(ask_questions(invocation.session)):
        invocation.terminal.say(message)


def run(invocation: Invocation) -> int:
    warn_of_reading(invocation.session)
    ask_and_show(invocation)
    return 0
