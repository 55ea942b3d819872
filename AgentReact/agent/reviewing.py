"""Before an approval: what a call would do, and whether it is worth the student's time. Nothing is changed here."""

import re
from dataclasses import replace

from AgentReact.agent.calls import NextCall, signature
from AgentReact.agent.context import Context
from AgentReact.check import Checked, Checker, Finding
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.models.messages import Outcome
from AgentReact.prompts import LANGUAGES, as_data, prompt
from AgentReact.report.citations import without_citations
from AgentReact.report.claims import claims
from AgentReact.report.kinds import Kind
from AgentReact.state import Pending, State, request_of
from AgentReact.tools.base import Effect, Proposal
from RAG.language.names import language_of
from RAG.language.text import clip, fold
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest

ASKS_FOR_A_LANGUAGE = re.compile(r"tradu|translat|anglais|english|francais|french")


def _checked(proposal: Proposal, now: Snapshot, context: Context) -> Checked:
    checker, draft = Checker(now.corpus, context.index.encoders), now.draft(f"## {proposal.part}\n{proposal.text}")
    checked = checker.check(draft, for_judge=bool(context.judge))
    # What the report already says was seen by the student, who may have written it.
    kept = " ".join(without_citations(proposal.base).replace("*", "").split())
    seen = [one for one in checked.findings if one.sentence in kept and one.cited in proposal.base]
    doubts, reworded = (
        [one for one in found if one.sentence not in kept] for found in (checked.doubts, checked.reworded)
    )
    checked = Checked([one for one in checked.findings if one not in seen], doubts, reworded)
    checked = context.judge.settle(checked) if context.judge else checked
    return Checked(checked.findings, seen + checked.doubts + checker.uncited(draft))


def _wrong_language(proposal: Proposal, now: Snapshot, wish: str) -> str:
    """Return what to tell the writer, if anything."""
    if now.report.kinds.of(proposal.part).kind in (Kind.SUMMARY, Kind.ABSTRACT) or ASKS_FOR_A_LANGUAGE.search(
        fold(wish)
    ):
        return ""
    written = language_of(" ".join(claim.text for claim in claims(now.draft(proposal.text))))
    is_expected = written in ("", now.language, language_of(proposal.base))
    return "" if is_expected else prompt("replies/wrong_language", language=LANGUAGES[now.language])


def _sent_back(findings: list[Finding]) -> str:
    lines = [f"- « {clip(one.sentence, 200)} » {one.message} Source : {one.source or 'aucune'}" for one in findings]
    return prompt("replies/returned", findings=as_data("\n".join(lines)))


def review_call(call: NextCall, context: Context) -> State:
    """Return what to put to the student, or else the call's answer."""
    now, request = context.snapshot(), request_of(call.state)
    try:
        tool = call.tool()
        proposal = tool.propose(call.call(context, now), call.asked["args"])
    except BadInput as error:
        return call.answered(now, f"Erreur : {error}", Outcome.ERROR)
    subject = proposal.part or tool.name
    if signature(call.asked) in request.refused:
        return call.answered(now, prompt("replies/already_refused"), Outcome.ERROR)
    if subject in request.final:
        return call.answered(now, prompt("replies/final", title=proposal.part or "le plan"), Outcome.ERROR)
    is_draft = tool.effect is Effect.REPORT and bool(proposal.text)
    may_return = is_draft and request.returned.count(subject) < context.writer.most_returns
    objection = _wrong_language(proposal, now, request.text) if may_return else ""
    checked = _checked(proposal, now, context) if is_draft and not objection else Checked()
    if may_return and (objection or checked.findings):
        answer = call.answered(now, objection or _sent_back(checked.findings), Outcome.RETURNED)
        return answer | {"request": replace(request, returned=[*request.returned, subject])}
    # A proposal quotes the student's own file, and a payload is traced.
    title, text, diff = map(now.notes.mask, (proposal.title, proposal.text, proposal.diff))
    findings, doubts = checked.to_json().values()
    payload = InterruptPayload("approval", title, tool.name, text, diff, findings, doubts)
    return {"pending": Pending(payload, subject, digest(proposal.base))}
