"""Telling what the student wrote from what the program drafted, since the two are not held to the same standard."""

from AgentReact.check.by_hand import as_written_by_hand
from AgentReact.check.verdicts import Checked
from AgentReact.report.claims import Claim
from AgentReact.report.store import STUDENT, ReportStore
from AgentReact.session.session import Session


def with_own_text_spared(session: Session, checked: Checked, is_the_report: bool = True) -> Checked:
    """Spare the sentences that cite nothing, unless they stand in a part of the report that the program drafted."""
    store = ReportStore(session.workspace)
    origins = store.origins() if is_the_report else {}
    drafted = [
        range(part.start + 1, part.end + 1)
        for part in store.read().top_parts
        if part.title in origins and origins[part.title].writer != STUDENT and not origins[part.title].is_an_edit
    ]

    def is_by_hand(claim: Claim) -> bool:
        return "[@" not in claim.paragraph and not claim.keys and not any(claim.line in lines for lines in drafted)

    return as_written_by_hand(checked, is_by_hand)
