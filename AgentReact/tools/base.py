"""What a tool is: a function that runs at once, or one that prepares an action for the student's approval."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from langchain.tools import BaseTool, tool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ValidationError

from AgentReact.agent.context import Context
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.prompts import prompt
from AgentReact.prompts.skills import skill_names
from AgentReact.report.store import Approval
from AgentReact.state import State, Update
from RAG.workspace.errors import BadInput


@dataclass
class Call:
    """What a tool has besides its arguments."""

    context: Context
    state: State
    key: str  # the same when a call is run again after a crash, and for no other call
    update: Update = field(default_factory=dict)


@dataclass(frozen=True)
class Action:
    """What a guarded tool would do. Making one has no side effect."""

    payload: InterruptPayload
    run: Callable[[str, Approval], str]  # takes the approved text
    part: str = ""  # the title of the part that it changes
    base: str = ""  # that part's present text
    is_draft: bool = False


def _lean(schema: Any) -> Any:
    """A schema is sent with every request: its titles and defaults are paid for and tell the model nothing."""
    if not isinstance(schema, dict):
        return schema
    lean = {
        key: _lean(value)
        for key, value in schema.items()
        if key not in ("default", "title", "description", "properties")
    }
    if "properties" in schema:
        lean["properties"] = {name: _lean(value) for name, value in schema["properties"].items()}
    return lean


@dataclass(frozen=True)
class Tool:
    """`function` takes a `Call`, then the model's arguments."""

    function: Callable[..., str | Action]

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def is_guarded(self) -> bool:
        return inspect.signature(self.function).return_annotation is Action

    @cached_property
    def _described(self) -> BaseTool:
        def arguments(**values: Any) -> dict[str, Any]:
            return values

        signature = inspect.signature(self.function)
        parameters = list(signature.parameters.values())[1:]
        arguments.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        arguments.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return tool(self.name, description=prompt(f"tools/{self.name}", skills=", ".join(skill_names())))(arguments)

    @cached_property
    def schema(self) -> dict[str, Any]:
        described = convert_to_openai_tool(self._described)
        described["function"]["parameters"] = _lean(described["function"]["parameters"])
        return described

    def __call__(self, call: Call, arguments: dict[str, Any]) -> Any:
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            checked = self._described.get_input_schema()(**given)
        except ValidationError as error:
            faults = " ; ".join(f"{'.'.join(map(str, fault['loc']))} : {fault['msg']}" for fault in error.errors())
            raise BadInput(f"arguments invalides pour {self.name} ({faults}).") from None
        return self.function(call, **dict(checked))
