"""`rapport status`: plan, progress, coverage, cost, and what to do next."""

from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.evidence.snapshot import Desk
from AgentReact.models.usage import Ledger
from AgentReact.report.citations import GAP, without_citations
from AgentReact.report.kinds import title_key
from RAG.language.text import number_ranges


def show_plan(desk: Desk, terminal: Terminal) -> None:
    outline, plan, left = desk.report.read(), desk.plan, desk.remaining
    if not plan and not outline.parts:
        terminal.say("Il n'y a pas encore de plan.")
    order = {title_key(section.title): position for position, section in enumerate(plan)}

    def show_unwritten(before: int) -> None:
        while left and order[title_key(left[0].title)] < before:
            terminal.say(f"[ ] {left.pop(0).line()}", "dim")

    for part in outline.parts:
        show_unwritten(-1 if part.parent else order.get(title_key(part.title), -1))
        size = len(without_citations(outline.body(part)).split())
        terminal.say(
            f"{'  ' * (part.level - outline.top_level + 1) + ' ' if part.parent else '[x]'} {part.label} ({size} mots)"
        )
    show_unwritten(len(plan))


def show_gaps(desk: Desk, terminal: Terminal, text: str | None = None) -> None:
    text = desk.report.read().text if text is None else text
    lines = desk.gaps(text).lines()
    for line in lines:
        terminal.say(line, "yellow")
    if lines:
        terminal.say("Demandez de les ajouter, ou écartez-les avec /ecarter (par exemple /ecarter S9).", "dim")
    if missing := desk.notes.journal.missing:
        terminal.say(f"Semaines sans notes, donc absentes du rapport : {number_ranges(missing)}", "yellow")
    if count := len(GAP.findall(text)):
        terminal.say(f"Passages marqués « À compléter » : {count}", "yellow")


def _next_step(desk: Desk) -> str:
    report = desk.report.path
    if not desk.report.read().parts or desk.remaining:
        return "lancez « rapport » et écrivez « " + ("continue »." if desk.plan else "rédige mon rapport ».")
    if GAP.search(desk.report.read().text):
        return "remplissez les « À compléter » de rapport/rapport.md, puis « rapport check » et « rapport export »."
    pdf = report.with_suffix(".pdf")
    if pdf.exists() and pdf.stat().st_mtime >= report.stat().st_mtime:
        return "relisez rapport/rapport.pdf, et préparez la soutenance avec « rapport export --review »."
    return "« rapport check », puis « rapport export »."


def show_status(desk: Desk, terminal: Terminal) -> None:
    journal, text = desk.notes.journal, desk.report.read().text
    terminal.say(f"Notes : {len(journal.weeks)} semaines, {len(journal.sources)} fichiers.")
    show_plan(desk, terminal)
    if text.strip():
        used = len(journal.weeks) - len(desk.gaps().weeks)
        terminal.say(
            f"Rapport : {len(without_citations(text).split())} mots, {used} semaines couvertes sur "
            f"{len(journal.weeks)}."
        )
        show_gaps(desk, terminal)
    terminal.say(f"Dépense : {Ledger(desk.workspace).total}.")
    terminal.say(f"Ensuite : {_next_step(desk)}", "bold")


def run(invocation: Invocation) -> int:
    invocation.warn_of_reading()
    show_status(invocation.desk, invocation.terminal)
    return 0
