"""`rapport questions`: what the notes do not say, asked now or left in `complements.md`."""

from dataclasses import replace

from AgentReact.cli.asking.questions import Rounds
from AgentReact.cli.invocation import Invocation
from AgentReact.interview.interview import Interview
from RAG.workspace.errors import RapportError


def ask_questions(invocation: Invocation) -> None:
    workspace, terminal, before = invocation.workspace, invocation.terminal, invocation.snapshot()
    if not before.plan:
        raise RapportError(
            "Les questions viennent après le plan : lancez « rapport » et écrivez « rédige mon rapport »."
        )
    interview = Interview(workspace, before, invocation.teams().current().tutor)
    interview.prepare(before.plan)
    rounds, asked = Rounds(terminal), interview.next(postponed_too=True)
    if not asked or invocation.arguments.yes:
        interview.postpone()
        done = "Je n'ai plus de question. Pour étoffer une partie, dites-moi ce qui y manque, ou ajoutez-le avec /note."
        terminal.say("Les questions encore sans réponse sont dans complements.md." if asked else done)
        return
    while asked:
        reply = rounds.ask(asked)
        interview.take(replace(reply, answer=invocation.notes().mask(reply.answer)))
        asked = None if reply.decision else interview.next(postponed_too=True)
    if before.report.parts and invocation.snapshot().answers != before.answers:
        terminal.say("Dans la conversation, « intègre mes réponses » les fait entrer dans le rapport.", "green")


def run(invocation: Invocation) -> int:
    invocation.warn_of_reading()
    with invocation.workspace.locked():
        ask_questions(invocation)
    return 0
