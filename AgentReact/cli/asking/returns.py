"""What the student decides in an import: each tracked change, each conflict, and the result."""

from itertools import groupby
from typing import Literal

from AgentReact.cli.terminal import Terminal
from AgentReact.publish.back.reading.tracked import Tracked
from AgentReact.report.merging.three_way import Conflict
from RAG.language.text import clip
from RAG.workspace.errors import InputEnded

LONGEST_SHOWN = 1_500  # characters of one change
ANSWERS = {"oui": "o", "non": "n", "tout": "t"}


class Decider:
    def __init__(self, terminal: Terminal, yes: bool) -> None:
        self._terminal, self._yes = terminal, yes
        self.conflicts_left = 0

    def _choice(self, choices: dict[str, str]) -> str:
        while True:
            self._terminal.say("\n" + " · ".join(f"{key} {what}" for key, what in choices.items()), "bold")
            if (line := self._terminal.ask("? ", fresh=True)) is None:
                raise InputEnded
            word, _, rest = line.strip().lower().partition(" ")
            if (key := ANSWERS.get(word, word)) in choices and (key == "n" or not rest):
                return key

    def approves(self) -> bool:
        return self._yes or self._choice({"o": "accepter", "n": "refuser"}) == "o"

    def use_of_a_foreign_file(self) -> Literal["replace", "add", "refuse"]:
        """A flag never replaces the report by a file that did not come from it."""
        choices = {"o": "remplacer tout le rapport actuel", "a": "y ajouter ces parties", "n": "refuser"}
        choice = "a" if self._yes else self._choice(choices)
        return "replace" if choice == "o" else "add" if choice == "a" else "refuse"

    def _show(self, number: int, change: Tracked) -> None:
        removed, added = (clip(text, LONGEST_SHOWN) for text in (change.removed, change.added))
        note = "déplacé : " if change.is_a_move else "" if removed or added else "mise en forme ou espace : "
        marked = [(f"[-{removed}-]" * bool(removed), "red"), (f"{{+{added}+}}" * bool(added), "bold green")]
        self._terminal.say_in_pieces(
            [(f"{number}. {note}", "bold"), (change.before, "dim"), *marked, (change.after, "dim")]
        )

    def _one_by_one(self, changes: list[Tracked]) -> list[Tracked]:
        accepted: list[Tracked] = []
        for at, change in enumerate(changes):
            self._terminal.say()
            self._show(at + 1, change)
            choice = self._choice({"o": "accepter", "n": "refuser", "t": "accepter aussi les suivantes"})
            if choice == "t":
                return accepted + changes[at:]
            accepted += [change] if choice == "o" else []
        return accepted

    def accepted(self, tracked: list[Tracked]) -> list[Tracked]:
        accepted: list[Tracked] = []
        for author, group in groupby(sorted(tracked, key=lambda one: one.author), lambda one: one.author):
            changes = list(group)
            self._terminal.rule(f"Modifications suivies de {author} : {len(changes)}")
            for number, change in enumerate(changes, 1):
                self._show(number, change)
            choices = {"o": "tout accepter", "n": "tout refuser", "u": "décider une par une"}
            choice = "o" if self._yes else self._choice(choices)
            accepted += changes if choice == "o" else self._one_by_one(changes) if choice == "u" else []
        return accepted

    def chosen(self, conflict: Conflict) -> str:
        """A flag cannot choose for the student: `rapport.md` stays, and the conflict comes back at the next import."""
        self._terminal.rule(f"Conflit dans « {conflict.part} »" if conflict.part else "Conflit")
        for label, text in (("1. Dans rapport.md", conflict.ours), ("2. Dans le fichier importé", conflict.theirs)):
            self._terminal.say(f"\n{label}", "bold yellow")
            self._terminal.say(text or "(supprimé)")
        if self._yes:
            self.conflicts_left += 1
            return conflict.ours
        choice = self._choice({"1": "garder rapport.md", "2": "prendre le fichier importé", "m": "modifier"})
        if choice == "m":
            return (self._terminal.edit(conflict.theirs or conflict.ours, True) or "").strip() or self.chosen(conflict)
        return conflict.ours if choice == "1" else conflict.theirs
