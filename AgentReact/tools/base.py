"""What a tool is: a LangChain tool that declares its effect, from which its need for approval follows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Annotated, Any, cast

import json_repair
from langchain.messages import ToolCall
from langchain_core.tools import InjectedToolArg, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import GetPydanticSchema, ValidationError
from pydantic_core import core_schema

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.replies import new_call_id
from AgentReact.prompts.templates import prompt
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.pages import PageCounter
from AgentReact.report.slides import DefenceOrder
from AgentReact.report.store import Approval, ReportStore
from AgentReact.settings import Settings
from AgentReact.TodoElement import TodoElement
from RAG.index.indexing import Index
from RAG.workspace.errors import BadInput
from RAG.workspace.paths import Workspace


class Effect(Enum):
    """What a tool acts on, which decides whether a call to it needs approval."""

    READ = auto()
    MEMO = auto()  # It needs no approval, and changes no text of the report.
    WEB = auto()
    PLAN = auto()
    REPORT = auto()
    LAYOUT = auto()
    DEFENCE = auto()
    QUESTION = auto()  # It is put to the student, whose answer stands for the approval.
    ANSWER = auto()  # It goes to a tutor, under the student's name.

    @property
    def needs_approval(self) -> bool:
        return self not in (Effect.READ, Effect.MEMO)


class Need(Enum):
    """A condition for offering a tool to the model. A call to a tool that is not offered is still answered."""

    WEB = auto()
    A_PART = auto()
    A_TASK = auto()
    A_COMMENT = auto()
    THE_SPEAKER = auto()  # Code chooses the defence's steps, so the agent is never offered it.
    A_RETURN = auto()  # of a draft, by the check
    A_CHOICE = auto()  # The writer is not in the middle of a plan that the student has no objection to.


@dataclass(frozen=True)
class Proposal:
    """What a call would do, as the student is shown it."""

    title: str
    text: str = ""  # exactly what will be sent or written
    diff: str = ""
    part: str = ""  # the title of the part that it changes
    base: str = ""  # the text that it was computed from; the proposal is void if that text changes
    place: tuple[str, str] = ("", "")  # the title and the parent that a draft was sent with
    defences: dict[str, str] = field(default_factory=dict)  # sentences that the writer stands by, with its quotations
    is_a_talk: bool = False
    passage: str = ""  # for a small edit, a digest that tells it from the other edits of its part

    @property
    def subject(self) -> str:
        """What the request remembers this change under, such as a refusal or the student's own version."""
        return f"{self.part} § {self.passage}" if self.passage else self.part


@dataclass(frozen=True, repr=False)
class Call:
    """What a tool has besides the model's arguments."""

    key: str  # the same when a call is run again after a crash, and for no other call
    request: str  # the id of the student's request that it serves
    snapshot: Snapshot
    workspace: Workspace
    settings: Settings
    index: Index
    room: int  # the characters that a result may have
    tasks: list[TodoElement]
    student_texts: list[str]  # the student's messages, and their reasons for refusing
    sent_back: dict[str, ReturnedDraft]
    briefing: Callable[[], str]  # what the writer was already shown
    count_pages: PageCounter
    writer: str
    rephrase: Callable[[list[str]], str] | None  # gives a new search query, from those already tried
    approved_text: str = ""
    approval: Approval = "approved"

    @property
    def store(self) -> ReportStore:
        return ReportStore(self.workspace, self.snapshot.specs, self.request)


# The type of a tool's `call` parameter: the model never sees it, and pydantic neither copies it nor looks into it.
OPAQUE = core_schema.any_schema(serialization=core_schema.plain_serializer_function_ser_schema(lambda _: None))
Injected = Annotated[Call, InjectedToolArg, GetPydanticSchema(lambda *_: OPAQUE.copy())]


@dataclass(frozen=True)
class Result:
    """A tool's answer, with the changes that it asks for in the state."""

    text: str
    tasks: list[TodoElement] | None = None  # the new list, if the call changes it
    defence: DefenceOrder | None = None  # With an order, the speaker serves the rest of the request.
    exports: bool = False  # The files are to be written when the request ends.


def _lean_schema(schema: Any) -> Any:
    """Strip a JSON schema of its titles, defaults and descriptions, which would be paid for in every request."""
    if not isinstance(schema, dict):
        return schema
    if "anyOf" in schema:  # An optional argument need not say that it may be null.
        return _lean_schema(schema["anyOf"][0])
    lean = {key: _lean_schema(value) for key, value in schema.items() if key not in ("default", "title", "description")}
    if "properties" in schema:
        lean["properties"] = {name: _lean_schema(value) for name, value in schema["properties"].items()}
    return lean


class Tool(StructuredTool):
    """A LangChain tool with its effect, the conditions for offering it, and a way to preview a call."""

    effect: Effect
    needs: set[Need]
    proposer: Callable[..., Proposal] | None = None  # takes the same arguments, and changes nothing

    @cached_property
    def definition(self) -> dict[str, Any]:
        """The tool as a request to the model describes it."""
        defined = convert_to_openai_tool(self)
        defined["function"]["parameters"] = _lean_schema(defined["function"]["parameters"])
        return defined

    def called_with(self, **arguments: Any) -> ToolCall:
        return ToolCall(name=self.name, args=arguments, id=new_call_id())

    def _validated(self, call: Call, arguments: dict[str, Any]) -> dict[str, Any]:
        """Return the model's arguments, validated, with `call` added. Raise `BadInput` if they do not fit."""
        given = {name: value for name, value in arguments.items() if value is not None}
        for name, schema in self.definition["function"]["parameters"]["properties"].items():
            if schema.get("type") == "array" and isinstance(given.get(name), str):  # Some models encode a list twice.
                given[name] = json_repair.loads(given[name] if "[" in given[name] else f"[{given[name]}]")
        try:
            return dict(self.get_input_schema()(**given | {"call": call}))
        except ValidationError as error:
            faults = " ; ".join(f"{'.'.join(map(str, fault['loc']))} : {fault['msg']}" for fault in error.errors())
            raise BadInput(f"arguments invalides pour {self.name} ({faults}).") from None

    def propose(self, call: Call, arguments: dict[str, Any]) -> Proposal:
        assert self.proposer, f"{self.name} needs approval, so it must say what it would do"
        return self.proposer(**self._validated(call, arguments))

    def carry_out(self, call: Call, arguments: dict[str, Any]) -> Result:
        result = self.invoke(self._validated(call, arguments))
        return result if isinstance(result, Result) else Result(result)


Toolbox = dict[str, Tool]


def offered(toolbox: Toolbox, met: set[Need]) -> list[dict[str, Any]]:
    """Return the definitions of the tools whose needs are all met."""
    return [tool.definition for tool in toolbox.values() if tool.needs <= met]


def tool(
    effect: Effect, proposer: Callable[..., Proposal] | None = None, *needs: Need, **values: str
) -> Callable[..., Tool]:
    """Make a tool of a function. Its description is in `prompts/tools.md`, and `values` fill it in."""

    def decorate(function: Callable[..., str | Result]) -> Tool:
        description = prompt(f"tools/{function.__name__}", **values)
        return cast(
            Tool,
            Tool.from_function(function, description=description, effect=effect, proposer=proposer, needs=set(needs)),
        )

    return decorate
