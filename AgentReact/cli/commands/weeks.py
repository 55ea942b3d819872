"""`rapport weeks`: how the notes were read."""

from AgentReact.cli.invocation import Invocation, print_json
from RAG.language.text import clip, number_ranges


def run(invocation: Invocation) -> int:
    journal, terminal = invocation.notes.unmasked, invocation.terminal
    if invocation.arguments.json and journal.skipped and not journal.entries:
        print_json(journal.to_json())
    invocation.warn_of_reading()
    if invocation.arguments.json:
        print_json(journal.to_json())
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
