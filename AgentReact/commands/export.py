"""`rapport export`: the DOCX and the PDF."""

from AgentReact.approvals import show_findings
from AgentReact.commands import Invocation
from AgentReact.report.desk import Desk
from AgentReact.terminal import Terminal


def export_and_tell(desk: Desk, terminal: Terminal, review: bool = False) -> None:
    from AgentReact.report.export import export

    with desk.workspace.locked("export"):
        exported = export(desk, review)
    show_findings(
        terminal, "Écarts avec vos notes", [finding.to_json() for finding in exported.findings], "red", lines=True
    )
    for warning in exported.warnings:
        terminal.say(warning, "yellow")
    for path in exported.written:
        terminal.say(f"Écrit : {path}", "green")


def run(invocation: Invocation) -> int:
    export_and_tell(invocation.desk, invocation.terminal, invocation.arguments.review)
    return 0
