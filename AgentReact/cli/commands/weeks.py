"""`rapport weeks`: how the notes were read."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.timeline import show_timeline
from AgentReact.cli.views import print_json
from AgentReact.session.reading import read_weeks, warn_of_reading

HOW_TO_CORRECT = "Une erreur ? Lancez « rapport », et tapez /semaines pour la corriger."


def run(invocation: Invocation) -> int:
    terminal, journal = invocation.terminal, read_weeks(invocation.session)
    if invocation.arguments.json and (journal.entries or journal.skipped or journal.roles or journal.pictures):
        print_json(journal.to_json())
    warn_of_reading(invocation.session, journal)
    if invocation.arguments.json:
        return 0
    show_timeline(journal, terminal, with_doubts=False)
    if journal.pictures:
        terminal.say(f"Images : {len(journal.pictures)}")
    if journal.scans:
        terminal.say(f"Scans et images dont « rapport index » lira le texte : {len(journal.scans)}", "yellow")
    terminal.say(HOW_TO_CORRECT, "dim")
    return 0
