"""`rapport defence`: the slides and the jury's questions."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.serving import serve
from AgentReact.cli.talk import request_for
from AgentReact.writers.speaker import NO_REPORT
from RAG.index.indexing import Index
from RAG.workspace.errors import RapportError


def prepare_the_defence(invocation: Invocation, index: Index, minutes: int = 0) -> int:
    return serve(invocation, index, request_for(minutes), then_leave=True, prepares=False)


def run(invocation: Invocation) -> int:
    if not invocation.snapshot().report.parts:
        raise RapportError(NO_REPORT)
    invocation.warn_of_reading()
    invocation.tell_where_notes_go()
    with invocation.locked_index() as index:
        return prepare_the_defence(invocation, index, invocation.arguments.minutes)
