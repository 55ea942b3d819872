"""What a caller knows of its request beyond its words, and reading a reply that should be JSON."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import json_repair
from pydantic import TypeAdapter, ValidationError

from AgentReact.models.window import Schemas

Shape = TypeVar("Shape")


@dataclass(frozen=True)
class Job:
    """What the student's own chat needs to know of a request. A server ignores it."""

    fits: Callable[[str], bool] = bool  # tells a reply to this request from any other text
    is_a_check: bool = False  # It must not go to a chat that has written the report.
    later_calls: int = 0  # that the student's request is expected to take after this one


ANY_JOB = Job()


@dataclass(frozen=True)
class Opening:
    """What comes before the sources in the agent's requests. A provider's cache serves only a request that has it."""

    rules: str
    tools: Schemas


def parsed_as(shape: type[Shape], reply: str) -> Shape:
    """Read a reply as JSON of this shape, whatever stands around it. Raise `ValidationError` if it is not."""
    return TypeAdapter(shape).validate_python(json_repair.loads(reply))


def has_shape(shape: type[object], reply: str) -> bool:
    try:
        parsed_as(shape, reply)
    except ValidationError:
        return False
    return True
