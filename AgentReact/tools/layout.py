"""Changing the layout, bringing the report to a number of pages, and asking for the files."""

from collections.abc import Sequence
from dataclasses import replace

from AgentReact.evidence.layout_changes import layout_change, of_export, parse_settings, save_settings
from AgentReact.prompts.templates import prompt
from AgentReact.report.fitting import Settings, with_settings
from AgentReact.report.layout import Layout
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, Result, tool
from RAG.workspace.errors import BadInput
from RAG.workspace.stage import EXPORT_SWITCHES


def _length_verdict(call: Call, settings: Settings) -> str:
    """Say how long the report is under these settings, and what the text would have to do for the rest."""
    stage = call.snapshot.notes.stage
    choices = with_settings(stage.export, of_export(settings))
    pages = replace(call.count_pages(choices), asked=settings.get("pages", stage.rapport.pages))
    if not pages.excess or call.snapshot.is_unfinished:
        return f"Le rapport fait {pages}."
    words = int(round(abs(pages.excess) * Layout().under(choices).words_per_page, -2))
    return prompt(f"replies/{'too_long' if pages.excess > 0 else 'too_short'}", pages=pages, words=words)


def _propose(call: Call, pages: int, settings: Sequence[str]) -> Proposal:
    wanted = parse_settings("\n".join([*settings, f"pages = {pages}" if pages else ""]))
    change = layout_change(call.workspace, call.snapshot, call.count_pages, wanted)
    if not change.settings:
        raise BadInput(f"La mise en page ne change pas. {_length_verdict(call, wanted)}")
    return Proposal(change.title, change.text)


@tool(Effect.LAYOUT, _propose, Need.A_PART, Need.A_CHOICE, switches=", ".join(EXPORT_SWITCHES))
def set_layout(call: Injected, pages: int = 0, settings: Sequence[str] = ()) -> str:
    approved = parse_settings(call.approved_text)
    verdict = _length_verdict(call, approved)
    save_settings(call.workspace, approved)
    return f"stage.toml est à jour. {verdict}"


@tool(Effect.MEMO, None, Need.A_PART, Need.A_CHOICE)
def export_files(call: Injected) -> Result:
    return Result("Le DOCX et le PDF sont écrits à la fin de cette demande.", exports=True)
