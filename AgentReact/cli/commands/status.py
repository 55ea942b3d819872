"""`rapport status`: plan, progress, coverage, cost, and what to do next."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import show_outdated_slides, show_stray_files
from AgentReact.session.editing import follow_shifts
from AgentReact.session.reading import warn_of_reading
from AgentReact.session.status import Coverage, ReportState, Status, status
from RAG.language.text import number_ranges


def show_plan(state: Status, terminal: Terminal) -> None:
    if not state.plan:
        terminal.say("Il n'y a pas encore de plan.")
    if state.problem:
        terminal.say(f"Problématique : {state.problem}")
    for line in state.plan:
        if not line.is_written:
            terminal.say(f"[ ] {line.label}", "dim")
            continue
        margin = "  " * (line.depth + 1) + " " if line.depth else "[x]"
        length = f", {line.length}" if line.length else ""
        terminal.say(f"{margin} {line.label} ({line.words} mots{length})")


def show_coverage(coverage: Coverage, terminal: Terminal) -> None:
    if lines := coverage.gaps.lines():
        terminal.say("\n".join(lines), "yellow")
        terminal.say("Demandez de les ajouter, ou écartez-les avec /ecarter (par exemple /ecarter S9).", "dim")
    if weeks := coverage.weeks_without_notes:
        terminal.say(f"Semaines sans notes, donc absentes du rapport : {number_ranges(weeks)}", "yellow")
    if coverage.places_to_fill:
        terminal.say(f"Passages marqués « À compléter » : {coverage.places_to_fill}", "yellow")


def show_report_state(report: ReportState, terminal: Terminal) -> None:
    if report.total_length:
        terminal.say(f"Longueur : environ {report.total_length}.")
    if short := [f"« {part.title} » ({part.words} mots sur {part.aim_words})" for part in report.short_parts]:
        terminal.say(f"Bien en dessous de leur longueur : {', '.join(short)}.", "yellow")
        advice = "« développe la partie N » cherche dans vos notes ; /questions vous demande ce qui y manque."
        terminal.say(advice, "dim")
    if count := report.unused_answers:
        terminal.say(f"Réponses absentes du rapport : {count}. Écrivez « intègre mes réponses ».", "yellow")
    show_coverage(report.coverage, terminal)


def show_status(invocation: Invocation) -> None:
    state, terminal = status(invocation.session), invocation.terminal
    terminal.say(f"Notes : {state.weeks} semaines, {state.files} fichiers.")
    show_plan(state, terminal)
    if state.words:
        covered = state.weeks - len(state.report.coverage.gaps.weeks)
        terminal.say(f"Rapport : {state.words} mots, {covered} semaines couvertes sur {state.weeks}.")
        show_report_state(state.report, terminal)
    for task, is_done in state.comments:
        terminal.say(f"[{'x' if is_done else ' '}] {task}")
    show_outdated_slides(state.outdated_slides, terminal)
    show_stray_files(state.stray_files, invocation.root, terminal)
    terminal.say(f"Dépense : {state.spent}.")
    terminal.say(f"Ensuite : {state.next_step}", "bold")


def run(invocation: Invocation) -> int:
    warn_of_reading(invocation.session)
    follow_shifts(invocation.session)
    show_status(invocation)
    return 0
