"""The frame of a talk and the usual questions, for when no capable model writes them. Nothing here is guessed."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from AgentReact.defence.questions import COUNT, JuryQuestion
from AgentReact.evidence.coverage import unused_weeks
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.citations import gap, keys_in, without_citations
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline, Part
from AgentReact.report.slides import TITLES, Deck, Slide

OPENING_SLIDES = 4  # among which the outline comes
SHORT_TALK = 6  # slides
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


def _themes(snapshot: Snapshot, missions: list[Part]) -> list[str]:
    texts = TEXTS["slides"][snapshot.language]
    company = snapshot.notes.facts.get("entreprise") or texts["company"]
    return [company, *(mission.title for mission in missions), texts["hindsight"]]


def _outline_slide(titles: list[str], language: str) -> str:
    items = "\n".join(f"{number}. {title}" for number, title in enumerate(titles, 1))
    return f"## {TEXTS['slides'][language]['outline']}\n\n{items}"


def _slides(snapshot: Snapshot) -> Iterator[str]:
    report, texts = snapshot.report, TEXTS["slides"][snapshot.language]
    to_fill = {name: gap(what, snapshot.language) for name, what in texts["to_fill"].items()}
    problem = snapshot.notes.mask(snapshot.notes.stage.rapport.problematique)
    company = snapshot.notes.facts.get("entreprise") or texts["company"]
    yield f"## {texts['problem']}\n\n{problem or to_fill['problem']}"
    yield _outline_slide(_themes(snapshot, _missions(report)), snapshot.language)
    yield f"## {company}\n\n{to_fill['company']}"
    for mission in _missions(report):
        yield f"## {mission.title}\n\n" + "\n".join(f"- {to_fill[name]}" for name in ("aim", "choice", "result"))
        figures = (figure for figure in report.figures(mission) if figure.kind not in ("place", "code"))
        yield from (_figure_slide(figure, mission, report) for figure in figures)
    for name in ("hindsight", "answer"):
        yield f"## {texts[name]}\n\n{to_fill[name]}"
    yield f"## {texts['thanks']}"


def _outline_of(slides: list[Slide], snapshot: Snapshot) -> Slide:
    """Announce a short talk by its slides, and a long one by the missions whose sources it cites."""
    cited = {key for slide in slides for key in slide.keys}
    missions = [part for part in _missions(snapshot.report) if cited & set(keys_in(snapshot.report.body(part)))]
    titles = [slide.title for slide in slides] if len(slides) <= SHORT_TALK else _themes(snapshot, missions)
    return Deck(_outline_slide(titles, snapshot.language)).slides[1]


def with_outline_and_closing(deck: Deck, snapshot: Snapshot) -> Deck:
    """Add to a model's talk the closing slide and the outline, if it has left them out."""
    talk, spare = deck.talk, deck.slides[len(deck.talk) :]
    if talk[-1].figures or any(node.type != "paragraph" for node in talk[-1].body):
        talk.append(Deck(f"## {TEXTS['slides'][snapshot.language]['thanks']}").slides[1])
    has_one = any(node.type == "ordered_list" for slide in talk[:OPENING_SLIDES] for node in slide.body)
    if not has_one and len(talk) > OPENING_SLIDES:
        place = 2 if "?" in talk[1].text else 1  # The problem comes before it.
        talk.insert(place, _outline_of(talk[place:-1], snapshot))
    return Deck(deck.holding(talk + spare))


def talk_frame(snapshot: Snapshot, minutes: int) -> str:
    """Return a `soutenance.md` with the problem, the outline, each mission with its figures, and places to fill."""
    heading = TITLES[snapshot.language][0].format(minutes)
    return "\n\n".join([f"# {heading}", *_slides(snapshot)]) + "\n"


def usual_questions(snapshot: Snapshot) -> list[JuryQuestion]:
    """List what every jury asks, then a question on each mission and on each week that the report leaves out."""
    texts = TEXTS["questions"]
    weeks = [*unused_weeks(snapshot.report, snapshot.corpus), *snapshot.notes.journal.missing]
    questions = [JuryQuestion(text, follow_up=follow_up) for text, follow_up in texts["usual"]]
    text, follow_up = texts["mission"]
    for mission in _missions(snapshot.report):
        questions.append(JuryQuestion(text.format(title=without_citations(mission.title)), follow_up=follow_up))
    text, follow_up = texts["week"]
    questions += [JuryQuestion(text.format(week=week), follow_up=follow_up) for week in weeks]
    return questions[:COUNT]
