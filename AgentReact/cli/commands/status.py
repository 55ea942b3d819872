"""`rapport status`: plan, progress, coverage, cost, and what to do next."""

from AgentReact.cli.findings import show_findings
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import show_outdated_slides, show_stray_files
from AgentReact.session.editing import follow_shifts
from AgentReact.session.leftovers import Leftovers
from AgentReact.session.reading import warn_of_reading
from AgentReact.session.rest import next_in_the_conversation
from AgentReact.session.status import Coverage, PlanLine, ReportState, plan_lines, status
from RAG.language.text import number_ranges


def _show_plan(problem: str, plan: list[PlanLine], terminal: Terminal) -> None:
    if not plan:
        terminal.say("Il n'y a pas encore de plan.")
    if problem:
        terminal.say(f"Problématique : {problem}")
    for line in plan:
        if not line.is_written:
            terminal.say(f"[ ] {line.label}", "dim")
            continue
        margin = "  " * (line.depth + 1) + " " if line.depth else "[x]"
        terminal.say(f"{margin} {line.label} ({line.size})")


def show_the_plan(invocation: Invocation) -> None:
    snapshot = invocation.session.snapshot()
    _show_plan(snapshot.notes.stage.rapport.problematique, plan_lines(snapshot), invocation.terminal)


def show_leftovers(left: Leftovers, terminal: Terminal) -> None:
    if not left:
        terminal.say("Il ne reste rien à régler avant de rendre.", "green")
        return
    terminal.say(f"Avant de rendre ({len(left.tasks) + len(left.findings)})", "bold yellow")
    for task in left.tasks:
        terminal.say(f"- {task}", "yellow")
    show_findings(terminal, [finding.to_json() for finding in left.findings], [], with_lines=True)


def show_coverage(coverage: Coverage, terminal: Terminal) -> None:
    if lines := coverage.gaps.lines():
        terminal.say("\n".join(lines), "yellow")
        terminal.say("Demandez de les ajouter, ou écartez-les avec /ecarter (par exemple /ecarter S9).", "dim")
    if weeks := coverage.weeks_without_notes:
        terminal.say_once(f"Semaines sans notes, donc absentes du rapport : {number_ranges(weeks)}", "yellow")
    if coverage.places_to_fill:
        terminal.say(f"Passages marqués « À compléter » : {coverage.places_to_fill}", "yellow")


def _show_length(report: ReportState, terminal: Terminal) -> None:
    if report.pages and report.pages.body:
        terminal.say(f"Longueur : {report.pages}.")
    if short := [f"« {part.title} » ({part})" for part in report.short_parts]:
        terminal.say(f"Bien en dessous de leur longueur : {', '.join(short)}.", "yellow")
        advice = "« développe la partie N » cherche dans vos notes ; /questions vous demande ce qui y manque."
        terminal.say(advice, "dim")


def show_report_state(report: ReportState, terminal: Terminal) -> None:
    _show_length(report, terminal)
    if count := report.unused_answers:
        terminal.say(f"Réponses absentes du rapport : {count}. Écrivez « intègre mes réponses ».", "yellow")
    show_coverage(report.coverage, terminal)
    terminal.say("/export écrit le PDF et le fichier Word, et dit ce qu'il reste à régler.", "dim")


def show_status(invocation: Invocation, is_in_the_conversation: bool = True) -> None:
    state, terminal = status(invocation.session), invocation.terminal
    terminal.say(f"Notes : {state.weeks} semaines, {state.files} fichier{'s' if state.files > 1 else ''}.")
    _show_plan(state.problem, state.plan, terminal)
    if state.words:
        covered = state.weeks - len(state.report.coverage.gaps.weeks)
        terminal.say(f"Rapport : {state.words} mots, {covered} semaines couvertes sur {state.weeks}.")
        _show_length(state.report, terminal)
        if weeks := state.report.coverage.weeks_without_notes:
            terminal.say(f"Semaines sans notes, donc absentes du rapport : {number_ranges(weeks)}", "dim")
        show_leftovers(state.left, terminal)
    for task, is_done in state.comments:
        terminal.say(f"[{'x' if is_done else ' '}] {task}")
    show_outdated_slides(state.outdated_slides, terminal)
    show_stray_files(state.stray_files, invocation.root, terminal)
    terminal.say(f"Dépense : {state.spent}.")
    if is_in_the_conversation:
        terminal.say(f"{next_in_the_conversation(invocation.session)}.", "bold")
    else:
        terminal.say(f"Ensuite : {state.next_step}", "bold")


def run(invocation: Invocation) -> int:
    warn_of_reading(invocation.session)
    follow_shifts(invocation.session)
    show_status(invocation, is_in_the_conversation=False)
    return 0
