"""The two tools of preparation. Their arguments are the answer: `summaries_in` and `names_in` read them back."""

import re
from collections.abc import Sequence

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.evidence.summaries import HEADINGS, Names
from AgentReact.models.messages import calls_of, is_cut
from AgentReact.tools.base import Effect, Injected, tool
from RAG.workspace.errors import BadInput

Words = Sequence[str]
WEEK_HEADING = re.compile(r"(?im)^[#*\- ]{0,8}(?:semaine|week|s) ?(\d{1,3})\b(?: ?\([^()\n]*\))?[*: –.-]*")


@tool(Effect.MEMO)
def write_week_summary(
    call: Injected, summary: str, week: int = 0, tools: Words = (), techniques: Words = (), organisations: Words = ()
) -> str:
    raise BadInput("le résumé est vide.")  # Any other ends the preparation of its weeks before it gets here.


@tool(Effect.MEMO)
def write_tools_report(call: Injected, tools: Words, techniques: Words = (), organisations: Words = ()) -> str:
    return f"Noms enregistrés. Il reste à appeler {write_week_summary.name}."


def _week_of(call: ToolCall) -> int | None:
    return int(number[0]) if (number := re.search(r"\d{1,4}", str(call["args"].get("week")))) else None


def _in_plain_text(reply: AIMessage, weeks: list[int]) -> dict[int, str]:
    if len(weeks) == 1:
        return {} if is_cut(reply) else {weeks[0]: reply.text}
    pieces = WEEK_HEADING.split(reply.text)[1:]
    found = list(zip(map(int, pieces[::2]), pieces[1::2], strict=True))
    return dict(reversed(found[:-1] if is_cut(reply) else found))


def summaries_in(reply: AnyMessage, weeks: list[int]) -> dict[int, str]:
    """Plain text stands for the calls that were expected. Calls that name no week count only if there is one each."""
    calls = [call for call in calls_of(reply) if call["name"] == write_week_summary.name]
    if isinstance(reply, AIMessage) and not reply.tool_calls:
        found = _in_plain_text(reply, weeks)
    elif len(calls) == len(weeks) and (len(weeks) == 1 or not any(map(_week_of, calls))):
        found = {week: call["args"].get("summary", "") for week, call in zip(weeks, calls, strict=True)}
    else:
        found = {week: call["args"].get("summary", "") for call in calls if (week := _week_of(call)) is not None}
    return {
        week: text.strip() for week, text in found.items() if week in weeks and isinstance(text, str) and text.strip()
    }


def names_in(messages: list[AnyMessage], week: int) -> Names:
    arguments = [
        call["args"] for message in messages for call in calls_of(message) if _week_of(call) in (week, None, 0)
    ]
    return {
        kind: [str(name) for given in arguments if isinstance(given.get(kind), list) for name in given[kind]]
        for kind in HEADINGS
    }
