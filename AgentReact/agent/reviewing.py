"""Before an approval: what a call would do, and whether it is worth the student's time. The report is not changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from AgentReact.agent.calls import NextCall, signature
from AgentReact.agent.checking import draft_of, is_in_the_wrong_language, review_draft
from AgentReact.agent.context import Context
from AgentReact.check.checker import Checker
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.InterruptPayload import ApprovalPause, QuestionPause
from AgentReact.models.messages import Outcome, unanswered_calls
from AgentReact.prompts.templates import LANGUAGES, as_data, prompt
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.outline import Outline
from AgentReact.state import Pending, State, request_of
from AgentReact.tools.base import Effect, Proposal
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest


def _waiting_drafts(call: NextCall, context: Context, snapshot: Snapshot) -> Iterator[Outline]:
    """Yield the draft of each unanswered call that would change the report."""
    for asked in unanswered_calls(call.messages):
        tool = call.toolbox.get(asked["name"])
        if tool and tool.effect is Effect.REPORT:
            with suppress(BadInput):
                yield draft_of(tool.propose(call.injected(context, snapshot), asked["args"]), snapshot)


def _send_back(
    call: NextCall, snapshot: Snapshot, subject: str, feedback: str, draft: ReturnedDraft | None = None
) -> State:
    """Answer the call with the check's feedback, and keep `draft` for the writer to mend."""
    request = request_of(call.state)
    sent_back = {title: earlier for title, earlier in request.sent_back.items() if title != subject}
    if draft:
        sent_back[subject] = draft
    answer = call.answered(snapshot, feedback, Outcome.RETURNED)
    return answer | {"request": replace(request, returned=[*request.returned, subject], sent_back=sent_back)}


def _check_draft(
    call: NextCall, proposal: Proposal, payload: ApprovalPause, context: Context, snapshot: Snapshot
) -> State | ApprovalPause:
    """Return the update that sends the draft back to its writer, or else `payload` with the check's results."""
    request = request_of(call.state)
    is_a_mended_talk = proposal.is_a_talk and proposal.part in request.returned  # The judge reads a talk only once.
    checker = Checker(snapshot, context.workspace, None if is_a_mended_talk else context.judge)
    may_return = request.returned.count(proposal.part) < context.writer.most_returns
    if may_return and not proposal.is_a_talk and is_in_the_wrong_language(proposal, snapshot, request.text):
        feedback = prompt("replies/wrong_language", language=LANGUAGES[snapshot.language])
        return _send_back(call, snapshot, proposal.part, feedback)
    if context.judge and not proposal.is_a_talk:
        checker.judge_together(list(_waiting_drafts(call, context, snapshot)))
    review = review_draft(proposal, checker, request.text)
    if may_return and review.findings:
        feedback = prompt("replies/returned", findings=as_data(review.feedback()))
        return _send_back(call, snapshot, proposal.part, feedback, review.returned_draft(proposal))
    return replace(
        payload,
        findings=[finding.to_json() for finding in review.findings],
        doubts=[doubt.to_json() for doubt in review.doubts],
        sentences=[sentence.to_json() for sentence in review.checked.least_supported_first],
        shows_sources=context.writer.needs_watching,
    )


def review_call(call: NextCall, context: Context) -> State:
    """Work out the call's proposal. Return it as `pending` for the student, or answer the call without them."""
    snapshot, request = context.snapshot(), request_of(call.state)
    try:
        tool = call.tool()
        proposal = tool.propose(call.injected(context, snapshot), call.asked["args"])
    except BadInput as error:
        return call.answered(snapshot, f"Erreur : {error}", Outcome.ERROR)
    subject = proposal.part or tool.name
    if signature(call.asked) in request.refused:
        return call.answered(snapshot, prompt("replies/already_refused"), Outcome.ERROR)
    if subject in request.final and tool.effect is not Effect.ANSWER:
        return call.answered(snapshot, prompt("replies/final", title=proposal.part or "le plan"), Outcome.ERROR)
    # Masked, because a proposal quotes the student's own file, and a payload is traced.
    title, text, diff = map(snapshot.notes.mask, (proposal.title, proposal.text, proposal.diff))
    if tool.effect is Effect.QUESTION:
        return {"pending": Pending(QuestionPause(title, text, tool.name), subject, digest(proposal.base))}
    payload = ApprovalPause(title, tool.name, text, diff)
    is_draft = (tool.effect is Effect.REPORT and bool(proposal.text)) or proposal.is_a_talk
    outcome = _check_draft(call, proposal, payload, context, snapshot) if is_draft else payload
    if isinstance(outcome, ApprovalPause):
        return {"pending": Pending(outcome, subject, digest(proposal.base))}
    return outcome
