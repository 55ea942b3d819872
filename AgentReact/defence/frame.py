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
from AgentReact.report.slides import TITLES, Deck

OPENING_SLIDES = 4  # among which the outline comes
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


def _outline_slide(snapshot: Snapshot) -> str:
    texts = TEXTS["slides"][snapshot.language]
    company = snapshot.notes.facts.get("entreprise") or texts["company"]
    titles = [company, *(mission.title for mission in _missions(snapshot.report)), texts["hindsight"]]
    return f"## {texts['outline']}\n\n" + "\n".join(f"{number}. {title}" for number, title in enumerate(titles, 1))


def _slides(snapshot: Snapshot) -> Iterator[str]:
    report, texts = snapshot.report, TEXTS["slides"][snapshot.language]
    to_fill = {name: gap(what, snapshot.language) for name, what in texts["to_fill"].items()}
    problem = snapshot.notes.mask(snapshot.notes.stage.rapport.problematique)
    company = snapshot.notes.facts.get("entreprise") or texts["company"]
    yield f"## {texts['problem']}\n\n{problem or to_fill['problem']}"
    yield _outline_slide(snapshot)
    yield f"## {company}\n\n{to_fill['company']}"
    for mission in _missions(report):
        yield f"## {mission.title}\n\n" + "\n".join(f"- {to_fill[name]}" for name in ("aim", "choice", "result"))
        figures = (figure for figure in report.figures(mission) if figure.kind not in ("place", "code"))
        yield from (_figure_slide(figure, mission, report) for figure in figures)
    for name in ("hindsight", "answer"):
        yield f"## {texts[name]}\n\n{to_fill[name]}"
    yield f"## {texts['thanks']}"


def with_outline_and_closing(deck: Deck, snapshot: Snapshot) -> Deck:
    """Add to a model's talk the outline and the closing slide, if it has left them out."""
    talk, spare = deck.talk, deck.slides[len(deck.talk) :]
    if not any(node.type == "ordered_list" for slide in talk[:OPENING_SLIDES] for node in slide.body):
        talk.insert(2, Deck(_outline_slide(snapshot)).slides[1])
    if talk[-1].figures or any(node.type != "paragraph" for node in talk[-1].body):
        talk.append(Deck(f"## {TEXTS['slides'][snapshot.language]['thanks']}").slides[1])
    return Deck(deck.holding(talk + spare))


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
