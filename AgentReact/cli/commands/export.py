"""`rapport export`: the DOCX and the PDF."""

from typing import TYPE_CHECKING

from AgentReact.cli.commands.status import show_leftovers
from AgentReact.cli.findings import show_findings
from AgentReact.cli.imports import show_import
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.views import show_outdated_slides, show_stray_files
from AgentReact.session.editing import follow_shifts
from AgentReact.session.exporting import ExportResult, TalkResult, export_report

if TYPE_CHECKING:
    from AgentReact.publish.export import Copy


def show_talk(talk: TalkResult, invocation: Invocation) -> None:
    terminal = invocation.terminal
    show_findings(terminal, [finding.to_json() for finding in talk.findings], [], with_lines=True)
    for warning in talk.warnings:
        terminal.say(warning, "yellow")
    show_stray_files(talk.stray_files, invocation.root, terminal)
    show_outdated_slides(talk.outdated_slides, terminal)
    spoken = f", {talk.spoken_minutes:.0f} minutes de parole" if talk.spoken_minutes else ""
    terminal.say(f"Soutenance : {talk.slides} diapositives{spoken}.")
    for path in talk.written:
        terminal.say(f"Prêt : {path}", "green")


def show_export(result: ExportResult, invocation: Invocation) -> None:
    terminal, pages = invocation.terminal, result.pages
    if result.imported:
        show_import(result.imported, terminal)
    if pages.body:
        terminal.say(f"Longueur : {pages}.")
        terminal.say("\n".join(f"  {title} : {pages.of(title)}" for title in pages.by_part), "dim")
    show_leftovers(result.left, terminal)
    for warning in result.warnings:
        terminal.say(warning, "yellow")
    show_stray_files(result.stray_files, invocation.root, terminal)
    for path in result.written:
        terminal.say(f"Écrit : {path}", "green")


def export_and_show(invocation: Invocation, copy: "Copy" = "rapport") -> None:
    show_export(export_report(invocation.session, copy), invocation)


def run(invocation: Invocation) -> int:
    follow_shifts(invocation.session)
    if invocation.arguments.review:
        export_and_show(invocation, "relecture")
    else:
        export_and_show(invocation, "reponse" if invocation.arguments.reply else "rapport")
    return 0
