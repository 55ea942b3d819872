"""The two tools of preparation. Their arguments are the answer: `summaries_in` and `names_in` read them back."""

import re
from collections.abc import Sequence

from langchain.messages import AIMessage, AnyMessage, ToolCall

from AgentReact.evidence.summaries import HEADINGS, Names
from AgentReact.models.messages import calls_of, is_cut
from AgentReact.tools.base import Effect, Injected, tool
from RAG.workspace.errors import BadInput

Words = Sequence[str]
# What opens a week's summary in plain text: `## Semaine 3 (12-16 mai) :`, `**S3**`.
WEEK_HEADING = re.compile(r"(?im)^[#*\- ]{0,8}(?:semaine|week|s) ?(\d{1,3})\b(?: ?\([^()\n]*\))?[*: –.-]*")


@tool(Effect.MEMO)
def write_week_summary(
    call: Injected, summary: str, week: int = 0, tools: Words = (), techniques: Words = (), organisations: Words = ()
) -> str:
    raise BadInput("le résumé est vide.")  # A call with a real summary is read by `summaries_in`, and never run.


@tool(Effect.MEMO)
def write_tools_report(call: Injected, tools: Words, techniques: Words = (), organisations: Words = ()) -> str:
    return f"Noms enregistrés. Il reste à appeler {write_week_summary.name}."


def _week_of(call: ToolCall) -> int | None:
    number = re.search(r"\d{1,4}", str(call["args"].get("week")))
    return int(number[0]) if number else None


def _in_plain_text(reply: AIMessage, weeks: list[int]) -> dict[int, str]:
    """Split a reply with no calls into a summary for each week. A summary that was cut short is dropped."""
    if len(weeks) == 1:
        return {} if is_cut(reply) else {weeks[0]: reply.text}
    pieces = WEEK_HEADING.split(reply.text)[1:]
    summaries = list(zip(map(int, pieces[::2]), pieces[1::2], strict=True))
    complete = summaries[:-1] if is_cut(reply) else summaries
    return dict(reversed(complete))  # Of two summaries of a week, the first wins.


def summaries_in(reply: AnyMessage, weeks: list[int]) -> dict[int, str]:
    """Read each week's summary from the reply's calls, or from its text if it has no calls.

    Calls that name no week count only if there is one for each week.
    """
    calls = [call for call in calls_of(reply) if call["name"] == write_week_summary.name]
    if isinstance(reply, AIMessage) and not reply.tool_calls:
        texts = _in_plain_text(reply, weeks)
    elif len(calls) == len(weeks) and (len(weeks) == 1 or not any(map(_week_of, calls))):
        texts = {week: call["args"].get("summary", "") for week, call in zip(weeks, calls, strict=True)}
    else:
        texts = {week: call["args"].get("summary", "") for call in calls if (week := _week_of(call)) is not None}
    return {
        week: text.strip() for week, text in texts.items() if week in weeks and isinstance(text, str) and text.strip()
    }


def names_in(messages: list[AnyMessage], week: int) -> Names:
    """Gather the tools, techniques and organisations that the calls name for this week, or for no week."""
    calls = [call for message in messages for call in calls_of(message) if _week_of(call) in (week, None, 0)]
    names: Names = {}
    for kind in HEADINGS:
        values = [call["args"].get(kind) for call in calls]
        names[kind] = [str(name) for value in values if isinstance(value, list) for name in value]
    return names
