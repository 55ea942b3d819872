"""What the model may do. There is no general write tool."""

from collections.abc import Callable

from AgentReact.tools import reading, todo, web, writing
from AgentReact.tools.base import Action, Tool


def toolbox(*functions: Callable[..., str | Action]) -> dict[str, Tool]:
    return {function.__name__: Tool(function) for function in functions}


TOOLS = toolbox(
    reading.list_files,
    reading.read_file,
    reading.search_in_files,
    reading.get_skill,
    reading.read_part,
    web.internet_search,
    writing.propose_plan,
    writing.append_part_to_report,
    writing.move_part,
    writing.remove_part,
    writing.keep_student_fact,
    todo.add_todo,
    todo.close_todo,
    todo.drop_todo,
)
