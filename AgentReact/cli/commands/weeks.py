"""`rapport weeks`: how the notes were read."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import print_json
from AgentReact.session.reading import read_weeks, warn_of_reading
from RAG.language.text import clip, number_ranges
from RAG.sources.roles import FileRole
from RAG.weeks.journal import Journal

ROLES = {
    FileRole.JOURNAL: "Journal sans semaine",
    FileRole.SUBJECT: "Sujet",
    FileRole.REFERENCE: "Référence, qui ne prouve pas votre travail",
    FileRole.SCHEDULE: "Planning, qui ne prouve pas votre travail",
    FileRole.GUIDELINES: "Consignes de l'école",
    FileRole.CODE: "Code, ni lu ni envoyé",
    FileRole.REPORT: "Version du rapport, qui n'est pas une source",
}
HOW_TO_CORRECT = (
    'Une erreur ? Dans stage.toml, écrivez "fichier.md" = 3 sous [notes.semaines], '
    f'ou "fichier.md" = "journal" sous [notes.roles] (ou {", ".join(list(FileRole)[1:])}).'
)


def _show_roles(journal: Journal, terminal: Terminal) -> None:
    outside = set(journal.outside_weeks)
    for role, label in ROLES.items():
        names = [name for name, file_role in journal.roles.items() if file_role is role]
        if role is FileRole.JOURNAL:
            names = [name for name in names if name in outside]
        if names:
            terminal.say(f"{label} : {clip(', '.join(names), 400)}")
    if journal.pictures:
        terminal.say(f"Images : {len(journal.pictures)}")
    if journal.scans:
        terminal.say(f"Scans et images dont « rapport index » lira le texte : {len(journal.scans)}", "yellow")


def run(invocation: Invocation) -> int:
    terminal, journal = invocation.terminal, read_weeks(invocation.session)
    if invocation.arguments.json and (journal.entries or journal.skipped or journal.roles or journal.pictures):
        print_json(journal.to_json())
    warn_of_reading(invocation.session, journal)
    if invocation.arguments.json:
        return 0
    for week in journal.weeks.values():
        dates = f"{week.start:%d/%m/%Y} – {week.end:%d/%m/%Y}" if week.start and week.end else "dates inconnues"
        terminal.say(
            f"Semaine {week.number:<3} {dates:<23} {len(week.text.split()):>5} mots  "
            f"{clip(', '.join(week.sources), 70)}"
        )
    if journal.missing:
        terminal.say(f"Semaines sans notes : {number_ranges(journal.missing)}", "yellow")
    _show_roles(journal, terminal)
    terminal.say(HOW_TO_CORRECT, "dim")
    return 0
