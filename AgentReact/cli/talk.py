"""Showing the talk's files and its state, for the commands and the conversation alike."""

from AgentReact.cli.findings import show_findings
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.views import show_stray_files
from AgentReact.defence.freshness import outdated, record_slide_sources
from AgentReact.report.citations import GAP
from AgentReact.report.slides import QUESTIONS_FILE, SLIDES_FILE, Deck, as_checked
from RAG.language.text import clip


def request_for(minutes: int | str | None) -> str:
    return f"Prépare ma soutenance{f' de {minutes} minutes' if minutes else ''}."


def show_outdated(invocation: Invocation) -> None:
    if stale := outdated(invocation.workspace, invocation.snapshot()):
        listed = " ; ".join(f"{number} ({clip(one.title or 'titre', 50)})" for number, one in stale.items())
        invocation.terminal.say(f"Le rapport a changé depuis ces diapositives : {listed}.", "yellow")
        invocation.terminal.say(
            "Corrigez-les dans rapport/soutenance.md, ou écrivez « refais les diapositives ».", "dim"
        )


def export_the_talk(invocation: Invocation) -> None:
    from AgentReact.publish.slides.export import export_slides

    workspace, terminal, checker = invocation.workspace, invocation.terminal, invocation.checker()
    if not (deck := Deck(checker.snapshot.slides)).text.strip():
        return
    written, warnings, counts = export_slides(workspace, checker.snapshot)
    record_slide_sources(workspace, checker.snapshot, counts)
    findings = checker.check(checker.snapshot.draft(as_checked(deck.text))).findings
    show_findings(terminal, [one.to_json() for one in findings], [], lines=True)
    warnings += [f"« {one.title} » : {gap}" for one in deck.slides for gap in GAP.findall(one.text)[:1]]
    if (asked := checker.snapshot.notes.stage.soutenance.minutes) not in (0, deck.minutes or asked):
        warnings.append(f"stage.toml prévoit {asked} minutes : « /soutenance {asked} » la refait pour cette durée.")
    for warning in warnings + deck.remarks(deck.minutes or round(deck.spoken_minutes)):
        terminal.say(warning, "yellow")
    show_outdated(invocation)
    show_stray_files(workspace, terminal)
    terminal.say(
        f"Soutenance : {sum(counts[: len(deck.talk)])} diapositives, {deck.spoken_minutes:.0f} minutes de parole."
    )
    for path in [*(workspace.report.with_name(one) for one in (SLIDES_FILE, QUESTIONS_FILE)), *written]:
        if path.exists():
            terminal.say(f"Prêt : {path}", "green")
