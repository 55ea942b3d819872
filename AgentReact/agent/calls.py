"""The call that is next in line. Calls go one at a time, in the conversation and in preparation alike."""

import json
from dataclasses import dataclass

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.agent.briefing import tasks_of, turn_of
from AgentReact.agent.context import Context
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.messages import Outcome, is_from_student, last_turn, result_of, unanswered_calls
from AgentReact.prompts.templates import prompt
from AgentReact.state import State, request_of
from AgentReact.tools.base import Call, Tool, Toolbox
from AgentReact.tools.toolboxes import PREPARATION_TOOLS, TOOLS
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest

LONGEST_RESULT = 24_000  # characters


def signature(*calls: ToolCall) -> str:
    """Digest the calls' names and arguments, so that a repeated call can be recognised."""
    return digest(" ".join(json.dumps([[call["name"], call["args"]] for call in calls], sort_keys=True).split()))


@dataclass(frozen=True)
class NextCall:
    """The first unanswered call of the conversation, or of an exchange with the summariser."""

    state: State
    messages: list[AnyMessage]
    toolbox: Toolbox
    weeks: str = ""  # the weeks being summarised, such as `1-9`; empty in the conversation

    @property
    def asked(self) -> ToolCall:
        return unanswered_calls(self.messages)[0]

    @property
    def key(self) -> str:
        """An id for this call that stays the same after a crash."""
        start = last_turn(self.messages)
        return f"{self.messages[start].id}:{len(self.messages) - start}"

    @property
    def needs_approval(self) -> bool:
        tool = self.toolbox.get(self.asked["name"])
        return bool(tool and tool.effect.needs_approval)

    def tool(self) -> Tool:
        """Return the tool that is called. Raise `BadInput` if the call is malformed or the tool is unknown."""
        turn = self.messages[last_turn(self.messages)]
        if isinstance(turn, AIMessage) and any(call["id"] == self.asked["id"] for call in turn.invalid_tool_calls):
            raise BadInput(prompt("replies/broken"))
        if self.asked["name"] not in self.toolbox:
            raise BadInput(f"outil inconnu. Il y a : {', '.join(self.toolbox)}.")
        return self.toolbox[self.asked["name"]]

    def injected(self, context: Context, snapshot: Snapshot) -> Call:
        """Build what the tool receives besides the model's arguments."""
        student_texts = [message.text for message in self.messages if is_from_student(message)]
        is_briefed = not self.weeks and context.writer.reads_briefing
        return Call(
            self.key,
            request_of(self.state).id,
            snapshot,
            context.workspace,
            context.settings,
            context.index,
            room=min(LONGEST_RESULT, context.window.result_room),
            tasks=tasks_of(self.state, snapshot),
            student_texts=student_texts + self.state.get("remarks", []),
            sent_back=request_of(self.state).sent_back,
            briefing=turn_of(self.state, snapshot, context).briefing if is_briefed else lambda: "",
            count_pages=context.pages,
            writer=context.writer.name,
            rephrase=context.summariser.rephrase if context.summariser else None,
        )

    def answered(self, snapshot: Snapshot, text: str, outcome: Outcome) -> State:
        """Return the state update that answers the call. The text is masked here, so that no tool has to mask it."""
        result = result_of(self.asked, snapshot.notes.mask(text), outcome, self.key)
        if self.weeks:
            return {"preparing": self.state["preparing"] | {self.weeks: [*self.messages, result]}, "pending": None}
        return {"messages": [result], "pending": None}


def next_call(state: State) -> NextCall | None:
    """Find the call that waits for its result: in preparation if that is under way, or else in the conversation."""
    if preparing := state.get("preparing"):
        for weeks, messages in preparing.items():
            if unanswered_calls(messages):
                return NextCall(state, messages, PREPARATION_TOOLS, weeks)
        return None
    return NextCall(state, state["messages"], TOOLS) if unanswered_calls(state["messages"]) else None
