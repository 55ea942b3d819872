"""`rapport weeks`: how the notes were read."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.views import print_json
from RAG.language.text import clip, number_ranges
from RAG.weeks.journal import read_journal
from RAG.workspace.stage import read_stage


def run(invocation: Invocation) -> int:
    workspace, terminal = invocation.workspace, invocation.terminal
    journal = read_journal(workspace, read_stage(workspace.stage))  # The student sees their own notes unmasked.
    if invocation.arguments.json and (journal.entries or journal.skipped):
        print_json(journal.to_json())
    invocation.warn_of_reading(journal)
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
    if journal.undated:
        terminal.say(f"Sans semaine, mais lus et cherchés : {', '.join(journal.undated)}")
    terminal.say('Une erreur ? Dans stage.toml, sous [notes.semaines], écrivez "fichier.md" = 3.', "dim")
    return 0
