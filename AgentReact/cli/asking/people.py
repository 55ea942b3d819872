"""Two questions about people, each asked once: who the student is in a repository, and whom to hide from a host."""

from AgentReact.cli.invocation import Invocation
from AgentReact.models.whereabouts import Whereabouts, whereabouts
from RAG.language.text import parse_ranges, words
from RAG.workspace.stage import update_stage

MOST_AUTHORS = 20


def ask_who_commits(invocation: Invocation) -> None:
    terminal = invocation.terminal
    if authors := invocation.notes().journal.authors[:MOST_AUTHORS]:
        terminal.rule("Vos commits")
        terminal.say("\n".join(f"{number}. {author}" for number, author in enumerate(authors, 1)))
        answer = terminal.ask(
            "Lesquels de ces noms sont les vôtres (comme 1 ou 1,3 ; Entrée pour aucun) ? ", fresh=True
        )
        if answer is not None:
            own = [authors[number - 1] for number in parse_ranges(answer) if 0 < number <= len(authors)]
            update_stage(invocation.workspace.stage, "notes", "auteurs", own)


def _named_people(invocation: Invocation) -> list[str]:
    """A first name is left out when a whole name has it."""
    notes = invocation.notes()
    stated = [name for key, name in notes.facts.items() if key.startswith(("tuteur", "etudiant"))]
    names = list(dict.fromkeys(stated + [topic.name for topic in notes.topics.names if topic.kind == "person"]))
    return [name for name in names if not any(set(words(name)) < set(words(other)) for other in names)]


def offer_to_hide_people(invocation: Invocation) -> None:
    settings, terminal = invocation.settings, invocation.terminal
    if not settings.has_model or invocation.notes().stage.confidentialite.has("personnes"):
        return
    if whereabouts(settings) is not Whereabouts.ELSEWHERE:
        return
    if names := _named_people(invocation):
        terminal.rule("Les personnes de vos notes")
        terminal.say(f"{', '.join(names)}.\nCette liste peut en oublier : complétez « personnes » dans stage.toml.")
        is_wanted = terminal.confirms("Cacher ces noms au modèle en ligne ? Le rapport les retrouvera.")
        update_stage(invocation.workspace.stage, "confidentialite", "personnes", names if is_wanted else [])
