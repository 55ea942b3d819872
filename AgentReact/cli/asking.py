"""Putting each kind of question to the student, and reading the answer."""

import re
from collections.abc import Callable
from typing import Any

from AgentReact.cli import approvals, imports, pasting, timeline
from AgentReact.cli.terminal import Terminal
from AgentReact.InterruptPayload import EXITS
from AgentReact.session import questions
from AgentReact.session.questions import Answer, Question
from RAG.language.text import fold, parse_ranges, words

STOPS = ("stop", *EXITS)
HOW_TO_FILL = (
    "Pour remplir ou corriger : « 1=votre réponse 3=une autre », ou seulement les numéros. Ce qui reste vide sera "
    "à compléter sur la couverture ; /couverture y revient."
)
FORM_LINE = re.compile(r"(?<!\S)(\d\d?) ?=(.*?)(?=[ ,;]+\d\d? ?=|$)")


def _confirm(question: questions.Confirm, terminal: Terminal) -> bool:
    if not terminal.interactive:
        terminal.say(f"{question.text} (o/n)")
    line = terminal.ask(f"{question.text} (o/n) ", fresh=True) or ""
    return line.strip().lower() in ("o", "oui")


def _fill_in(question: questions.FillIn, terminal: Terminal) -> str | None:
    if not terminal.interactive:
        terminal.say(question.label)
    default = f" [{question.default}]" if question.default else ""
    line = terminal.ask(f"{question.label}{default} : ", secret=question.is_secret)
    return line and line.strip()


def _open_question(question: questions.OpenQuestion, terminal: Terminal) -> str | None:
    terminal.say(question.text, "bold")
    if question.hint:
        terminal.say(question.hint, "dim")
    line = terminal.ask("› ", fresh=True, joins_pastes=True)
    return None if line is None or line.strip().lower() in STOPS else line


def _numbered(items: list[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def _picked(items: list[Answer], typed: str) -> list[Answer]:
    """Return the items whose numbers were typed, as in `1, 3-5`."""
    return [items[number - 1] for number in parse_ranges(typed) if 0 < number <= len(items)]


def _pick_authors(question: questions.PickAuthors, terminal: Terminal) -> list[str] | None:
    terminal.rule("Vos commits")
    terminal.say(_numbered(question.authors))
    line = terminal.ask("Lesquels de ces noms sont les vôtres (comme 1 ou 1,3 ; Entrée pour aucun) ? ", fresh=True)
    return None if line is None else _picked(question.authors, line)


def _fill_form(question: questions.FillForm, terminal: Terminal) -> dict[str, str] | None:
    """Show the whole form. `2=Léa Martin` sets a line, a bare `2` asks for it, and Enter takes the form as it is."""
    terminal.rule(question.title)
    answers, labels = dict(question.suggestions), list(question.suggestions)
    if len(labels) == 1:
        line = _fill_in(questions.FillIn(labels[0], answers[labels[0]]), terminal)
        return None if line is None or line.lower() in EXITS else {labels[0]: line or answers[labels[0]]}
    terminal.say(_numbered([f"{label} : {text or '…'}" for label, text in answers.items()]))
    terminal.say(HOW_TO_FILL, "dim")
    line = terminal.ask("Entrée si cela vous va : ", fresh=True)
    if line is None or line.strip().lower() in EXITS:
        return None
    if fold(line.strip()) in ("", "o", "oui", "ok"):
        return answers
    if settings := FORM_LINE.findall(line):
        return answers | {label: text.strip() for number, text in settings for label in _picked(labels, number)}
    for label in _picked(labels, line) or labels:
        typed = _fill_in(questions.FillIn(label, answers[label]), terminal)
        if typed is None or typed.lower() in EXITS:
            return None
        answers[label] = "" if typed == "-" else typed or answers[label]
    return answers


def _choose(question: questions.Choose, terminal: Terminal) -> int | None:
    """List the choices, and read one by its number or by its name."""
    terminal.rule(question.title)
    first = question.first
    for number, label in enumerate(question.labels, first):
        terminal.say(f"{number:2}. {label}")
    names = [words(label.partition(" (")[0]) for label in question.labels]
    while (line := _fill_in(questions.FillIn("Votre choix"), terminal)) is not None:
        typed = words(line)
        exact = [index for index, name in enumerate(names) if typed in (name, [str(index + first)])]
        within = [index for index, name in enumerate(names) if typed and set(typed) <= set(name)]
        if len(picked := exact or within) == 1:
            return picked[0]
        terminal.notice(f"Tapez un nombre de {first} à {first + len(names) - 1}, ou un nom.")
    return None


def _show_rules(question: questions.PickRules, terminal: Terminal) -> None:
    terminal.rule("Les consignes de l'école")
    for number, rule in enumerate(question.rules, 1):
        terminal.say(f"{number}. {rule.label}", "bold")
        terminal.say(f"   {rule.source} : « {rule.sentence} »", "dim")


def _pick_rules(question: questions.PickRules, terminal: Terminal) -> list[Any] | None:
    _show_rules(question, terminal)
    while (line := terminal.ask("o tout appliquer · n rien · ou les numéros à appliquer : ", fresh=True)) is not None:
        typed = line.strip().lower()
        if typed in ("o", "oui", "n", "non"):
            return question.rules if typed.startswith("o") else []
        if re.fullmatch(r"\d(?:[\d ,;-]|et|à)*", typed):
            return _picked(question.rules, typed)
    return None


def _pick_pictures(question: questions.PickPictures, terminal: Terminal) -> list[str] | None:
    terminal.say(_numbered(question.paths))
    menu = "o les montrer au modèle · n aucune · sauf 2, 5 toutes sauf celles-là : "
    while (line := terminal.ask(menu, fresh=True)) is not None:
        word, _, numbers = line.strip().lower().partition(" ")
        if word in ("o", "oui", "n", "non") and not numbers:
            return question.paths if word.startswith("o") else []
        left_out = _picked(question.paths, numbers)
        if word == "sauf" and left_out and len(left_out) == len(parse_ranges(numbers)):
            return [path for path in question.paths if path not in left_out]
    return None


ASKERS: dict[type, Callable[[Any, Terminal], Any]] = {
    questions.Confirm: _confirm,
    questions.FillIn: _fill_in,
    questions.OpenQuestion: _open_question,
    questions.PickAuthors: _pick_authors,
    questions.InterviewTurn: _open_question,
    questions.FillForm: _fill_form,
    questions.Choose: _choose,
    questions.ReviewTimeline: timeline.review,
    questions.PickRules: _pick_rules,
    questions.PickPictures: _pick_pictures,
    questions.Paste: pasting.ask,
    questions.Approval: approvals.ask,
    questions.PickTrackedChanges: imports.pick_tracked_changes,
    questions.ResolveConflict: imports.resolve_conflict,
    questions.ApproveImport: imports.approve_import,
    questions.UseForeignFile: imports.use_foreign_file,
}
VIEWS: dict[type, Callable[[Any, Terminal], None]] = {
    questions.PickRules: _show_rules,
    questions.Approval: approvals.show_accepted,
    questions.PickTrackedChanges: imports.show_tracked_changes,
    questions.ResolveConflict: imports.show_conflict,
    questions.ApproveImport: imports.show_changes,
    questions.UseForeignFile: imports.show_foreign_file,
}


def answer(question: Question[Answer], terminal: Terminal) -> Answer:
    return ASKERS[type(question)](question, terminal)


def show_decided(question: Question[Any], terminal: Terminal) -> None:
    """Show a question that was answered without the student."""
    VIEWS[type(question)](question, terminal)
