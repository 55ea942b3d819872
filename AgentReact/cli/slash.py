"""The conversation's own commands. None needs a model."""

from collections.abc import Callable

from AgentReact.cli.commands.check import checked_draft, show_check
from AgentReact.cli.commands.export import export_and_tell
from AgentReact.cli.commands.status import show_plan, show_status
from AgentReact.cli.terminal import Terminal
from AgentReact.evidence.snapshot import Desk
from AgentReact.report.complements import ADDED, add_complement
from RAG.language.text import clip
from RAG.notes import Notes
from RAG.workspace.errors import RapportError
from RAG.workspace.stage import update_stage

HELP = """Écrivez ce que vous voulez : « rédige mon rapport », « raccourcis la partie 3 », une question sur vos notes.

/plan             les parties, écrites et à écrire
/lire PARTIE      le texte d'une partie
/check            vérifie le rapport contre vos notes
/status           avancement, couverture, dépense
/undo             annule le dernier changement du rapport
/export           écrit le DOCX et le PDF (/export relecture : avec les sources en notes)
/note TEXTE       garde un fait absent de vos notes, pour qu'il puisse être cité
/ecarter S9; X    ne plus signaler cette semaine ou ce sujet comme manquant
/masques          ce qui est caché au modèle (/autoriser TERME le laisse passer)
exit              quitte ; tout reprendra où vous en êtes"""


def show_masked(notes: Notes, terminal: Terminal, most: int | None = None) -> None:
    """A secret is shown by its first characters, which is enough for its owner to know it."""
    masked = list(notes.mask.masked.items())
    for value, mark in masked[:most]:
        terminal.say(
            f"Masqué : {value[:3] + '…' if 'clé' in mark or 'passe' in mark else clip(value, 60)} → {mark}", "dim"
        )
    if masked:
        more = f"{len(masked)} en tout, voir /masques. " if most and len(masked) > most else ""
        terminal.say(f"{more}Pour laisser passer un terme : /autoriser TERME.", "dim")


def _masks(desk: Desk, terminal: Terminal, _: str) -> None:
    if desk.notes.journal and not desk.notes.mask.masked:
        terminal.say("Rien n'est masqué. Les termes à cacher se listent dans stage.toml, sous [confidentialite].")
    show_masked(desk.notes, terminal)


def _undo(desk: Desk, terminal: Terminal, _: str) -> None:
    aside = desk.report.undo()
    terminal.say(
        "Le dernier changement est annulé."
        + (f" Vos retouches faites depuis sont gardées dans {aside.name}." if aside else "")
    )


def _check(desk: Desk, terminal: Terminal, _: str) -> None:
    text = desk.report.read().text
    show_check(desk, terminal, text, checked_draft(desk, text))


def _read(desk: Desk, terminal: Terminal, name: str) -> None:
    outline = desk.report.read()
    part = outline.require(name)
    terminal.rule(part.label)
    terminal.say(outline.body(part))


def _note(desk: Desk, terminal: Terminal, text: str) -> None:
    add_complement(desk.workspace, ADDED, text)
    terminal.say("Gardé dans complements.md.")


def _list_in_stage(table: str, key: str) -> Callable[[Desk, Terminal, str], None]:
    def add(desk: Desk, terminal: Terminal, text: str) -> None:
        items = [*desk.notes.stage.get(table, key), *filter(None, map(str.strip, text.split(";")))]
        update_stage(desk.workspace.stage, table, key, list(dict.fromkeys(items)))
        terminal.say(f"Noté dans stage.toml ({key}).")

    return add


COMMANDS: dict[str, Callable[[Desk, Terminal, str], None]] = {
    "/help": lambda desk, terminal, _: terminal.say(HELP),
    "/aide": lambda desk, terminal, _: terminal.say(HELP),
    "/plan": lambda desk, terminal, _: show_plan(desk, terminal),
    "/status": lambda desk, terminal, _: show_status(desk, terminal),
    "/export": lambda desk, terminal, how: export_and_tell(desk, terminal, review=bool(how)),
    "/check": _check,
    "/undo": _undo,
    "/masques": _masks,
    "/lire": _read,
    "/note": _note,
    "/ecarter": _list_in_stage("rapport", "ecartes"),
    "/autoriser": _list_in_stage("confidentialite", "autorises"),
}
NEED_TEXT = ("/lire", "/note", "/ecarter", "/autoriser")


def run_slash_command(line: str, desk: Desk, terminal: Terminal) -> None:
    name, *text = line.split(maxsplit=1)
    name = name.lower().replace("é", "e")
    if name not in COMMANDS or (name in NEED_TEXT and not text):
        raise RapportError(f"{name} {'attend un texte' if name in COMMANDS else 'est inconnue'} : voir /help.")
    COMMANDS[name](desk, terminal, "".join(text))
