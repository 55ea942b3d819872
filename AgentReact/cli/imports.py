"""The questions of an import, and its result."""

from typing import TYPE_CHECKING

from AgentReact.cli.drafts import show_revision
from AgentReact.cli.terminal import Terminal
from AgentReact.session.questions import ApproveImport, ForeignUse, PickTrackedChanges, ResolveConflict, UseForeignFile
from RAG.language.text import clip
from RAG.workspace.errors import InputEnded

if TYPE_CHECKING:
    from AgentReact.publish.back.reading.tracked import Tracked
    from AgentReact.session.importing import ImportResult

LONGEST_SHOWN = 1_500  # characters of one change
SPELLED_OUT = {"oui": "o", "non": "n", "tout": "t"}
FOREIGN_USES: dict[str, ForeignUse] = {"o": "replace", "a": "add", "n": "refuse"}


def _ask_choice(terminal: Terminal, choices: dict[str, str]) -> str:
    """Ask until the student types one of the keys, and return it."""
    while True:
        terminal.say("\n" + " · ".join(f"{key} {label}" for key, label in choices.items()), "bold")
        if (line := terminal.ask("? ", fresh=True)) is None:
            raise InputEnded
        word, _, rest = line.strip().lower().partition(" ")
        key = SPELLED_OUT.get(word, word)
        if key in choices and (key == "n" or not rest):
            return key


def _show_tracked_change(number: int, change: "Tracked", terminal: Terminal) -> None:
    note = ""
    if change.is_a_move:
        note = "déplacé : "
    elif not (change.removed.strip() or change.added.strip()):
        note = "mise en forme ou espace : "
    pieces = [(f"{number}. {note}", "bold"), (change.before, "dim")]
    if removed := clip(change.removed, LONGEST_SHOWN):
        pieces.append((f"[-{removed}-]", "red"))
    if added := clip(change.added, LONGEST_SHOWN):
        pieces.append((f"{{+{added}+}}", "bold green"))
    terminal.say_in_pieces([*pieces, (change.after, "dim")])


def show_tracked_changes(question: PickTrackedChanges, terminal: Terminal) -> None:
    terminal.rule(f"Modifications suivies de {question.author} : {len(question.changes)}")
    for number, change in enumerate(question.changes, 1):
        _show_tracked_change(number, change, terminal)


def pick_tracked_changes(question: PickTrackedChanges, terminal: Terminal) -> "list[Tracked]":
    show_tracked_changes(question, terminal)
    choice = _ask_choice(terminal, {"o": "tout accepter", "n": "tout refuser", "u": "décider une par une"})
    if choice != "u":
        return question.changes if choice == "o" else []
    accepted: list[Tracked] = []
    for index, change in enumerate(question.changes):
        terminal.say()
        _show_tracked_change(index + 1, change, terminal)
        choice = _ask_choice(terminal, {"o": "accepter", "n": "refuser", "t": "accepter aussi les suivantes"})
        if choice == "t":
            return accepted + question.changes[index:]
        if choice == "o":
            accepted.append(change)
    return accepted


def show_conflict(question: ResolveConflict, terminal: Terminal) -> None:
    conflict = question.conflict
    terminal.rule(f"Conflit dans « {conflict.part} »" if conflict.part else "Conflit")
    for label, text in (("1. Dans rapport.md", conflict.ours), ("2. Dans le fichier importé", conflict.theirs)):
        terminal.say(f"\n{label}", "bold yellow")
        terminal.say(text or "(supprimé)")


def resolve_conflict(question: ResolveConflict, terminal: Terminal) -> str:
    conflict = question.conflict
    while True:
        show_conflict(question, terminal)
        choice = _ask_choice(terminal, {"1": "garder rapport.md", "2": "prendre le fichier importé", "m": "modifier"})
        if choice != "m":
            return conflict.ours if choice == "1" else conflict.theirs
        if edited := (terminal.edit(conflict.theirs or conflict.ours, long=True) or "").strip():
            return edited


def show_changes(question: ApproveImport, terminal: Terminal) -> None:
    terminal.rule(f"Ce que {question.name} change dans rapport.md")
    show_revision(terminal, question.diff, "")


def approve_import(question: ApproveImport, terminal: Terminal) -> bool:
    show_changes(question, terminal)
    return _ask_choice(terminal, {"o": "accepter", "n": "refuser"}) == "o"


def show_foreign_file(question: UseForeignFile, terminal: Terminal) -> None:
    terminal.rule(f"{question.name} ne vient pas d'un export : en faire le rapport")
    terminal.say("\n".join([*question.outline, f"{question.words} mots."]))


def use_foreign_file(question: UseForeignFile, terminal: Terminal) -> ForeignUse:
    show_foreign_file(question, terminal)
    choices = {"o": "remplacer tout le rapport actuel", "a": "y ajouter ces parties", "n": "refuser"}
    return FOREIGN_USES[_ask_choice(terminal, choices)]


def show_import(result: "ImportResult", terminal: Terminal) -> None:
    if result.outcome != "imported":
        is_refused = result.outcome == "refused"
        terminal.say("Rien n'est importé." if is_refused else f"{result.name} a déjà été importé : rien ne change.")
        return
    comments = result.new_comments
    for comment in comments:
        terminal.say(f"[ ] {comment.task(result.report)}")
    if result.conflicts_left:
        terminal.notice(
            f"Conflits où rapport.md est gardé : {result.conflicts_left}. Relancez sans --yes pour choisir."
        )
    if result.changes or comments:
        terminal.say(
            f"Importé. Changements : {result.changes} ; commentaires : {len(comments)}. /undo l'annule.", "green"
        )
    else:
        terminal.say("Rien ne change dans le rapport.")
    if comments:
        terminal.say("Dans la conversation, « traite les commentaires » les prend un à un.", "dim")
