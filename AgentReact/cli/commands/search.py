"""`rapport search`: search the notes."""

from AgentReact.cli.invocation import Invocation, print_json
from RAG.index.search import Hit


def _where(hit: Hit) -> str:
    passage = hit.passage
    week = f"semaine {passage.week}" if passage.weeks else ""
    return " · ".join(
        filter(None, [week, passage.source, f"page {passage.page}" if passage.page else "", "faible" * hit.weak])
    )


def run(invocation: Invocation) -> int:
    arguments, terminal = invocation.arguments, invocation.terminal
    invocation.notes.encoders.start_loading()
    invocation.warn_of_reading()
    with invocation.workspace.locked():
        results = [
            (query, invocation.notes.search(query, arguments.limit, arguments.weeks)) for query in arguments.queries
        ]
        invocation.notes.close()
    if arguments.json:
        print_json([{"query": query, "hits": [hit.to_json() for hit in hits]} for query, hits in results])
        return 0
    for query, hits in results:
        terminal.rule(query)
        if all(hit.weak for hit in hits):
            terminal.say("Vos notes ne semblent pas couvrir ce sujet.", "yellow")
        for hit in hits:
            terminal.say(f"\n{_where(hit)}", "dim" if hit.weak else "bold")
            terminal.say(hit.passage.text)
    return 0
