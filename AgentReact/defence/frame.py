"""The frame of a talk and the usual questions, for when no capable model writes them. Nothing here is guessed."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from AgentReact.defence.questions import COUNT, JuryQuestion
from AgentReact.evidence.coverage import find_gaps
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.citations import gap, without_citations
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline, Part
from AgentReact.report.slides import TITLES

TEXTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _missions(report: Outline) -> list[Part]:
    return [part for part in report.top_parts if part.kind == Kind.MISSION]


def _figure_slide(figure: Figure, mission: Part, report: Outline) -> str:
    """Copy a figure or a table to a slide of its own, under its mission's title and with its caption."""
    if figure.kind == "picture":
        return f"## {mission.title}\n\n![{figure.name}](<{figure.source}>)"
    start, end = figure.node.map or (0, 0)
    lines = report.shown_lines[start:end]
    source = "\n".join(map(str.strip, lines) if figure.kind == "table" else lines)
    label = "Tableau" if figure.kind == "table" else "Figure"
    caption = f"{label} : {figure.caption}" if figure.caption else ""
    return "\n\n".join(filter(None, [f"## {mission.title}", caption, source]))


def _slides(snapshot: Snapshot) -> Iterator[str]:
    report, texts = snapshot.report, TEXTS["slides"][snapshot.language]
    to_fill = {name: gap(what, snapshot.language) for name, what in texts["to_fill"].items()}
    problem = snapshot.notes.mask(snapshot.notes.stage.rapport.problematique)
    company = snapshot.notes.facts.get("entreprise") or texts["company"]
    outline = [company, *(mission.title for mission in _missions(report)), texts["hindsight"]]
    yield f"## {texts['problem']}\n\n{problem or to_fill['problem']}"
    yield f"## {texts['outline']}\n\n" + "\n".join(f"- {title}" for title in outline)
    yield f"## {company}\n\n{to_fill['company']}"
    for mission in _missions(report):
        yield f"## {mission.title}\n\n" + "\n".join(f"- {to_fill[name]}" for name in ("aim", "choice", "result"))
        figures = (figure for figure in report.figures(mission) if figure.kind != "place")
        yield from (_figure_slide(figure, mission, report) for figure in figures)
    for name in ("hindsight", "answer"):
        yield f"## {texts[name]}\n\n{to_fill[name]}"


def talk_frame(snapshot: Snapshot, minutes: int) -> str:
    """Return a `soutenance.md` with the problem, the outline, each mission with its figures, and places to fill."""
    heading = TITLES[snapshot.language][0].format(minutes)
    return "\n\n".join([f"# {heading}", *_slides(snapshot)]) + "\n"


def usual_questions(snapshot: Snapshot) -> list[JuryQuestion]:
    """List what every jury asks, then a question on each mission and on each week that the report leaves out."""
    texts = TEXTS["questions"]
    weeks = [*find_gaps(snapshot.report, snapshot.corpus).weeks, *snapshot.notes.journal.missing]
    questions = [JuryQuestion(text, follow_up=follow_up) for text, follow_up in texts["usual"]]
    text, follow_up = texts["mission"]
    for mission in _missions(snapshot.report):
        questions.append(JuryQuestion(text.format(title=without_citations(mission.title)), follow_up=follow_up))
    text, follow_up = texts["week"]
    questions += [JuryQuestion(text.format(week=week), follow_up=follow_up) for week in weeks]
    return questions[:COUNT]
