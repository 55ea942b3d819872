"""Before an approval: what a call would do, and whether it is worth the student's time. The report is not changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from AgentReact.agent.calls import NextCall, signature
from AgentReact.agent.checking import Review, draft_of, is_in_the_wrong_language, review_draft
from AgentReact.agent.context import Context
from AgentReact.check.checker import Checker
from AgentReact.check.judge import Judge
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.InterruptPayload import ApprovalPause, QuestionPause
from AgentReact.models.messages import EXAMINER, Outcome, last_turn, objection_in, unanswered_calls
from AgentReact.prompts.templates import LANGUAGES, as_data, prompt
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.outline import Outline
from AgentReact.state import Pending, Request, State, request_of
from AgentReact.tools.base import Effect, Proposal
from AgentReact.tools.mending import mend_sentences
from AgentReact.tools.parts import append_part_to_report
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest

WHOLE_DRAFTS = (append_part_to_report.name, mend_sentences.name)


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


def _reason_to_hold(call: NextCall) -> str:
    """Return the student's reason, if they refused an earlier draft of this turn and gave one."""
    results = call.messages[last_turn(call.messages) :]
    return " ".join(objection_in(result) for result in results if result.name in WHOLE_DRAFTS).strip()


def _hold(call: NextCall, snapshot: Snapshot, proposal: Proposal, reason: str) -> State:
    """Give a draft back to its writer unseen, with the reason for which the student refused the one before."""
    request = request_of(call.state)
    sent_back = request.sent_back | {proposal.part: ReturnedDraft(*proposal.place, proposal.text, {})}
    answer = call.answered(snapshot, prompt("replies/held", reason=reason), Outcome.HELD)
    return answer | {"request": replace(request, sent_back=sent_back)}


def _return_edit(call: NextCall, proposal: Proposal, review: Review, context: Context) -> State | None:
    """Send the agent's small edit back with its findings, once."""
    snapshot = context.snapshot()
    if not context.writer.reads_briefing or proposal.subject in request_of(call.state).returned:
        return None
    feedback = prompt("replies/edit_returned", findings=as_data(review.feedback()))
    return _send_back(call, snapshot, proposal.subject, feedback)


def _judge_for(proposal: Proposal, request: Request, context: Context) -> Judge | None:
    """Return the judge, unless this draft is not worth a call: a talk is read only once."""
    is_mended = proposal.part in request.returned
    if not context.judge or (proposal.is_a_talk and is_mended):
        return None
    return context.judge if context.judge.reads_revisions or not (is_mended or proposal.diff) else None


def _check_draft(
    call: NextCall, proposal: Proposal, payload: ApprovalPause, context: Context, snapshot: Snapshot
) -> State | ApprovalPause:
    """Return the update that sends the draft back to its writer, or else `payload` with the check's results."""
    request = request_of(call.state)
    checker = Checker(snapshot, context.workspace, _judge_for(proposal, request, context))
    may_return = not proposal.passage and request.returned.count(proposal.part) < context.writer.most_returns
    if may_return and not proposal.is_a_talk and is_in_the_wrong_language(proposal, snapshot, request.text):
        feedback = prompt("replies/wrong_language", language=LANGUAGES[snapshot.language])
        return _send_back(call, snapshot, proposal.part, feedback)
    if checker.judge and not proposal.is_a_talk:
        checker.judge_together(list(_waiting_drafts(call, context, snapshot)))
    review = review_draft(proposal, checker, request.text)
    if may_return and review.findings:
        feedback = prompt("replies/returned", findings=as_data(review.feedback()))
        return _send_back(call, snapshot, proposal.part, feedback, review.returned_draft(proposal))
    is_the_examiners = call.messages[last_turn(call.messages)].name == EXAMINER
    if proposal.passage and is_the_examiners and (review.findings or review.doubts_on_new_facts):
        return call.answered(snapshot, prompt("replies/edit_dropped"), Outcome.ERROR)
    if proposal.passage and review.findings and (answer := _return_edit(call, proposal, review, context)):
        return answer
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
    subject = proposal.subject or tool.name
    if signature(call.asked) in request.refused:
        return call.answered(snapshot, prompt("replies/already_refused"), Outcome.ERROR)
    if {subject, proposal.part} & set(request.final) and tool.effect is not Effect.ANSWER:
        return call.answered(snapshot, prompt("replies/final", title=proposal.part or "le plan"), Outcome.ERROR)
    if tool.name in WHOLE_DRAFTS and context.writer.most_returns and (reason := _reason_to_hold(call)):
        return _hold(call, snapshot, proposal, reason)
    # Masked, because a proposal quotes the student's own file, and a payload is traced.
    title, text, diff = map(snapshot.notes.mask, (proposal.title, proposal.text, proposal.diff))
    if tool.effect is Effect.QUESTION:
        return {"pending": Pending(QuestionPause(title, text, tool.name), subject, digest(proposal.base))}
    payload = ApprovalPause(title, tool.name, text, diff, part=snapshot.notes.mask(proposal.part))
    is_draft = (tool.effect is Effect.REPORT and bool(proposal.text)) or proposal.is_a_talk
    outcome = _check_draft(call, proposal, payload, context, snapshot) if is_draft else payload
    if isinstance(outcome, ApprovalPause):
        return {"pending": Pending(outcome, subject, digest(proposal.base))}
    return outcome
