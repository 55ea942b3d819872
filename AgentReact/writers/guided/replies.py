"""Reading a plan and parts in a model's prose, even once a mouse has stripped it of its Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby

from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind, Kinds
from AgentReact.report.outline import Outline
from AgentReact.report.plan.sections import Plan, parse_plan, problem_in
from AgentReact.report.titles import title_key
from AgentReact.writers.extractive.planning import framed
from AgentReact.writers.orders import ProposedPlan
from RAG.workspace.errors import BadInput

PAGES = re.compile(r"(?im)^\W*pages\W+(\d{1,3})\W*$")
QUESTIONS = re.compile(r"(?m)^[#* ]*QUESTIONS[* :]*$")  # the line between a plan and the questions that come with it
LONGEST_TITLE = 200  # characters
LONGEST_SUBTITLE = 10  # words
# A diagram as a page shows it: its language and the page's buttons, then its first line and its indented ones.
SHOWN_DIAGRAM = re.compile(
    r"(?m)^(?:(?i:mermaid)\n(?:\w[\w ]{0,20}\n){0,3}?)?"
    r"((?:flowchart|graph) [A-Z]{2}|sequenceDiagram|erDiagram|xychart-beta)((?:\n[ \t]+\S.*)+)"
)


def _as_a_table(rows: list[str]) -> str:
    cells = [row.split("\t") for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [cells[0], ["---"] * len(cells[0]), *cells[1:]])


def _as_a_block(line: str, following: str) -> str:
    """Make a subheading of a short line with no punctuation that stands before a paragraph."""
    is_short = len(line.split()) <= LONGEST_SUBTITLE and len(following.split()) > LONGEST_SUBTITLE
    is_a_title = is_short and line[0].isalnum() and line[-1] not in ".:;!?]" and " : " not in line
    return f"### {line}" if is_a_title else line


def _blocks_of_plain_text(text: str) -> list[str]:
    lines = [line.strip(" ") for line in text.split("\n") if line.strip()]
    blocks: list[str] = []
    for is_a_row, group in groupby(lines, lambda line: "\t" in line):
        run = list(group)
        blocks += [_as_a_table(run)] if is_a_row else map(_as_a_block, run, [*run[1:], ""])
    return blocks


def _with_its_markdown_back(text: str) -> str:
    """Rebuild the paragraphs, subheadings, tables and diagrams of a text that was selected on a page."""
    blocks, position = [], 0
    for diagram in SHOWN_DIAGRAM.finditer(text):
        blocks += [
            *_blocks_of_plain_text(text[position : diagram.start()]),
            f"```mermaid\n{diagram[1]}{diagram[2]}\n```",
        ]
        position = diagram.end()
    return "\n\n".join([*blocks, *_blocks_of_plain_text(text[position:])])


def _with_headings(text: str, titles: dict[str, str]) -> str:
    """Make a `##` heading of each line that is one of the `titles`, be it in bold, numbered or a level off."""
    lines = text.split("\n")
    unseen, is_in_code = dict(titles), False
    has_top_headings = any(line.startswith(("# ", "## ")) for line in lines)
    for index, line in enumerate(lines):
        is_in_code ^= line.startswith("```")
        if is_in_code:
            continue
        is_in_a_part = len(unseen) < len(titles)
        is_subheading = is_in_a_part and has_top_headings and line.startswith("###")
        if not is_subheading and len(line) < LONGEST_TITLE and (key := title_key(line.rstrip(" :*"))) in unseen:
            lines[index] = f"## {unseen.pop(key)}"
        elif line.startswith(("# ", "## ")):
            lines[index] = f"### {line.lstrip('# ')}" if is_in_a_part else ""
    return "\n".join(lines)


def parts_in_reply(reply: str, asked: Iterable[str], is_whole: bool = True) -> dict[str, str]:
    """Return the text of each part that was asked for, by title. The last part of a cut reply is left out."""
    titles = {title_key(title): title for title in asked}
    if not any(line.startswith(("#", "**", "```", "|")) for line in reply.split("\n")):
        reply = _with_its_markdown_back(reply)
    outline = Outline(_with_headings(reply, titles))
    parts = outline.top_parts if is_whole else outline.top_parts[:-1]
    bodies = {titles[key]: outline.body(part) for part in parts if (key := title_key(part.title)) in titles}
    return {title: bodies[title] for title in titles.values() if bodies.get(title, "").strip()}


def plan_and_questions(reply: str) -> tuple[str, str]:
    plan, *questions = QUESTIONS.split(reply, maxsplit=1)
    return plan, "".join(questions)


def _completed(sections: Plan, snapshot: Snapshot) -> Plan:
    """Return the model's plan if it is whole. If it gave little but missions, put the usual sections around them."""
    kinds = {section.kind for section in sections}
    if {Kind.INTRODUCTION, Kind.CONCLUSION} <= kinds:
        return sections
    with_weeks = [section for section in sections if section.weeks or not snapshot.corpus.weeks]
    if not with_weeks:
        return []
    plan = framed([section for section in with_weeks if section.kind == Kind.MISSION] or with_weeks, snapshot)
    asked: dict[Kind, int] = {section.kind: section.words for section in sections if section.kind != Kind.MISSION}
    return [section.model_copy(update={"words": asked.get(section.kind, section.words)}) for section in plan]


def plan_in_reply(reply: str, snapshot: Snapshot) -> ProposedPlan | None:
    """Read the model's plan, with the lengths that it was asked for."""
    text, _ = plan_and_questions(reply)
    specs = snapshot.specs.values()
    usual = {title_key(spec.titles[snapshot.language]) for spec in specs if spec.titles}
    lines = [line.strip("| ") for line in text.split("\n") if "|" in line or title_key(line) in usual]
    try:
        plan = _completed(parse_plan("\n".join(lines), Kinds(snapshot.specs)), snapshot)
    except BadInput:
        return None
    pages = PAGES.search(text)
    return ProposedPlan(plan, problem_in(text), int(pages[1]) if pages else 0) if plan else None
