"""The tools of the conversation, and those of preparation. There is no general write tool."""

from AgentReact.tools import (
    comments,
    editing,
    layout,
    mending,
    parts,
    plan,
    reading,
    searching,
    slides,
    summaries,
    todo,
    web,
)
from AgentReact.tools.base import Tool, Toolbox


def _toolbox(*tools: Tool) -> Toolbox:
    return {tool.name: tool for tool in tools}


TOOLS = _toolbox(
    *(reading.list_files, reading.read_file, searching.search_in_files, reading.get_skill, reading.read_part),
    *(web.internet_search, plan.propose_plan, parts.append_part_to_report, parts.move_part, parts.remove_part),
    *(editing.edit_part, mending.mend_sentences, todo.keep_student_fact, todo.keep_preference),
    *(todo.add_todo, todo.close_todo, todo.drop_todo),
    *(comments.ask_student, comments.answer_comment, layout.set_layout, layout.export_files),
    *(slides.prepare_defence, slides.write_slides, slides.mend_slides, slides.move_slide, slides.write_questions),
)
PREPARATION_TOOLS = _toolbox(
    summaries.write_week_summary, summaries.write_tools_report, searching.search_in_files, web.internet_search
)
