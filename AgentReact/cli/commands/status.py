"""`rapport status`: plan, progress, coverage, cost, and what to do next."""

from pathlib import Path

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.shifts import follow_shifts
from AgentReact.cli.talk import show_outdated
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import show_stray_files
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.coverage import find_gaps, unused_answers
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.models.usage import Spending
from AgentReact.report.citations import GAP, without_citations
from AgentReact.report.outline import Outline
from AgentReact.report.plan.length import total
from AgentReact.report.titles import title_key
from RAG.language.text import number_ranges


def show_plan(snapshot: Snapshot, terminal: Terminal) -> None:
    report, left = snapshot.report, list(snapshot.remaining)
    if not snapshot.plan and not report.parts:
        terminal.say("Il n'y a pas encore de plan.")
    pages = {one.title: f", {one}" for one in snapshot.lengths}
    if problem := snapshot.notes.stage.rapport.problematique:
        terminal.say(f"Problématique : {problem}")
    order = {title_key(section.title): position for position, section in enumerate(snapshot.plan)}

    def show_unwritten(before: int) -> None:
        while left and order[title_key(left[0].title)] < before:
            terminal.say(f"[ ] {left.pop(0).line()}", "dim")

    for part in report.parts:
        show_unwritten(-1 if part.parent else order.get(title_key(part.title), -1))
        margin = "  " * (part.level - report.top_level + 1) + " " if part.parent else "[x]"
        length = "" if part.parent else pages.get(part.title, "")
        terminal.say(f"{margin} {part.label} ({len(without_citations(report.body(part)).split())} mots{length})")
    show_unwritten(len(snapshot.plan))


def show_length(snapshot: Snapshot, terminal: Terminal) -> None:
    if snapshot.lengths:
        terminal.say(f"Longueur : environ {total(snapshot.lengths, snapshot.notes.stage.rapport.pages)}.")
    if short := [
        f"« {one.title} » ({one.words} mots sur {one.aim_words})" for one in snapshot.lengths if one.is_far_below
    ]:
        terminal.say(f"Bien en dessous de leur longueur : {', '.join(short)}.", "yellow")
        terminal.say(
            "« développe la partie N » cherche dans vos notes ; /questions vous demande ce qui y manque.", "dim"
        )
    if late := unused_answers(snapshot):
        terminal.say(f"Réponses absentes du rapport : {len(late)}. Écrivez « intègre mes réponses ».", "yellow")


def show_gaps(report: Outline, corpus: Corpus, terminal: Terminal) -> None:
    if lines := find_gaps(report, corpus).lines():
        terminal.say("\n".join(lines), "yellow")
        terminal.say("Demandez de les ajouter, ou écartez-les avec /ecarter (par exemple /ecarter S9).", "dim")
    if missing := corpus.notes.journal.missing:
        terminal.say(f"Semaines sans notes, donc absentes du rapport : {number_ranges(missing)}", "yellow")
    if count := len(GAP.findall(report.text)):
        terminal.say(f"Passages marqués « À compléter » : {count}", "yellow")


def _next_step(snapshot: Snapshot, report: Path) -> str:
    if snapshot.open_comments:
        return "lancez « rapport » et écrivez « traite les commentaires », puis « /export réponse »."
    if not snapshot.report.parts or snapshot.remaining:
        return f"lancez « rapport » et écrivez « {'continue' if snapshot.plan else 'rédige mon rapport'} »."
    if GAP.search(snapshot.report.text):
        return "remplissez les « À compléter » de rapport/rapport.md, puis « rapport check » et « rapport export »."
    pdf = report.with_suffix(".pdf")
    if pdf.exists() and pdf.stat().st_mtime >= report.stat().st_mtime:
        then = (
            "répétez avec « rapport rehearse »"
            if snapshot.slides
            else "préparez la soutenance avec « rapport defence »"
        )
        return f"relisez rapport/rapport.pdf, et {then}."
    return "« rapport check », puis « rapport export »."


def show_status(invocation: Invocation) -> None:
    snapshot, terminal = invocation.snapshot(), invocation.terminal
    weeks = len(snapshot.corpus.weeks)
    terminal.say(f"Notes : {weeks} semaines, {len(snapshot.notes.journal.sources)} fichiers.")
    show_plan(snapshot, terminal)
    if words := len(without_citations(snapshot.report.text).split()):
        used = weeks - len(find_gaps(snapshot.report, snapshot.corpus).weeks)
        terminal.say(f"Rapport : {words} mots, {used} semaines couvertes sur {weeks}.")
        show_length(snapshot, terminal)
        show_gaps(snapshot.report, snapshot.corpus, terminal)
    for comment in snapshot.comments:
        terminal.say(f"[{'x' if comment.answer else ' '}] {comment.task(snapshot.report)}")
    show_outdated(invocation)
    show_stray_files(invocation.workspace, terminal)
    terminal.say(f"Dépense : {Spending(invocation.workspace).total}.")
    terminal.say(f"Ensuite : {_next_step(snapshot, invocation.workspace.report)}", "bold")


def run(invocation: Invocation) -> int:
    invocation.warn_of_reading()
    follow_shifts(invocation)
    show_status(invocation)
    return 0
