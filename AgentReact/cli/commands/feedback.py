"""`rapport feedback`: a tutor's reading of the report, or of any draft."""

from dataclasses import asdict
from pathlib import Path

from AgentReact.cli.findings import show_unknown_names
from AgentReact.cli.invocation import Invocation
from AgentReact.cli.terminal import Terminal
from AgentReact.cli.views import print_json
from AgentReact.session.feedback import FeedbackResult, give_feedback
from RAG.language.text import clip

WITHOUT_A_MODEL = "Sans modèle, je ne relève que ce dont un programme est sûr. --paste fait lire le fond à votre chat."


def show_feedback(result: FeedbackResult, terminal: Terminal) -> None:
    reading = result.reading
    for advice in reading.mended:
        terminal.say(f"Réglé : {clip(advice.remark, 110)}", "green")
    if reading.still_open:
        parts = ", ".join(dict.fromkeys(advice.part or "l'ensemble" for advice in reading.still_open))
        terminal.say(f"Remarques précédentes encore ouvertes : {len(reading.still_open)} ({parts}).", "yellow")
    for number, advice in enumerate(reading.remarks, 1):
        terminal.say(f"\n{number}. {advice.label}{f' · {advice.part}' if advice.part else ''}", "bold")
        if advice.passage and advice.passage != advice.part:
            terminal.say(f"« {clip(advice.passage, 200)} »", "dim")
        terminal.say(advice.remark)
        if advice.source:
            terminal.say(advice.from_the_notes, "dim")
    if not reading.remarks:
        terminal.say(f"Je n'ai pas de {'nouvelle ' if reading.mended or reading.still_open else ''}remarque.")
    show_unknown_names(terminal, reading.unknown_names)
    if not reading.was_read_by_a_model:
        terminal.say(WITHOUT_A_MODEL, "dim")
    if result.annotated:
        terminal.say(f"Votre fichier, avec ces remarques en commentaires : {result.annotated}", "green")


def run(invocation: Invocation) -> int:
    file: Path | None = invocation.arguments.file
    if invocation.arguments.json:
        invocation.terminal.leave_stdout_to_json()
    result = give_feedback(invocation.session, file)
    if invocation.arguments.json:
        shown = ("remarks", "mended", "still_open", "unknown_names")
        listed = {name: value for name, value in asdict(result.reading).items() if name in shown}
        print_json(listed | {"file": result.annotated and str(result.annotated)})
    else:
        show_feedback(result, invocation.terminal)
    return 0
