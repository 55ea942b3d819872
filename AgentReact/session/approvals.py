"""Getting the student's decision on what the writer proposes, or making it by the session's options."""

from collections.abc import Callable
from dataclasses import replace

from AgentReact.evidence.layout_changes import parse_settings
from AgentReact.InterruptPayload import ApprovalPause, FindingJson, is_about_truth
from AgentReact.prompts.templates import prompt
from AgentReact.report.gates import message_for_a_model
from AgentReact.report.plan.sections import parse_plan
from AgentReact.report.slides import Deck
from AgentReact.report.spellings import with_usual_citations
from AgentReact.session.checking import check_what_was_typed, confirm
from AgentReact.session.events import Decided, PassedUnread
from AgentReact.session.interviewing import with_its_answer_masked
from AgentReact.session.pictures import with_pictures_brought_in
from AgentReact.session.questions import Approval, Decision
from AgentReact.session.session import Session
from AgentReact.session.slide_batches import SlideBatches
from AgentReact.tools.base import Effect
from AgentReact.tools.slides import mend_slides, write_slides
from AgentReact.tools.toolboxes import TOOLS
from RAG.workspace.errors import BadInput

# What reads a modified text, where it is more than prose.
PARSERS: dict[Effect, Callable[[str], object]] = {Effect.PLAN: parse_plan, Effect.LAYOUT: parse_settings}


def _approval_of(payload: ApprovalPause) -> Approval:
    effect = TOOLS[payload.tool].effect
    return Approval(
        payload,
        is_a_search=effect is Effect.WEB,
        is_a_draft=effect is Effect.REPORT and bool(payload.text),
        is_long=effect in (Effect.PLAN, Effect.REPORT, Effect.DEFENCE),
        is_a_plan=effect is Effect.PLAN,
        is_a_talk=payload.tool in (write_slides.name, mend_slides.name),
    )


class Approvals:
    """The approvals of one request."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._takes_the_rest = False  # of the drafts, but for those that have a finding or a doubt
        self._batches = SlideBatches(self._decide_one)
        self.let_through: list[FindingJson] = []  # the findings of what was accepted unread

    def _goes_through_unread(self, approval: Approval) -> bool:
        options = self._session.options
        if approval.is_a_search:
            return options.allows_web
        payload = approval.payload
        is_a_clean_draft = approval.is_a_draft and not (payload.findings or any(map(is_about_truth, payload.doubts)))
        return options.approves_all or (self._takes_the_rest and is_a_clean_draft)

    def decide(self, payload: ApprovalPause) -> ApprovalPause:
        """Return the payload with its decision, and with what the student typed masked."""
        is_a_whole_talk = payload.tool in (write_slides.name, mend_slides.name) and not payload.diff
        if is_a_whole_talk and self._session.is_attended and Deck(payload.text).spoken_minutes:
            return self._batches.decide(payload)
        return self._decide_one(payload)

    def _decide_one(self, payload: ApprovalPause) -> ApprovalPause:
        session, approval = self._session, _approval_of(payload)
        if self._goes_through_unread(approval):
            session.front_end.show(Decided(approval))
            if self._takes_the_rest and payload.diff:
                session.front_end.show(PassedUnread(payload))
            self.let_through += payload.findings
            return payload.answered(decision="accepted", unread=True)
        if session.options.approves_all:
            session.say(f"✗ Recherche web refusée sans --allow-web : {payload.text}", "warning")
            return payload.answered(prompt("replies/web_refused"), "refused", unread=True)
        while not payload.decision:
            payload = self._carry_out(session.front_end.ask(approval), payload)
            approval = replace(approval, payload=payload, was_shown=True)
        mask = session.notes().mask
        if payload.decision == "refused":
            return with_its_answer_masked(session, payload, message_for_a_model(payload.answer.strip(), mask))
        if payload.decision == "modified" and approval.is_a_draft:
            check_what_was_typed(session, payload)
        return with_its_answer_masked(session, payload, mask(payload.answer.strip()))

    def _carry_out(self, decision: Decision, payload: ApprovalPause) -> ApprovalPause:
        """Apply the student's answer. The payload is left with no decision if they must be asked again."""
        if decision.kind == "confirm":
            return self._confirmed(payload, decision.text)
        if decision.kind == "modify":
            return self._modified(payload, decision.text.strip())
        if decision.kind == "refuse":
            return payload.answered(decision.text, "refused")
        self._takes_the_rest |= decision.kind == "accept_the_rest"
        return payload.answered(decision="accepted")

    def _confirmed(self, payload: ApprovalPause, numbers: str) -> ApprovalPause:
        try:
            settled = confirm(self._session, numbers, payload.sentences, payload.findings)
        except BadInput as error:
            self._session.notice(str(error))
            return payload
        sentences = [sentence.copy() for sentence in payload.sentences]
        for sentence in sentences:
            if sentence["number"] in settled:
                sentence["standing"] = "supported"
        return replace(payload, sentences=sentences)

    def _modified(self, payload: ApprovalPause, text: str) -> ApprovalPause:
        if not text or text == payload.text.strip():
            self._session.notice("Rien n'a été modifié.")
            return payload
        try:
            PARSERS.get(TOOLS[payload.tool].effect, str)(text)
        except BadInput as error:
            self._session.notice(f"{error} Voici votre version, à recopier :\n{text}")
            return payload
        return payload.answered(with_pictures_brought_in(with_usual_citations(text), self._session), "modified")
