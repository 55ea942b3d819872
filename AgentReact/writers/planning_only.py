"""The writer for a student who writes the report themselves. It proposes a plan and moves parts, and drafts nothing."""

from dataclasses import replace

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.plan.sections import Plan
from AgentReact.tools.mending import Fix
from AgentReact.writers.base import Turn
from AgentReact.writers.orders import Action, Order, ProposedPlan
from AgentReact.writers.revising import Revision
from AgentReact.writers.stepwise import Drafter, Drafts, StepwiseWriter

YOU_WRITE = (
    "C'est vous qui écrivez : je ne rédige ni ne retouche aucune phrase. « /ecrire PARTIE » ouvre une partie à côté "
    "de ses notes et de vos réponses, et /avis vous donne les remarques d'un tuteur."
)


class Planner:
    """Keeps of a drafter its plan's titles and its reading of a message, and none of its sentences."""

    most_returns = 0
    takes_any_instruction = False
    abilities = YOU_WRITE

    def __init__(self, drafter: Drafter) -> None:
        self._drafter, self.is_by_hand = drafter, drafter.is_by_hand

    @property
    def name(self) -> str:
        return self._drafter.name

    def understand(self, message: str, snapshot: Snapshot) -> Order:
        if self.is_by_hand and snapshot.report.parts:  # The chat would show its rewording before code could drop it.
            return Order(action=Action.SEARCH if message.endswith("?") else Action.UNKNOWN)
        order = self._drafter.understand(message, snapshot)
        return Order(action=Action.UNKNOWN) if order.edits else order

    def plan(self, snapshot: Snapshot, wishes: str, is_another: bool) -> ProposedPlan:
        return replace(self._drafter.plan(snapshot, wishes, is_another), problem="")

    def write(self, sections: Plan, snapshot: Snapshot, wishes: str) -> Drafts:
        return {}

    def revise(self, revisions: list[Revision], snapshot: Snapshot) -> Drafts:
        return {}

    def mend(self, faults: dict[str, str], snapshot: Snapshot) -> dict[str, list[Fix]]:
        return {}

    def caveat(self, snapshot: Snapshot) -> str:
        return YOU_WRITE


class PlanningWriter(StepwiseWriter):
    def __init__(self, drafter: Drafter) -> None:
        super().__init__(Planner(drafter))

    def _order(self, turn: Turn) -> Order:
        order = super()._order(turn)
        if order.action is Action.REPLAN and not turn.snapshot.plan:  # A first plan ends by saying how to write.
            order = self._orders[turn.request_id] = Order(action=Action.WRITE)
        return order

    def _revising(self, order: Order, turn: Turn) -> AIMessage:
        return AIMessage(YOU_WRITE)

    def _write(self, turn: Turn, last: list[tuple[ToolCall, AnyMessage]]) -> AIMessage:
        return AIMessage(YOU_WRITE) if turn.snapshot.plan else super()._write(turn, last)
