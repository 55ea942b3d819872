"""`rapport search`: search the notes."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.views import print_json
from AgentReact.session.reading import search_notes
from RAG.index.search import Hit
from RAG.language.text import number_ranges


def _where(hit: Hit) -> str:
    passage = hit.passage
    week = f"semaine {number_ranges(passage.weeks)}" if passage.weeks else ""
    page = f"page {passage.page}" if passage.page else ""
    return " · ".join(filter(None, [week, passage.source, page, "faible" if hit.weak else ""]))


def run(invocation: Invocation) -> int:
    arguments, terminal = invocation.arguments, invocation.terminal
    hits_by_query = search_notes(invocation.session, arguments.queries, arguments.limit, arguments.weeks)
    results = list(zip(arguments.queries, hits_by_query, strict=True))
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
