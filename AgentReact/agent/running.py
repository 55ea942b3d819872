"""Running a call, as the student decided if they were asked. Running it again after a crash changes nothing more."""

from dataclasses import replace

from AgentReact.agent.briefing import mirrored_todo
from AgentReact.agent.calls import NextCall, signature
from AgentReact.agent.context import Context
from AgentReact.evidence.assignment import shortfall
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.InterruptPayload import ApprovalPause, QuestionPause
from AgentReact.models.messages import REASON, Outcome
from AgentReact.prompts.templates import as_data, prompt
from AgentReact.report.gates import for_a_model
from AgentReact.report.store import Approval
from AgentReact.report.titles import title_key
from AgentReact.state import Pending, State, request_of
from AgentReact.tools.base import Call, Effect
from RAG.language.text import clip
from RAG.workspace.editable import write_editable
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest

MOST_REMARKS = 8


def _record_refusal(call: NextCall, pending: Pending, snapshot: Snapshot) -> State:
    """Tell the writer that the student refused the call, and remember the refusal with its reason."""
    request, payload = request_of(call.state), pending.payload
    reason = REASON + payload.answer if payload.answer else prompt("replies/no_reason")
    update = call.answered(snapshot, prompt("replies/refused", reason=reason), Outcome.REFUSED)
    refused = [*request.refused, signature(call.asked)]
    declined = [*request.declined, title_key(pending.subject)]
    objections = request.objections | {title_key(pending.subject): payload.answer}
    update["request"] = replace(request, refused=refused, declined=declined, objections=objections)
    if payload.answer and not payload.unread:
        remark = f"{clip(payload.title, 60)}\n{payload.answer}"
        update["remarks"] = [*call.state.get("remarks", []), remark][-MOST_REMARKS:]
    return update


def _keep_students_version(call: NextCall, pending: Pending, snapshot: Snapshot, context: Context) -> State:
    """Drop a call whose part the student edited meanwhile. What they typed at the approval is saved to a file."""
    request, typed = request_of(call.state), pending.payload.answer
    if pending.payload.decision == "modified":
        aside = context.workspace.report.with_name(f"texte-{digest(typed)[:6]}.md")
        write_editable(context.workspace, {aside: typed}, replacing=[])
        context.progress.notice(f"Le texte que vous venez de saisir est dans {aside.name}.")
    answer = call.answered(snapshot, prompt("replies/edited_meanwhile"), Outcome.KEPT)
    return answer | {"request": replace(request, final=[*request.final, pending.subject])}


def _is_out_of_date(call: NextCall, approved: Call, pending: Pending) -> bool:
    """Tell whether the student changed the report under the proposal, while it waited."""
    try:
        return digest(call.tool().propose(approved, call.asked["args"]).base) != pending.base
    except BadInput:
        if call.tool().effect is Effect.REPORT:  # The passage or the part is gone.
            return True
        raise


def _run_approved(call: NextCall, pending: Pending, snapshot: Snapshot, context: Context) -> State:
    """Carry out an accepted or modified call, unless it is already applied or its proposal is out of date."""
    tool = call.tool()
    request, payload = request_of(call.state), pending.payload
    assert isinstance(payload, ApprovalPause)
    is_modified = payload.decision == "modified"
    approval: Approval = "unread" if payload.unread else "approved"
    text = payload.text
    if is_modified:
        approval, text = "modified", payload.answer
    approved = replace(call.injected(context, snapshot), approved_text=text, approval=approval)
    if approved.store.was_applied(call.key):
        outcome = "Le rapport est à jour."
    elif _is_out_of_date(call, approved, pending):
        return _keep_students_version(call, pending, snapshot, context)
    else:
        outcome = tool.carry_out(approved, call.asked["args"]).text
    if tool.effect is Effect.REPORT and not (is_modified or payload.diff):
        outcome = f"{outcome} {shortfall(pending.subject, context.snapshot())}".strip()
    if is_modified:
        typed = as_data(for_a_model(text, snapshot.notes.mask))
        update = call.answered(snapshot, f"{prompt('replies/modified', outcome=outcome)}\n{typed}", Outcome.MODIFIED)
    else:
        update = call.answered(snapshot, prompt("replies/accepted", outcome=outcome), Outcome.ACCEPTED)
    if tool.effect is Effect.ANSWER:  # The next comment is another task, even on the same part.
        update["request"] = replace(request, recent=[], unread=[], final=[])
        update["todo"] = mirrored_todo(call.state, context.snapshot())
    elif tool.effect is not Effect.WEB:
        is_a_new_part = tool.effect is Effect.REPORT and not payload.diff
        is_planned = title_key(pending.subject) in {title_key(section.title) for section in snapshot.plan}
        ends_the_plan = is_planned and not context.snapshot().remaining
        update["request"] = replace(
            request,
            recent=[],
            awaits_examiner=request.awaits_examiner or (is_a_new_part and ends_the_plan),
            unread=[*request.unread, pending.subject] if payload.unread else request.unread,
            returned=[title for title in request.returned if title != pending.subject],
            sent_back={title: draft for title, draft in request.sent_back.items() if title != pending.subject},
            final=[*request.final, pending.subject] if is_modified else request.final,
            added_parts=request.added_parts or is_a_new_part,
        )
        update["todo"] = mirrored_todo(call.state, context.snapshot())
    return update


def _run_question(call: NextCall, pending: Pending, snapshot: Snapshot, context: Context) -> State:
    """Give the student's answer to the tool that asked for it. No answer counts as a refusal."""
    if not pending.payload.answer:
        refusal = _record_refusal(call, pending, snapshot)
        return refusal | call.answered(snapshot, prompt("replies/unanswered"), Outcome.REFUSED)
    answered = replace(call.injected(context, snapshot), approved_text=pending.payload.answer)
    return call.answered(snapshot, call.tool().carry_out(answered, call.asked["args"]).text, Outcome.DONE)


def run_call(call: NextCall, context: Context) -> State:
    """Run the call, or record its refusal, and return the state update that holds its result."""
    snapshot, pending = context.snapshot(), call.state.get("pending")
    try:
        if pending and isinstance(pending.payload, QuestionPause):
            return _run_question(call, pending, snapshot, context)
        if pending and pending.payload.decision in ("accepted", "modified"):
            return _run_approved(call, pending, snapshot, context)
        if pending:
            return _record_refusal(call, pending, snapshot)
        result = call.tool().carry_out(call.injected(context, snapshot), call.asked["args"])
    except BadInput as error:
        return call.answered(snapshot, f"Erreur : {error}", Outcome.ERROR)
    update = call.answered(snapshot, result.text, Outcome.DONE)
    if result.tasks is not None:
        update["todo"] = [task.toJSON() for task in result.tasks]
    if result.exports:
        update["request"] = replace(request_of(call.state), exports=True)
    if result.defence:
        update["request"] = replace(request_of(call.state), defence=result.defence)
    return update
