"""What one model on one server wants in a request. It is learnt from refusals, never from a name, and remembered."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from AgentReact.models.failures import Refusal
from RAG.workspace.files import read_json, remove, write_json
from RAG.workspace.paths import Workspace

ESSENTIAL = {"model", "messages", "input", "stream", "tools"}
ASKS_FOR_A_VALUE = re.compile(r"\bset `?(\w+)`? to ['`](\w+)['`]")  # "set reasoning_effort to 'none'"
ASKS_FOR_AN_ATTACHMENT = ("missing", "passed back", "required")
# What stands for an attachment on a message that this model did not write: ours, or another model's.
STAND_INS: dict[str, tuple[str, dict[str, Any]]] = {
    "thought_signature": (
        "call",
        {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}},
    ),
    "reasoning_content": ("message", {"reasoning_content": ""}),
}


@dataclass(frozen=True)
class Dialect:
    """The changes that make a request acceptable to one model on one server."""

    api: Literal["chat", "responses"] = "chat"
    added: dict[str, str] = field(default_factory=dict)  # the fields that the server asked for
    dropped: tuple[str, ...] = ()  # the fields that it refused
    required: tuple[str, ...] = ()  # keys of STAND_INS
    drives_tools: bool | None = None  # None until it has been asked to write
    sees_pictures: bool = True  # until it has refused them, or described none
    needs_a_cap: bool = False  # With none in the request, the server cut a reply at a default of its own.
    request_limit: int = 0  # the tokens that the account's plan allows in one request, once the server has said so

    def without_dropped(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if name not in self.dropped}

    def stand_ins(self, place: str) -> dict[str, Any]:
        """Return the stand-ins that the server requires in this place: `message` or `call`."""
        wanted = (fields for name, (where, fields) in STAND_INS.items() if where == place and name in self.required)
        return {name: value for fields in wanted for name, value in fields.items()}

    def optional_fields(self, cap: int) -> dict[str, Any]:
        """Return the fields to add to a request. `cap` is the most tokens that the reply may have."""
        if self.api == "responses":
            # Nothing is stored at the provider's: its reasoning comes to us sealed, and goes back as it came.
            fields: dict[str, Any] = {"store": False, "include": ["reasoning.encrypted_content"]}
            cap_name = "max_output_tokens"
        else:
            fields = {}
            cap_name = "max_tokens" if "max_completion_tokens" in self.dropped else "max_completion_tokens"
        if cap:
            fields[cap_name] = cap
        return self.without_dropped(fields | self.added)

    def adapted_to(self, refusal: Refusal, sent_fields: set[str]) -> "Dialect | None":
        """Return the dialect with the change that the refusal asks for, or None if it asks for nothing new."""
        text = refusal.text
        named = set(re.findall(r"\w+", text))
        missing = (named & STAND_INS.keys()) - set(self.required)
        if missing and any(phrase in text for phrase in ASKS_FOR_AN_ATTACHMENT):
            return replace(self, required=(*self.required, min(missing)))
        asked = ASKS_FOR_A_VALUE.search(text)
        if asked and asked[1] not in {*self.added, *self.dropped, *ESSENTIAL}:
            return replace(self, added=self.added | {asked[1]: asked[2]})
        if "v1/responses" in text and self.api == "chat":
            return replace(self, api="responses", added={}, dropped=(), required=())
        if unwanted := (named & sent_fields) - ESSENTIAL - set(self.dropped):
            return replace(self, dropped=(*self.dropped, *sorted(unwanted)))
        return None


class Dialects:
    """The dialects that a workspace has learnt, by origin: a digest of the server and the model."""

    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "modeles.json"

    @cached_property
    def _by_origin(self) -> dict[str, Dialect]:
        return read_json(self._path, dict[str, Dialect])

    def of(self, origin: str) -> Dialect:
        return self._by_origin.get(origin, Dialect())

    def remember(self, origin: str, dialect: Dialect) -> None:
        if dialect != self.of(origin):
            self._by_origin[origin] = dialect
            write_json(self._path, self._by_origin)

    def forget(self) -> None:
        remove(self._path)
