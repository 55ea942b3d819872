"""`rapport export`: the DOCX and the PDF."""

from typing import TYPE_CHECKING

from AgentReact.cli.asking.pictures import with_pictures_brought_in
from AgentReact.cli.commands.import_ import offer_import
from AgentReact.cli.findings import show_findings
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.shifts import follow_shifts
from AgentReact.cli.views import show_stray_files
from AgentReact.report.plan.length import total
from AgentReact.report.store import ReportStore

if TYPE_CHECKING:
    from AgentReact.publish.export import Copy


def export_and_tell(invocation: Invocation, copy: "Copy" = "rapport") -> None:
    from AgentReact.publish.export import export

    terminal = invocation.terminal
    with invocation.workspace.locked("export"):
        if terminal.interactive:
            offer_import(invocation)
        if invocation.is_attended:  # A model may have written the path.
            store = ReportStore(invocation.workspace)
            store.apply("", with_pictures_brought_in(store.text(), invocation))
        exported = export(invocation.workspace, invocation.checker(), copy)
    show_findings(terminal, [finding.to_json() for finding in exported.findings], [], lines=True)
    for warning in exported.warnings:
        terminal.say(warning, "yellow")
    show_stray_files(invocation.workspace, terminal)
    if exported.lengths and copy == "rapport":
        terminal.say(f"Longueur : {total(exported.lengths, invocation.notes().stage.rapport.pages)}.")
        terminal.say("\n".join(f"  {one.title} : {one}" for one in exported.lengths), "dim")
    for path in exported.written:
        terminal.say(f"Écrit : {path}", "green")


def run(invocation: Invocation) -> int:
    follow_shifts(invocation)
    arguments = invocation.arguments
    export_and_tell(invocation, "relecture" if arguments.review else "reponse" if arguments.reply else "rapport")
    return 0
