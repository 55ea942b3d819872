"""The life of one tool call: reviewed, approved, run, and answered. Calls go one at a time, each to its own answer."""

import json
from dataclasses import replace
from typing import Any

from langchain_core.messages import AnyMessage, ToolCall, ToolMessage
from langchain_core.runnables import RunnableLambda

from AgentReact.agent.context import Context
from AgentReact.check import Checked
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.prompts import as_data, prompt
from AgentReact.report.citations import without_citations
from AgentReact.report.kinds import title_key
from AgentReact.report.store import Approval
from AgentReact.state import Request, State, last_turn, unanswered_calls
from AgentReact.tools.base import Action, Call, Tool
from RAG.language.text import clip
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest, write_text

MOST_RETURNS = 2  # times that the check sends one part back to the writer
MOST_REMARKS = 8
CHANGES_REPORT = ("append_part_to_report", "move_part", "remove_part")


def signature(*calls: ToolCall) -> str:
    return digest(" ".join(json.dumps([[call["name"], call["args"]] for call in calls], sort_keys=True).split()))


class NextCall:
    """The first call of the last turn that has no result yet."""

    def __init__(self, state: State, context: Context, messages: list[AnyMessage], toolbox: dict[str, Tool]) -> None:
        self._state, self._context, self._toolbox = state, context, toolbox
        self._request = Request.of(state)
        self._turn = messages[last_turn(messages)]
        self.tool_call = unanswered_calls(messages)[0]
        self.call = Call(context, state, key=f"{self._turn.id}:{len(messages) - last_turn(messages)}")

    @property
    def is_guarded(self) -> bool:
        tool = self._toolbox.get(self.tool_call["name"])
        return bool(tool and tool.is_guarded)

    def answer(self, text: str, outcome: str = "done") -> ToolMessage:
        return ToolMessage(
            self._context.desk.notes.mask(text),
            id=self.call.key,
            tool_call_id=self.tool_call["id"],
            name=self.tool_call["name"],
            response_metadata={"outcome": outcome},
        )

    def _invoke(self) -> Any:
        if self.tool_call["id"] in self._turn.response_metadata.get("broken", []):
            raise BadInput(prompt("replies/broken"))
        if not (tool := self._toolbox.get(self.tool_call["name"])):
            raise BadInput(f"outil inconnu. Il y a : {', '.join(self._toolbox)}.")
        return tool(self.call, self.tool_call["args"])

    def review(self) -> ToolMessage | dict[str, Any]:
        """What to put to the student, or the answer when it is not worth their time."""
        request = self._request
        try:
            action: Action = self._invoke()
        except BadInput as error:
            return self.answer(f"Erreur : {error}", "error")
        if signature(self.tool_call) in request.refused:
            return self.answer(prompt("replies/already_refused"), "error")
        if (action.part or self.tool_call["name"]) in request.final:
            return self.answer(prompt("replies/final", title=action.part or "le plan"), "error")
        mask = self._context.desk.notes.mask  # A diff quotes the student's own file, and a payload is traced.
        payload = replace(action.payload, tool=self.tool_call["name"], diff=mask(action.payload.diff))
        if action.is_draft:
            checked = self._check(action)
            if checked.findings and request.returned.count(action.part) < MOST_RETURNS:
                self.call.update |= request.update(returned=[*request.returned, action.part])
                lines = [
                    f"- « {clip(one.sentence, 200)} » {one.message} Source : {one.source or 'aucune'}"
                    for one in checked.findings
                ]
                return self.answer(prompt("replies/returned", findings=as_data("\n".join(lines))), "returned")
            findings, doubts = ([one.to_json() for one in found] for found in (checked.findings, checked.doubts))
            payload = replace(payload, findings=findings, doubts=doubts)
        return {"payload": payload.toJSON(), "part": action.part, "base": digest(action.base)}

    def _check(self, action: Action) -> Checked:
        checker = self._context.desk.checker
        draft = f"## {action.part}\n{action.payload.text}"
        checked = checker.check(draft, for_judge=True)
        # What the report already says was seen by the student, who may have written it.
        kept = " ".join(without_citations(action.base).replace("*", "").split())
        seen = [one for one in checked.findings if one.sentence in kept and one.cited in action.base]
        fresh = [
            [one for one in found if one not in seen and (one.sure or one.sentence not in kept)]
            for found in vars(checked).values()
        ]
        checked = self._context.writer.judge(Checked(*fresh))
        return Checked(checked.findings, seen + checked.doubts + checker.uncited(draft))

    def run(self) -> ToolMessage:
        """A runnable, so that a trace shows the call with its arguments and its result."""
        traced = RunnableLambda[object, ToolMessage](lambda _: self._run(), name=self.tool_call["name"])
        return traced.invoke(self.tool_call["args"], {"tags": ["tool"]})

    def _run(self) -> ToolMessage:
        try:
            pending = self._state.get("pending")
            return self._carry_out(pending) if pending else self.answer(self._invoke())
        except BadInput as error:
            return self.answer(f"Erreur : {error}", "error")

    def _carry_out(self, pending: dict[str, Any]) -> ToolMessage:
        payload, request, name = InterruptPayload.fromJSON(pending["payload"]), self._request, self.tool_call["name"]
        if payload.decision == "refused":
            title = title_key(str(self.tool_call["args"].get("title", name)))
            self.call.update |= request.update(
                refused=[*request.refused, signature(self.tool_call)], declined=[*request.declined, title]
            )
            if payload.answer and not payload.unread:
                remark = f"{clip(payload.title, 60)}\n{payload.answer}"
                self.call.update["remarks"] = [*self._state.get("remarks", []), remark][-MOST_REMARKS:]
            reason = f"Sa raison : {payload.answer}" if payload.answer else prompt("replies/no_reason")
            return self.answer(prompt("replies/refused", reason=reason), "refused")
        is_modified = payload.decision == "modified"
        text = payload.answer if is_modified else payload.text
        outcome = "Le rapport est à jour."
        if not self._context.desk.report.was_applied(self.call.key):
            action: Action = self._invoke()
            if digest(action.base) != pending["base"]:
                self.call.update |= request.update(final=[*request.final, action.part])
                if is_modified:
                    write_text(aside := self._context.desk.report.path.with_name(f"texte-{digest(text)[:6]}.md"), text)
                    self._context.listener.notice(f"Le texte que vous venez de saisir est dans {aside.name}.")
                return self.answer(prompt("replies/edited_meanwhile"), "kept")
            approval: Approval = "modified" if is_modified else "unread" if payload.unread else "approved"
            outcome = action.run(text, approval)
        if name in CHANGES_REPORT or name == "propose_plan":
            subject = pending["part"] or name
            self.call.update |= request.update(
                recent=[],
                returned=[title for title in request.returned if title != subject],
                final=[*request.final, subject] if is_modified else request.final,
                added_parts=request.added_parts or (name == "append_part_to_report" and not payload.diff),
            )
        if is_modified:
            return self.answer(f"{prompt('replies/modified', outcome=outcome)}\n{as_data(text)}", "modified")
        return self.answer(prompt("replies/accepted", outcome=outcome), "accepted")


def interrupted_calls(messages: list[AnyMessage]) -> list[ToolMessage]:
    """Results for the calls that will never run, which leave the history valid."""
    return [
        ToolMessage(
            prompt("replies/interrupted"),
            tool_call_id=call["id"],
            name=call["name"],
            response_metadata={"outcome": "error"},
        )
        for call in unanswered_calls(messages)
    ]
