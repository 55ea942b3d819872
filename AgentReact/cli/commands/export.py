"""`rapport export`: the DOCX and the PDF."""

from AgentReact.cli.findings import show_findings
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.shifts import follow_shifts


def export_and_tell(invocation: Invocation, review: bool = False) -> None:
    from AgentReact.publish.export import export

    terminal = invocation.terminal
    with invocation.workspace.locked("export"):
        exported = export(invocation.workspace, invocation.checker(), review)
    show_findings(terminal, [finding.to_json() for finding in exported.findings], [], lines=True)
    for warning in exported.warnings:
        terminal.say(warning, "yellow")
    for path in exported.written:
        terminal.say(f"Écrit : {path}", "green")


def run(invocation: Invocation) -> int:
    follow_shifts(invocation)
    export_and_tell(invocation, invocation.arguments.review)
    return 0
