"""`rapport import`: a DOCX that was edited or commented, or an annotated PDF, back into the report."""

from AgentReact.cli.imports import show_import
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.views import print_json
from AgentReact.session.importing import import_file


def run(invocation: Invocation) -> int:
    arguments, terminal = invocation.arguments, invocation.terminal
    if arguments.json:
        terminal.leave_stdout_to_json()
    result = import_file(invocation.session, arguments.file)
    show_import(result, terminal)
    if arguments.json:
        comments = [comment.to_json(result.report) for comment in result.comments]
        print_json({"changes": result.changes, "comments": comments})
    return 0
