"""The examiner's one round: its remarks become calls, which the student approves or answers like any other."""

import uuid

from langchain.messages import AIMessage, ToolCall

from AgentReact.agent.context import Context
from AgentReact.check.examiner import Examiner, Remark
from AgentReact.evidence.grounding import is_grounded
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.evidence.sources.complements import ADDED, add_complement
from AgentReact.models.messages import EXAMINER
from AgentReact.report.titles import title_key
from AgentReact.tools.comments import LONGEST_LINE, ask_student
from AgentReact.tools.editing import edit_part
from RAG.language.text import clip


def _keep_question(remark: Remark, snapshot: Snapshot, context: Context) -> ToolCall:
    """Leave the question in `complements.md`, where it waits if it is skipped, and return the call that asks it."""
    parts = (part for part in snapshot.report.parts if title_key(part.title) == title_key(remark.part))
    topic = next((part.top.title for part in parts), ADDED)
    question = clip(remark.question, LONGEST_LINE)
    add_complement(context.workspace, "", topic, question)
    return ask_student.called_with(title=topic, question=question)


def examine(examiner: Examiner, context: Context) -> AIMessage | None:
    """Have the report read, and return the turn that carries out the remarks, or None if there is nothing to do."""
    snapshot = context.snapshot()
    remarks = examiner.remarks(snapshot, context.pages())
    edits = [
        edit_part.called_with(
            title=remark.part, old=remark.old, new=remark.new, why=f"un examinateur dirait « {remark.remark} »"
        )
        for remark in remarks
        if remark.old or remark.new
    ]
    questions = [
        _keep_question(remark, snapshot, context)
        for remark in remarks
        if remark.question and is_grounded(remark.question, snapshot, snapshot.report.text)
    ]
    if questions and not context.interactive:
        context.progress.notice(f"Questions de l'examinateur, laissées dans complements.md : {len(questions)}.", "dim")
    calls = edits + questions if context.interactive else edits
    return AIMessage("", tool_calls=calls, name=EXAMINER, id=uuid.uuid4().hex) if calls else None
