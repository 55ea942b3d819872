"""`rapport export`: the DOCX and the PDF."""

from AgentReact.cli.approvals import show_findings
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.evidence.snapshot import Desk


def export_and_tell(desk: Desk, terminal: Terminal, review: bool = False) -> None:
    from AgentReact.publish.export import export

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
