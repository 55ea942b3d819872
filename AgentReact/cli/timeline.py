"""The weeks on one screen, and the student's corrections to them."""

import re

from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import EXITS
from AgentReact.session.questions import ReviewTimeline, TimelineCorrection
from AgentReact.session.timeline import places_of_week
from RAG.language.text import clip, fold, number_ranges
from RAG.sources.roles import FileRole
from RAG.weeks.journal import Journal
from RAG.weeks.places import Place

ROLES = {
    FileRole.SUBJECT: "Sujet",
    FileRole.REFERENCE: "Référence, qui ne prouve pas votre travail",
    FileRole.SCHEDULE: "Planning, qui ne prouve pas votre travail",
    FileRole.GUIDELINES: "Consignes de l'école",
    FileRole.CODE: "Code, ni lu ni envoyé",
    FileRole.REPORT: "Version du rapport, qui n'est pas une source",
}
HOW = (
    "Entrée si tout est juste. Sinon : QUOI = VALEUR, comme « S4 = 5 » ou « 1 = 17/03 ».\n"
    "QUOI : une semaine, le numéro d'un doute, un fichier, ou les premiers mots d'une ligne de vos notes.\n"
    "VALEUR : sa semaine, sa date, « suite » (de l'entrée d'avant), « aucune », ou un rôle : journal, sujet, reference…"
)


def _points(journal: Journal) -> list[tuple[Place, str, str]]:
    """List the doubts and then the text that is in no week, each with its place and its style."""
    doubts = [(doubt.place, doubt.message, "yellow") for doubt in journal.doubts]
    unplaced = [(journal.place_of(entry), len(entry.text.split())) for entry in journal.unplaced]
    return doubts + [(place, f"Dans aucune semaine : {place} ({size} mots).", "") for place, size in unplaced]


def show_timeline(journal: Journal, terminal: Terminal, with_doubts: bool = True) -> None:
    doubted = journal.doubted_weeks
    for week in journal.weeks.values():
        dates = f"{week.start:%d/%m/%Y} – {week.end:%d/%m/%Y}" if week.start and week.end else "dates inconnues"
        sign = "?" if week.number in doubted else " "
        lead = f"Semaine {week.number:<3}{sign} {dates:<23} {len(week.text.split()):>5} mots  "
        terminal.say(
            lead + clip(week.first_words, max(25, terminal.width - len(lead) - 2)), "yellow" * (week.number in doubted)
        )
    if journal.missing:
        terminal.say(f"Semaines sans notes : {number_ranges(journal.missing)}", "yellow")
    for role, label in ROLES.items():
        if names := [name for name, file_role in journal.roles.items() if file_role is role]:
            terminal.say(f"{label} : {clip(', '.join(names), 400)}")
    points = _points(journal)[0 if with_doubts else len(journal.doubts) :]
    for number, (_, text, style) in enumerate(points, 1):
        terminal.say(f"{number}. {text}", style)


def _places_named(typed: str, journal: Journal) -> list[Place]:
    """Find what the student points at. Words must start one line, and one only."""
    wanted = fold(typed).strip(' «»"')
    if week := re.fullmatch(r"s(?:emaine)? ?(\d+)", wanted):
        return places_of_week(journal, int(week[1]))
    if wanted.isdecimal():
        return [place for place, _, _ in _points(journal)[int(wanted) - 1 : int(wanted)] if place.source]
    if files := [Place(name) for name in journal.roles if wanted in (fold(name), fold(name).rpartition("/")[2])]:
        return files
    lines = [place for places in journal.places.values() for place in places if fold(place.text).startswith(wanted)]
    return lines if len(lines) == 1 else []


def review(question: ReviewTimeline, terminal: Terminal) -> TimelineCorrection | None:
    terminal.rule("Vos semaines")
    show_timeline(question.journal, terminal)
    terminal.say(HOW, "dim")
    while (line := terminal.ask("Semaines › ", fresh=True)) is not None and line.strip().lower() not in EXITS:
        if fold(line.strip()) in ("", "o", "oui", "ok"):
            return None
        what, _, value = line.rpartition("=")
        if places := _places_named(what, question.journal):
            return TimelineCorrection(places, value.strip())
        terminal.say(
            "Je ne vois pas de quelle semaine, ou de quelle ligne unique, il s'agit. Exemple : S4 = 5", "yellow"
        )
    raise KeyboardInterrupt
