"""The two tools of preparation. Their arguments are the answer: `summary_in` and `names_in` read them back."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage

from AgentReact.evidence.summaries import HEADINGS, Names
from AgentReact.models.messages import calls_of, is_cut
from AgentReact.tools.base import Effect, Injected, tool
from RAG.workspace.errors import BadInput

Words = Sequence[str]


@tool(Effect.MEMO)
def write_week_summary(
    call: Injected, summary: str, tools: Words = (), techniques: Words = (), organisations: Words = ()
) -> str:
    raise BadInput("le résumé est vide.")  # Any other ends the week's preparation before it gets here.


@tool(Effect.MEMO)
def write_tools_report(call: Injected, tools: Words, techniques: Words = (), organisations: Words = ()) -> str:
    return f"Noms enregistrés. Il reste à appeler {write_week_summary.name}."


def summary_in(reply: AnyMessage) -> str:
    """Plain text stands for the call that was expected."""
    if isinstance(reply, AIMessage) and not reply.tool_calls:
        return "" if is_cut(reply) else reply.text
    given = (call["args"].get("summary") for call in calls_of(reply) if call["name"] == write_week_summary.name)
    return next((summary.strip() for summary in given if isinstance(summary, str)), "")


def names_in(messages: list[AnyMessage]) -> Names:
    arguments = [call["args"] for message in messages for call in calls_of(message)]
    return {
        kind: [str(name) for given in arguments if isinstance(given.get(kind), list) for name in given[kind]]
        for kind in HEADINGS
    }
