"""Answering the check sentence by sentence, without sending the whole part again."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.titles import title_key
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from AgentReact.tools.parts import propose_part, write_part
from RAG.workspace.errors import BadInput


class Fix(BaseModel):
    """The writer's answer to a finding: a new text for the sentence, a quotation, or neither to remove it."""

    number: int
    text: str = ""
    quote: str = ""  # the source's words, if the sentence is right as it stands


def returned_under(title: str, sent_back: dict[str, ReturnedDraft]) -> ReturnedDraft:
    """Find the draft that the check sent back under this title, or raise `BadInput`."""
    for subject, draft in sent_back.items():
        if title_key(title) in map(title_key, (subject, draft.title)):
            return draft
    raise BadInput(f"aucun brouillon de « {title} » n'attend de correction : appelle append_part_to_report.")


def fixed(draft: ReturnedDraft, fixes: Sequence[Fix]) -> str:
    """Return the draft's text with the fixes applied. A sentence that only has a quotation stays."""
    return draft.with_sentences({fix.number: fix.text for fix in fixes if fix.text or not fix.quote})


def defences(draft: ReturnedDraft, fixes: Sequence[Fix]) -> dict[str, str]:
    """Map each sentence that the writer stands by to the quotation that it gives for it."""
    return {draft.sentences.get(str(fix.number), ""): fix.quote for fix in fixes if fix.quote and not fix.text}


def _propose(call: Call, title: str, fixes: Sequence[Fix]) -> Proposal:
    draft = returned_under(title, call.sent_back)
    return replace(propose_part(call, draft.title, fixed(draft, fixes), draft.parent), defences=defences(draft, fixes))


@tool(Effect.REPORT, _propose, Need.A_RETURN)
def mend_sentences(call: Injected, title: str, fixes: Sequence[Fix]) -> str:
    draft = returned_under(title, call.sent_back)
    return write_part(call, draft.title, fixed(draft, fixes), draft.parent)
