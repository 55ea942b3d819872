"""From `rapport.md` to the files that are handed in."""

from pathlib import Path
from typing import Literal

from AgentReact.check.verdicts import Finding
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.publish.back.versions import Versions
from AgentReact.publish.rendering import Rendering, remember_pages
from AgentReact.report.pages import Pages
from RAG.workspace.editable import write_editable
from RAG.workspace.paths import Workspace

Copy = Literal["rapport", "relecture", "reponse"]  # the one to hand in, the one with its sources, the tutor's


def export(
    workspace: Workspace, snapshot: Snapshot, copy: Copy = "rapport", remarks: list[Finding] | None = None
) -> tuple[list[Path], Pages, list[str]]:
    """Write one copy of the report. Return its files, its pages, and the warnings that concern this copy alone."""
    rendering = Rendering(workspace, snapshot, (remarks or []) if copy == "relecture" else None)
    pdf, version = rendering.files()
    docx = workspace.report.with_name(f"{copy}.docx")
    contents, warnings = {docx: version.docx, docx.with_suffix(".pdf"): pdf}, list[str]()
    if copy == "reponse":
        from AgentReact.publish.back.reply import reply

        data, warnings = reply(
            workspace, version, snapshot.notes, lambda text: Rendering(workspace, snapshot, text=text).files()[1]
        )
        contents = {docx: data}
    Versions(workspace).keep(version)
    write_editable(workspace, contents)
    pages = rendering.pages()
    if copy != "relecture":
        remember_pages(workspace, snapshot, pages)
    return list(contents), pages, warnings
