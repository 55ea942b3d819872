"""Putting the interview's questions to the student, in short rounds."""

from dataclasses import replace

from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import EXITS, InterruptPayload

ROUND = 5
STOPS = ("stop", *EXITS)
LATER = "Les questions sans réponse attendent dans complements.md : répondez-y là, ou reprenez avec /questions."


class Rounds:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self._asked = terminal, 0

    def _stopped(self, payload: InterruptPayload) -> InterruptPayload:
        self._asked = 0
        if not payload.tool:  # A writer's question is not the interview's, and waits nowhere.
            self._terminal.say(LATER, "dim")
        return payload.answered(decision="refused")

    def ask(self, payload: InterruptPayload) -> InterruptPayload:
        terminal = self._terminal
        if payload.left:
            if not self._asked:
                terminal.say(
                    "\nVos notes ne disent pas tout. Vos réponses, gardées dans complements.md, seront citées."
                )
            elif not self._asked % ROUND and payload.left > 2 and terminal.interactive:
                terminal.say()
                if not terminal.confirms(f"Questions restantes : {payload.left}. Encore une série ?"):
                    return self._stopped(replace(payload, title=""))
            self._asked += 1
            terminal.rule(f"{payload.part} · question {self._asked} sur {self._asked + payload.left - 1}")
        terminal.say(payload.text, "bold")
        terminal.say("« stop » pour arrêter, Entrée pour passer.", "dim")
        answer = terminal.ask("› ", fresh=True, joins_pastes=True)
        return self._stopped(payload) if answer is None or answer.strip().lower() in STOPS else payload.answered(answer)
